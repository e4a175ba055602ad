#include "server/scene/space/navigation/telling.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "server/astro/calendar.hpp"
#include "server/scene/common/turning.hpp"
#include "server/scene/space/catalogue/targets.hpp"
#include "server/scene/space/model/crowd.hpp"
#include "server/scene/space/navigation/anchors.hpp"
#include "server/scene/space/navigation/ground.hpp"

namespace orrery::scene::space {
namespace {

/// The target, if the camera is at that place, or else the nearest place within `reach_deg`.
const assets::Place* place_near(const assets::Library& library, const Sight& sight,
                                const protocol::Coordinates& here, double reach_deg) {
  if (sight.target.kind == Target::Kind::place && anchor_of(sight.target) == sight.anchor) {
    const assets::Place& chosen = library.bodies[sight.target.index].places[sight.target.place];
    if (std::hypot(chosen.latitude_deg - here.latitude_deg, chosen.longitude_deg - here.longitude_deg) <
        0.1) {
      return &chosen;
    }
  }
  const auto nearest =
      library.nearest_place(sight.anchor.index, here.latitude_deg, here.longitude_deg, reach_deg);
  return nearest ? &library.bodies[sight.anchor.index].places[*nearest] : nullptr;
}

nlohmann::json id_and_name(const assets::Library& library, const Target& target) {
  return {{"id", id_of(library, target)}, {"name", full_name_of(library, target)}};
}

std::string spoken_name(const assets::Library& library, const Target& target) {
  const std::string name = full_name_of(library, target);
  if (target.kind == Target::Kind::constellation) return "the constellation " + name;
  const bool takes_article = name == "Sun" || name == "Earth" || name == "Moon" || name == "Milky Way";
  return takes_article ? "the " + name : name;
}

std::string rough_length(double length_m) {
  struct Unit {
    std::string_view name;
    double metres;
    double from_m;
  };
  static constexpr auto units =
      std::to_array<Unit>({{"light years", astro::light_year_m, 0.1 * astro::light_year_m},
                           {"billion km", 1e12, 1e12},
                           {"million km", 1e9, 1e9},
                           {"km", 1e3, 1e3},
                           {"m", 1, -1}});
  const Unit& unit = *std::ranges::find_if(units, [&](const Unit& row) { return length_m >= row.from_m; });
  const double count = length_m / unit.metres;
  std::string digits = protocol::write_number(count, count < 10 ? 1 : 0);
  for (auto comma = std::ssize(digits) - 3; count >= 10 && comma > 0; comma -= 3) digits.insert(comma, ",");
  return fmt::format("{} {}", digits, unit.name);
}

std::string where_it_stands(const assets::Library& library, const Sight& sight, const Ground& ground) {
  static constexpr std::array winds{"north", "north-east", "east", "south-east",
                                    "south", "south-west", "west", "north-west"};
  const protocol::Coordinates here = ground.coordinates(sight.offset_m);
  const assets::Place* place = place_near(library, sight, here, 0.15);
  const std::string spot = place
                               ? place->full_name()
                               : fmt::format("{:.1f}° {}, {:.1f}° {}", std::abs(here.latitude_deg),
                                             here.latitude_deg < 0 ? 'S' : 'N', std::abs(here.longitude_deg),
                                             here.longitude_deg < 0 ? 'W' : 'E');
  const glm::dvec3 forward = forward_of(sight.icrf_from_eye) * ground.icrf_from_enu(sight.offset_m);
  const auto wind = (std::lround(std::atan2(forward.x, forward.y) / (astro::pi / 4)) + 8) % 8;
  const char* steeply = forward.z > 0 ? "straight up" : "straight down";
  const bool has_region = place && spot != place->name;
  return fmt::format("from {}{} on {}, looking {}", spot, has_region ? "," : "",
                     spoken_name(library, sight.anchor),
                     std::abs(forward.z) > 0.985 ? steeply : winds.at(wind));
}

bool target_is_down(const assets::Library& library, const Sight& sight) {
  if (anchor_of(sight.target) == sight.anchor) return false;
  return System(library, sight).is_below_horizon(sight.target);
}

}  // namespace

std::string full_name_of(const assets::Library& library, const Target& target) {
  if (target.kind != Target::Kind::place) return name_of(library, target);
  return library.bodies[target.index].places[target.place].full_name();
}

std::string_view time_zone_of(const assets::Library& library, const Sight& sight) {
  if (sight.anchor != home_target(library) || !is_on_ground(library, sight)) return {};
  const assets::Place* town =
      place_near(library, sight, Ground(library, sight).coordinates(sight.offset_m), 4);
  return town ? std::string_view(town->time_zone) : std::string_view();
}

nlohmann::json status_of(const assets::Library& library, const State& state) {
  const Sight& sight = state.sight;
  const bool on_ground = is_on_ground(library, sight);
  nlohmann::json status{{"target", id_and_name(library, sight.target)},
                        {"path", nlohmann::json::array()},
                        {"children", nlohmann::json::array()},
                        {"clock", state.clock.status()},
                        {"landed", sight.landed},
                        {"canLand", !sight.landed && has_ground(library, anchor_of(sight.target))},
                        {"belowHorizon", on_ground && target_is_down(library, sight)},
                        {"tracking", state.tracking},
                        {"following", state.following},
                        {"skyView", sight.sky_window},
                        {"scale", sight.scale}};
  status["target"]["kind"] = kind_of(library, sight.target);
  for (std::optional step = sight.target; step; step = parent_of(library, *step)) {
    status["path"].insert(status["path"].begin(), id_and_name(library, *step));
  }
  if (sight.target.kind == Target::Kind::body) {
    for (const int child : major_children(library, sight.target.index)) {
      status["children"].push_back(id_and_name(library, {Target::Kind::body, child}));
    }
  }
  for (std::size_t i = 0; i < layer_rows.size(); ++i) status["layers"][layer_rows[i].id] = sight.layers[i];
  if (on_ground) status["ground"] = id_of(library, sight.anchor);
  if (on_ground && sight.anchor == home_target(library)) {
    const protocol::Coordinates here = Ground(library, sight).coordinates(sight.offset_m);
    status["place"]["longitudeDeg"] = std::round(here.longitude_deg * 100) / 100;
    if (const auto zone = time_zone_of(library, sight); !zone.empty()) status["place"]["timeZone"] = zone;
  }
  if (state.at_real_time) status["openedAtRealTime"] = true;
  if (!state.notice.empty()) status["notice"] = state.notice;
  return status;
}

std::string describe(const assets::Library& library, const Sight& sight) {
  const Ground ground(library, sight);
  const glm::dvec3 towards_m = System(library, sight).sightline_m(sight.target);
  const bool own = anchor_of(sight.target) == sight.anchor;
  const double radius_rad =
      sight.target == sight.anchor ? std::asin(std::min(1.0, ground.radius_m() / glm::length(towards_m))) : 0;
  const bool ahead =
      angle_between(forward_of(sight.icrf_from_eye), towards_m) < 0.6 * sight.fov_rad + radius_rad;
  std::string subject = ahead ? spoken_name(library, sight.target) : "the sky";
  const std::string height = rough_length(std::max(0.0, ground.height_m(sight.offset_m)));

  std::string place = fmt::format("from {} above {}", height, spoken_name(library, sight.anchor));
  if (has_ground(library, sight.anchor) && ground.is_near(sight.offset_m)) {
    place = where_it_stands(library, sight, ground);
    if (own) subject = "the view";
  } else if (ahead && sight.target == sight.anchor) {
    place = fmt::format("from {} away", height);
  } else if (sight.target.kind == Target::Kind::constellation &&
             glm::length(sight.offset_m) < 0.1 * astro::light_year_m && sight.anchor == sun_target) {
    place = "from the solar system";
  } else if (sight.anchor == sun_target) {
    place = fmt::format("{} from the Sun", height);
    subject += ", seen";
  }
  if (subject.starts_with("the ")) subject[0] = 'T';
  return fmt::format("{} {}, on {}{}.", subject, place, astro::date_in_words(sight.time.utc_days),
                     sight.scale < 1 ? ", not to scale" : "");
}

}  // namespace orrery::scene::space
