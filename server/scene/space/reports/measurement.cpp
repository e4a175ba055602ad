#include "server/scene/space/reports/measurement.hpp"

#include <cmath>

#include <fmt/core.h>

#include "server/astro/angles.hpp"
#include "server/astro/units.hpp"
#include "server/sky/wording.hpp"

namespace orrery::scene::space {
namespace {

bool has_known_distance(const assets::Library& library, const Target& target) {
  if (const auto star = target.star()) return library.stars[*star].distance_measured;
  return !sky::framed_as<sky::framing::Figure>(library, target);
}

std::string angle_in_brief(double rad) {
  const double degrees = rad / astro::degree;
  if (degrees >= 1) return fmt::format("{:.1f}°", degrees);
  return degrees >= 1.0 / 60 ? fmt::format("{:.1f}′", degrees * 60) : fmt::format("{:.1f}″", degrees * 3600);
}

}  // namespace

std::string Measurement::in_brief() const {
  const std::string angle = angle_rad ? angle_in_brief(*angle_rad) : "";
  const std::string distance = distance_m ? sky::length_in_words(*distance_m) : "";
  return angle_rad && distance_m ? fmt::format("{} · {}", angle, distance) : angle + distance;
}

Measurement measure(const assets::Library& library, const ViewState& view) {
  const auto& [from, to] = view.diagrams.ruler.value();
  Measurement found;
  if (object_of(library, from)->absence(view.time) || object_of(library, to)->absence(view.time))
    return found;
  const System truth(library, {.time = view.time, .anchor = anchor_of(library, from)});
  found.along_ground = from.kind == &sky::place_kind && to.kind == from.kind && to.index == from.index;
  if (found.along_ground) {
    const glm::dvec3& radii_m = library.bodies[from.index].radii_m;
    found.distance_m = astro::angle_between(truth.geometric_m(from), truth.geometric_m(to)) *
                       (radii_m.x + radii_m.y + radii_m.z) / 3;
    return found;
  }
  if (has_known_distance(library, from) && has_known_distance(library, to))
    found.distance_m = glm::distance(truth.geometric_m(from), truth.geometric_m(to));
  const auto is_here = [&](const Target& end) { return object_of(library, end)->anchor() == view.anchor; };
  if (!is_here(from) && !is_here(to)) {
    const System seen(library, view);
    found.angle_rad =
        astro::angle_between(seen.position_m(from) - view.offset_m, seen.position_m(to) - view.offset_m);
  }
  return found;
}

std::string ruler_sentence(const assets::Library& library, const ViewState& view) {
  const auto& [from, to] = view.diagrams.ruler.value();
  const std::string reading = measure(library, view).in_brief();
  return fmt::format(fmt::runtime(reading.empty() ? "The ruler cannot measure from {} to {} here."
                                                  : "The ruler from {} to {} reads {}."),
                     object_of(library, from)->name_in_sentence(), object_of(library, to)->name_in_sentence(),
                     reading);
}

}  // namespace orrery::scene::space
