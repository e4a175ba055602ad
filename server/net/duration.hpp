#pragma once

#include <algorithm>
#include <chrono>

namespace orrery::net {

/// Rounded up, so that a timer never rings early, and held to a year, so that it cannot overflow.
inline std::chrono::steady_clock::duration duration_of(double seconds) {
  return std::chrono::ceil<std::chrono::microseconds>(
      std::chrono::duration<double>(std::clamp(seconds, 0.0, 3e7)));
}

}  // namespace orrery::net
