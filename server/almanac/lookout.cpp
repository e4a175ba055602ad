#include "server/almanac/lookout.hpp"

#include <cmath>

#include <fmt/core.h>

#include "protocol/degrees.hpp"
#include "protocol/error.hpp"
#include "protocol/link.hpp"
#include "protocol/text.hpp"
#include "server/sky/search/lookup.hpp"
#include "server/sky/surface_points.hpp"

namespace orrery::almanac {
namespace {

constexpr double lowest_lookout_m = -500;
constexpr double highest_lookout_m = 20000;

/// That of a town nearby, or else the zone that ships keep.
scene::Zone zone_at(const assets::Library& library, const sky::SurfacePoint& point) {
  const auto town = library.nearest_place(point.body, point.latitude_deg, point.longitude_deg, 4);
  const std::string name = town ? library.bodies[point.body].places[*town].time_zone : "";
  if (scene::Zone::exists(name)) return scene::Zone(name);
  const long hours_west = -std::lround(point.longitude_deg / 15);
  return scene::Zone(hours_west == 0 ? "UTC" : fmt::format("Etc/GMT{:+}", hours_west));
}

std::optional<protocol::Coordinates> coordinates_in(std::string_view text) {
  // The third of three numbers is a height, unless the commas are decimal ones, as in "48,86 2,29".
  const auto parts = protocol::split(text, ',');
  if (parts.size() != 3 || parts[1].find_first_of(" ;") != std::string_view::npos) {
    if (const auto at = protocol::as_lat_lng(text)) return {{at->latitude_deg, at->longitude_deg}};
    if (parts.size() != 3) return std::nullopt;
  }
  const std::size_t comma = text.rfind(',');
  const auto at = protocol::as_lat_lng(text.substr(0, comma));
  const std::string_view height = protocol::trimmed(text.substr(comma + 1));
  const auto km = height.ends_with("km") ? protocol::as_number(height, "km") : std::nullopt;
  const auto metres = km ? std::optional(*km * 1e3) : protocol::as_number(height, "m");
  if (!at || !metres) return std::nullopt;
  return {{at->latitude_deg, at->longitude_deg, *metres}};
}

[[noreturn]] void refuse_place(const char* code, std::string_view text, std::string_view wanted) {
  throw protocol::Error(
      code, fmt::format("The place is {}, but it must be {}.", protocol::in_quotes(text), wanted));
}

}  // namespace

Lookout read_lookout(const assets::Library& library, std::string_view text) {
  text = protocol::trimmed(text);
  const sky::Target earth = sky::earth_target(library);
  const std::size_t mark = text.find('@');
  const bool has_body = mark != std::string_view::npos;
  if (has_body && mark > 0 && sky::find_target(library, text.substr(0, mark)) != earth)
    refuse_place("bad_place", text, "on the Earth");

  if (const auto at = coordinates_in(has_body ? text.substr(mark + 1) : text)) {
    if (at->height_m < lowest_lookout_m || at->height_m > highest_lookout_m)
      refuse_place("bad_place", text, "from 500 m below the sea to 20 km above it");
    const sky::SurfacePoint point{earth.index, at->latitude_deg, std::remainder(at->longitude_deg, 360)};
    const auto town = library.nearest_place(earth.index, point.latitude_deg, point.longitude_deg, 0.1);
    return {point.latitude_deg,
            point.longitude_deg,
            at->height_m,
            town ? library.bodies[earth.index].places[*town].name : name_of(point, 2),
            zone_at(library, point),
            town ? std::optional(sky::place_target(earth.index, *town)) : std::nullopt};
  }
  if (has_body || text.size() > 200 ||
      text.find_first_not_of("0123456789+-.,° NSEWm") == std::string_view::npos)
    refuse_place("bad_place", text,
                 "a town, or a latitude within 90 degrees and a longitude, as in 55.95,-3.19");

  // A star, or a crater elsewhere, may bear a town's name.
  auto target = sky::find_target(library, text);
  if (!target || target->index_among(sky::place_kind) != earth.index) {
    const auto town = text.find('/') == std::string_view::npos && !(target && target->body())
                          ? sky::find_target(library, fmt::format("earth/{}", text))
                          : std::nullopt;
    if (town) target = town;
  }
  if (!target)
    throw protocol::Error("unknown_place", fmt::format("No place is called {}.", protocol::in_quotes(text)));
  if (target->index_among(sky::place_kind) != earth.index)
    refuse_place("bad_place", text, "a place on the Earth");
  const assets::Place& place = library.bodies[earth.index].places[target->part];
  return {place.latitude_deg,
          place.longitude_deg,
          0,
          place.full_name(),
          scene::Zone::exists(place.time_zone)
              ? scene::Zone(place.time_zone)
              : zone_at(library, {earth.index, place.latitude_deg, place.longitude_deg}),
          target};
}

}  // namespace orrery::almanac
