#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

namespace orrery::pipeline {

/// Durations, in buckets that suit frames.
struct Histogram {
  static constexpr std::array bounds_s{0.002, 0.005, 0.01, 0.02, 0.035, 0.05, 0.1, 0.25, 0.5, 1.0, 5.0};

  /// Not cumulative: counts[i] lie above bounds_s[i - 1] and up to bounds_s[i], and the last above them all.
  std::array<std::uint64_t, bounds_s.size() + 1> counts{};
  double sum_s = 0;

  void add(double duration_s) {
    ++counts.at(std::ranges::lower_bound(bounds_s, duration_s) - bounds_s.begin());
    sum_s += duration_s;
  }
};

struct PipelineMetrics {
  Histogram render;  ///< Building and drawing a picture.
  Histogram encode;
};

}  // namespace orrery::pipeline
