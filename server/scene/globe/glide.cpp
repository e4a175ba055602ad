#include "server/scene/globe/glide.hpp"

#include <algorithm>
#include <cmath>

#include "server/astro/units.hpp"

namespace orrery::scene::globe {

Glide::Parts Glide::parts_of(const Pose& pose) {
  return {pose.middle.latitude_rad, pose.middle.longitude_rad, pose.roll_rad,
          std::log(pose.zoom),      pose.sun.latitude_rad,     pose.sun.longitude_rad};
}

void Glide::jumped(const Pose& from, const Pose& to) {
  const Parts before = parts_of(from);
  const Parts after = parts_of(to);
  for (std::size_t i = 0; i < behind_.size(); ++i) {
    // The short way round; from pole to pole that is through the equator.
    const double jump = before[i] - after[i];
    behind_[i] += std::abs(jump) > astro::pi + 0.1 ? std::remainder(jump, 2 * astro::pi) : jump;
  }
}

void Glide::advance(double elapsed_s) {
  constexpr double stiffness_per_s = 16;
  constexpr double unseen_rad = 2e-4;
  const double decay = std::exp(-stiffness_per_s * elapsed_s);
  for (std::size_t i = 0; i < behind_.size(); ++i) {
    const double push = (speed_[i] + stiffness_per_s * behind_[i]) * elapsed_s;
    behind_[i] = (behind_[i] + push) * decay;
    speed_[i] = (speed_[i] - stiffness_per_s * push) * decay;
    if (std::abs(behind_[i]) + std::abs(speed_[i]) / stiffness_per_s < unseen_rad) behind_[i] = speed_[i] = 0;
  }
}

bool Glide::moving() const {
  return std::ranges::any_of(behind_, [](double part) { return part != 0; });
}

Pose Glide::shown(const Pose& state) const {
  Parts parts = parts_of(state);
  std::ranges::transform(parts, behind_, parts.begin(), std::plus());
  return {{std::clamp(parts[0], -astro::pi / 2, astro::pi / 2), parts[1]},
          parts[2],
          std::exp(parts[3]),
          {parts[4], parts[5]}};
}

}  // namespace orrery::scene::globe
