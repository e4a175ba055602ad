#include "server/scene/space/reports/description.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "server/astro/calendar.hpp"
#include "server/scene/common/turning.hpp"
#include "server/scene/space/model/projection.hpp"
#include "server/scene/space/reports/nearby.hpp"
#include "server/sky/surface_points.hpp"
#include "server/sky/wording.hpp"

namespace orrery::scene::space {
namespace {

namespace sentence {
constexpr auto from_ground = "{subject} from {spot} on {anchor}, looking {direction}, on {date}.";
constexpr auto from_town_with_region = "{subject} from {spot}, on {anchor}, looking {direction}, on {date}.";
constexpr auto of_anchor = "{subject} from {height} away, on {date}.";
constexpr auto of_cloud = "{subject}, from {apart} away.";
constexpr auto of_figure = "{subject} from the solar system, on {date}.";
constexpr auto among_planets = "{subject}, seen {height} from the Sun, on {date}.";
constexpr auto from_above = "{subject} from {height} above {anchor}, on {date}.";
constexpr auto schematic_date = "{}, not to scale";
}  // namespace sentence

std::string spot_in_words(const assets::Place* place, const ViewState& view, const Ground& ground) {
  if (place != nullptr) return place->full_name();
  const protocol::Coordinates here = ground.coordinates(view.offset_m);
  return name_of(sky::SurfacePoint{view.anchor.index, here.latitude_deg, here.longitude_deg}, 1);
}

const char* direction_in_words(const ViewState& view, const Ground& ground) {
  static constexpr std::array winds{"north", "north-east", "east", "south-east",
                                    "south", "south-west", "west", "north-west"};
  const glm::dvec3 forward = forward_of(view.icrf_from_eye) * ground.icrf_from_enu(view.offset_m);
  if (std::abs(forward.z) > 0.985) return forward.z > 0 ? "straight up" : "straight down";
  return winds.at((std::lround(std::atan2(forward.x, forward.y) / (astro::pi / 4)) + 8) % 8);
}

bool faces_target(const assets::Library& library, const ViewState& view, const Ground& ground) {
  const glm::dvec3 towards_m = System(library, view).sightline_m(view.target);
  const double radius_rad =
      view.target == view.anchor ? std::asin(std::min(1.0, ground.radius_m() / glm::length(towards_m))) : 0;
  return angle_between(forward_of(view.icrf_from_eye), towards_m) < 0.6 * field_rad(view) + radius_rad;
}

const char* sentence_from_space(const assets::Library& library, const ViewState& view, bool ahead) {
  if (ahead && view.target == view.anchor) return sentence::of_anchor;
  if (ahead && circled_cloud_m(library, view)) return sentence::of_cloud;
  if (view.anchor != sun_target) return sentence::from_above;
  const bool at_home = glm::length(view.offset_m) < 0.1 * astro::light_year_m;
  return at_home && sky::framed_as<sky::framing::Figure>(library, view.target) ? sentence::of_figure
                                                                               : sentence::among_planets;
}

}  // namespace

// NOLINTNEXTLINE(misc-no-recursion): once at most
std::string describe(const assets::Library& library, const ViewState& view) {
  using fmt::arg;
  if (view.target != view.anchor && object_of(library, view.target)->absence(view.time)) {
    ViewState instead = view;
    instead.target = view.anchor;
    return describe(library, instead);
  }
  const Ground ground(library, view);
  const bool ahead = faces_target(library, view, ground);
  const bool stands = has_ground(library, view.anchor) && ground.is_near(view.offset_m);
  const std::string subject = stands && is_at_target(library, view) ? "the view"
                              : ahead ? object_of(library, view.target)->name_in_sentence()
                                      : "the sky";
  const assets::Place* place = stands ? place_near(library, view, 0.15) : nullptr;
  const bool has_region = place != nullptr && place->full_name() != place->name;
  const char* sentence = !stands      ? sentence_from_space(library, view, ahead)
                         : has_region ? sentence::from_town_with_region
                                      : sentence::from_ground;
  const std::string date = astro::date_in_words(view.time.utc_days);
  return fmt::format(
      fmt::runtime(sentence),
      arg("subject", subject.starts_with("the ") ? sky::capitalised(subject) : subject),
      arg("anchor", object_of(library, view.anchor)->name_in_sentence()),
      arg("spot", stands ? spot_in_words(place, view, ground) : ""),
      arg("direction", direction_in_words(view, ground)),
      arg("height", sky::rough_length(std::max(0.0, ground.height_m(view.offset_m)))),
      arg("apart", sky::rough_length(glm::length(System(library, view).sightline_m(view.target)))),
      arg("date", view.scale < 1 ? fmt::format(sentence::schematic_date, date) : date));
}

}  // namespace orrery::scene::space
