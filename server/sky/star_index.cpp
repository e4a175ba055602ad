#include "server/sky/star_index.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

#include <glm/common.hpp>

#include "server/astro/units.hpp"

namespace orrery::sky {
namespace {

constexpr int cells_a_side = 12;

/// On the six faces of a cube.
int cell_of(const glm::dvec3& direction) {
  const glm::dvec3 size = glm::abs(direction);
  const int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
  const auto step = [&](int other) {
    const double share = (direction[(axis + other) % 3] / size[axis] + 1) / 2;
    return std::min(static_cast<int>(share * cells_a_side), cells_a_side - 1);
  };
  return ((2 * axis + (direction[axis] < 0 ? 1 : 0)) * cells_a_side + step(1)) * cells_a_side + step(2);
}

}  // namespace

StarIndex::StarIndex(const assets::Library& library)
    : stars_(library.stars), cells_(std::size_t{6} * cells_a_side * cells_a_side) {
  for (int index = 0; index < std::ssize(stars_); ++index) {
    const assets::Star& star = stars_[index];
    Cell& cell = cells_[cell_of(star.position_m)];
    const double over_distance_m = 1 / glm::length(star.position_m);
    cell.stars.push_back(index);
    cell.middle += star.position_m * over_distance_m;
    cell.over_nearest_m = std::max(cell.over_nearest_m, over_distance_m);
    cell.fastest_rad_s = std::max(cell.fastest_rad_s, glm::length(star.velocity_m_s) * over_distance_m);
  }
  std::erase_if(cells_, [](const Cell& cell) { return cell.stars.empty(); });
  for (Cell& cell : cells_) {
    cell.middle = glm::normalize(cell.middle);
    double cosine = 1;
    for (const int star : cell.stars)
      cosine = std::min(cosine, glm::dot(cell.middle, glm::normalize(stars_[star].position_m)));
    cell.radius_rad = std::acos(cosine);
  }
}

std::vector<int> StarIndex::candidates(const StarFrame& frame, const glm::dvec3& ahead, double reach_rad,
                                       double faintest_mag) const {
  // Only near the Sun is the catalogue's order the order of brightness.
  const double travelled_m = glm::length(frame.sun_m);
  const auto end =
      travelled_m < 0.05 * astro::light_year_m
          ? std::ranges::upper_bound(stars_, faintest_mag, {}, &assets::Star::magnitude) - stars_.begin()
          : std::ssize(stars_);
  // A bit for each star puts them back in order for less than a sort.
  std::vector<std::uint64_t> chosen((end + 63) / 64);
  for (const Cell& cell : cells_) {
    const double shift =
        travelled_m * cell.over_nearest_m + std::abs(frame.tdb_days) * astro::day_s * cell.fastest_rad_s;
    const double within_rad = reach_rad + cell.radius_rad + shift * astro::pi / 2;
    if (shift < 1 && within_rad < astro::pi && glm::dot(cell.middle, ahead) < std::cos(within_rad)) continue;
    for (const int star : cell.stars) {
      if (star >= end) break;
      chosen[star / 64] |= std::uint64_t{1} << (star % 64);
    }
  }
  std::vector<int> indexes;
  for (int word = 0; word < std::ssize(chosen); ++word) {
    for (std::uint64_t bits = chosen[word]; bits != 0; bits &= bits - 1)
      indexes.push_back(64 * word + std::countr_zero(bits));
  }
  return indexes;
}

}  // namespace orrery::sky
