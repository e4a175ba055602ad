#include "server/terrain/survey.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

namespace orrery::terrain {
namespace {

constexpr int widest_stride = 16;

int side_at(int stride) { return picture::Patch::texels / stride + 1 + 2 * Survey::margin; }

/// Halfway between the middle two of four samples that are `apart`, on the cubic through them all.
void set_halfway(Sample& middle, const Sample* first, std::ptrdiff_t apart) {
#pragma GCC unroll 6
  for (std::size_t at = 0; at < sizeof(Sample); at += sizeof(Lanes)) {
    const auto part = [&](int index) {
      Lanes lanes;
      std::memcpy(&lanes, reinterpret_cast<const char*>(first + index * apart) + at, sizeof lanes);
      return lanes;
    };
    const Lanes sum = (part(1) + part(2)) * 0.5625F - (part(0) + part(3)) * 0.0625F;
    std::memcpy(reinterpret_cast<char*>(&middle) + at, &sum, sizeof sum);
  }
}

/// The same square and as many samples of margin, at half the spacing.
void refine(const std::vector<Sample>& coarse, int coarse_side, std::vector<Sample>& fine, int side) {
  std::array<Sample, Survey::side> between;
  Sample* next = fine.data();
  for (int y = 0; y < side; ++y) {
    const Sample* row = &coarse[static_cast<std::size_t>((y + Survey::margin) / 2) * coarse_side];
    if (y % 2 == 0) {
      for (int x = 0; x < coarse_side; ++x) set_halfway(between[x], row + x - coarse_side, coarse_side);
      row = between.data();
    }
    for (int x = 0; 2 * x < side; ++x) {
      set_halfway(*next++, row + x, 1);
      if (2 * x + 1 < side) *next++ = row[x + 2];
    }
  }
}

std::array<std::vector<Sample>, 2>& thread_samples() {
  constexpr std::size_t count = std::size_t{Survey::side} * Survey::side;
  thread_local std::array samples{std::vector<Sample>(count), std::vector<Sample>(count)};
  return samples;
}

}  // namespace

Survey::Survey(Probe& probe, const PatchId& id, double texel_m) : samples_(thread_samples()[0]) {
  static_assert(side <= Probe::longest_row);
  probe.focus(texel_m, id.point({0.5, 0.5}).up());
  for (int stride = widest_stride; stride >= 1; stride /= 2) {
    const int count = side_at(stride);
    std::vector<Sample>& coarse = thread_samples()[1];
    std::swap(coarse, samples_);
    if (stride == widest_stride) {
      std::fill_n(samples_.begin(), count * count, Sample());
    } else {
      refine(coarse, side_at(2 * stride), samples_, count);
    }
    std::vector<Probe::Term> due;
    for (const Probe::Term& term : probe.terms()) {
      const auto texels =
          static_cast<unsigned>(std::clamp<double>(term.pixel_m / texel_m / 1.6, 1, widest_stride));
      if (static_cast<int>(std::bit_floor(texels)) == stride) due.push_back(term);
    }
    const double spacing = 1.0 * stride / picture::Patch::texels;
    for (int y = 0; y < count; ++y) {
      probe.add(due, id.point(glm::dvec2(-margin, y - margin) * spacing), spacing / (1 << id.level),
                std::span(samples_).subspan(static_cast<std::size_t>(y) * count, count));
    }
  }
}

}  // namespace orrery::terrain
