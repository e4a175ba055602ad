#include <algorithm>
#include <array>

#include "server/sky/deep_sky.hpp"
#include "server/sky/object.hpp"
#include "server/sky/showers.hpp"

namespace orrery::sky {

extern const ObjectKind belt_kind;

std::span<const ObjectKind* const> all_kinds() {
  static constexpr std::array kinds{&body_kind,      &star_kind,     &place_kind,      &constellation_kind,
                                    &galaxy_kind,    &shower_kind,   &small_body_kind, &belt_kind,
                                    &satellite_kind, &deep_sky_kind, &pattern_kind};
  return kinds;
}

// Eight bits for the kind, and 28 for each of the others.
std::uint64_t Target::packed() const {
  const auto row = static_cast<std::uint64_t>(std::ranges::find(all_kinds(), kind) - all_kinds().begin());
  return (row + 1) << 56U | static_cast<std::uint64_t>(index) << 28U | static_cast<std::uint64_t>(part);
}

Target Target::unpacked(std::uint64_t handle) {
  constexpr std::uint64_t mask = (1U << 28U) - 1;
  return {all_kinds()[(handle >> 56U) - 1], static_cast<int>(handle >> 28U & mask),
          static_cast<int>(handle & mask)};
}

}  // namespace orrery::sky
