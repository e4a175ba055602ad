#include "server/astro/discs.hpp"

#include <algorithm>
#include <cmath>

#include "server/astro/units.hpp"

namespace orrery::astro {

double uncovered_share(double radius, double cover_radius, double apart) {
  if (apart >= radius + cover_radius) return 1;
  const double ratio = cover_radius / radius;
  const double d = apart / radius;
  if (d <= std::abs(1 - ratio)) return std::max(1 - ratio * ratio, 0.0);
  const auto segment = [](double cosine) {
    const double angle = std::acos(std::clamp(cosine, -1.0, 1.0));
    return angle - std::sin(2 * angle) / 2;
  };
  const double to_chord = ((d - ratio) * (d + ratio) + 1) / (2 * d);
  return std::clamp(1 - (segment(to_chord) + ratio * ratio * segment((d - to_chord) / ratio)) / pi, 0.0, 1.0);
}

}  // namespace orrery::astro
