#include "server/scene/space/links/older_links.hpp"

#include <algorithm>
#include <array>

#include "protocol/text.hpp"
#include "server/astro/units.hpp"
#include "server/scene/common/turning.hpp"
#include "server/scene/space/links/quaternion_text.hpp"
#include "server/scene/space/model/view_state.hpp"

namespace orrery::scene::space {
namespace {

/// The made-up rotations that those versions had: a fixed tilt, and one turn a day.
struct OlderRotation {
  std::string_view body;
  double tilt_deg;
  bool spins = true;
};

constexpr auto older_rotations = std::to_array<OlderRotation>({
    {"sun", 0, false},
    {"mercury", 0},
    {"venus", 177.4},
    {"earth", 23.45},
    {"mars", 23.98},
    {"jupiter", 3.08},
    {"saturn", 26.73},
    {"uranus", 97.92},
    {"neptune", 28.8},
    {"pluto", 122},
    {"moon", 1.543},
    {"phobos", 1},
    {"deimos", 1},
    {"io", 1},
    {"europa", 1},
    {"ganymede", 1},
    {"callisto", 1},
    {"titan", 0.33},
    {"rhea", 0.35},
    {"dione", 0.006},
    {"tethys", 1.09},
    {"iapetus", 7.52},
    {"janus", 0.14},
    {"hyperion", 0.568, false},
    {"titania", 0.1},
    {"oberon", 0.1},
    {"triton", 156.83},
    {"charon", 96.56},
    {"proteus", 0.026, false},
});

bool has_few_decimals(std::string_view number) {
  const auto point = number.find('.');
  if (point == std::string_view::npos) return true;
  return std::min(number.find_first_not_of("0123456789", point + 1), number.size()) - point <= 5;
}

bool could_be_older(const protocol::Link& link) {
  const auto time = link.key("t");
  const auto cq = link.key("cq");
  if (!link.position || !cq || !time || !protocol::as_number(*time, "jd")) return false;
  if (link.key("from") || link.key("look") || link.key("scale") || !link.tokens.empty()) return false;
  if (link.key("s").value_or("").find_first_of("LTFA") != std::string_view::npos) return false;
  const auto position = protocol::split(*link.position, ',');
  return has_few_decimals(position[0]) && has_few_decimals(position[1]) && has_few_decimals(*time) &&
         std::ranges::all_of(protocol::split(*cq, ','), has_few_decimals);
}

double miss_deg(const glm::dvec3& offset_m, const glm::dmat3& world_from_eye) {
  return angle_between(forward_of(world_from_eye), -offset_m) / astro::degree;
}

}  // namespace

void prefer_older_reading(const assets::Library& library, const protocol::Link& link, ViewState& view) {
  if (!view.target.body() || !could_be_older(link)) return;
  const assets::Body& body = library.bodies[view.target.index];
  const auto* rotation = std::ranges::find(older_rotations, body.slug, &OlderRotation::body);
  if (rotation == older_rotations.end() || miss_deg(view.offset_m, view.icrf_from_eye) <= 1) return;

  const glm::dmat3 icrf_from_ecliptic = astro::icrf_from_ecliptic(view.time);
  const protocol::Coordinates place = protocol::read_coordinates(*link.position);
  const double spin_rad = rotation->spins ? 2 * astro::pi * (view.time.utc_days - 0.000169) : 0;
  const auto adopt_if_aimed = [&](const glm::dvec3& tilt_axis, double longitude_deg,
                                  const glm::dmat3& ecliptic_from_cq) {
    const glm::dvec3 offset_m = turn_about(tilt_axis, -rotation->tilt_deg * astro::degree) *
                                turn_about({0, 0, 1}, spin_rad) *
                                sky::surface_point_m(glm::dvec3(body.radii_m.x), false, place.latitude_deg,
                                                     longitude_deg, std::max(place.height_m, 0.0));
    const glm::dmat3 ecliptic_from_eye = ecliptic_from_cq * read_cq(*link.key("cq"));
    if (miss_deg(offset_m, ecliptic_from_eye) > 0.05) return false;
    view.offset_m = Ground(library, view).lifted_m(icrf_from_ecliptic * offset_m);
    view.icrf_from_eye = icrf_from_ecliptic * ecliptic_from_eye;
    return true;
  };

  const bool sun = view.target == sun_target;
  if (!sun && body.slug != "earth" && adopt_if_aimed({1, 0, 0}, place.longitude_deg, glm::dmat3(1))) return;
  glm::dmat3 ecliptic_from_platform(1);
  if (!sun) {
    const glm::dvec3 sunward = glm::normalize(System(library, view).origin_m() * icrf_from_ecliptic);
    const glm::dvec3 side = glm::normalize(glm::cross({0, 0, 1}, sunward));
    ecliptic_from_platform = {side, -sunward, glm::cross(sunward, side)};
  }
  adopt_if_aimed({0, 1, 0}, place.longitude_deg - 90, ecliptic_from_platform);
}

}  // namespace orrery::scene::space
