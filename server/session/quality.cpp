#include "server/session/quality.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace orrery::session {
namespace {

struct JpegStep {
  double scale;
  int quality;
};

constexpr std::array<JpegStep, 10> jpeg_steps{{{1, 80},
                                               {1, 65},
                                               {0.875, 60},
                                               {0.75, 60},
                                               {0.625, 60},
                                               {0.5, 60},
                                               {0.5, 45},
                                               {0.375, 50},
                                               {0.3, 45},
                                               {0.22, 45}}};

}  // namespace

picture::Viewport full_viewport(const protocol::Screen& screen, double wanted_pixels) {
  constexpr double longest_side = 4096;
  const double area = screen.width * screen.height;
  const double ratio =
      std::min({screen.dpr, std::max(1.0, std::sqrt(wanted_pixels / area)), std::sqrt(most_pixels / area),
                longest_side / std::max(screen.width, screen.height)});
  const auto side = [&](double css) { return std::max(1, static_cast<int>(std::lround(css * ratio))); };
  return {screen.width, screen.height, side(screen.width), side(screen.height), screen.text_scale};
}

picture::Viewport scaled_viewport(const picture::Viewport& full, double scale) {
  const auto side = [&](int pixels) {
    return std::max(2, 2 * static_cast<int>(std::lround(pixels * scale / 2)));
  };
  return {full.width, full.height, side(full.width_px), side(full.height_px), full.text_scale, full.language};
}

double pixels_of(const picture::Viewport& viewport) {
  return static_cast<double>(viewport.width_px) * viewport.height_px;
}

double time_at_size(double time_s, double pixels, double other_pixels) {
  // Less than in proportion: vertices and labels cost the same at any size.
  return time_s * std::pow(other_pixels / pixels, 0.75);
}

Governor::Governor(const picture::Viewport& full)
    : full_pixels_(pixels_of(full)), pixel_ratio_(full.pixel_ratio()) {
  for (const double scale : {1.0, 0.875, 0.75, 0.625, 0.5, 0.4, 0.333, 0.25, 0.2, 0.167}) {
    if (scale < 0.5 && full_pixels_ * scale * scale < smallest_frame_pixels) break;
    scales_.push_back(scale);
  }
  while (level_ + 1 < scales_.size() && pixels_at(level_) > 1.1 * 1280 * 720) ++level_;
}

void Governor::observe(const Sample& sample, double now_s) {
  constexpr std::size_t remembered = 16;
  constexpr double least_bits_per_pixel = 0.03;  // Below it, fewer and cleaner pixels look better.
  times_s_.push_back(time_at_size(sample.time_s, sample.pixels, pixels_at(level_)));
  if (times_s_.size() > remembered) times_s_.erase(times_s_.begin());
  const bool swamped = std::ranges::count_if(times_s_, [](double time_s) { return time_s > 0.1; }) >= 2;
  if (times_s_.size() < 4 && !swamped) return;

  // Without the slowest, which may have loaded a map.
  const double mean_s = (std::reduce(times_s_.begin(), times_s_.end()) - std::ranges::max(times_s_)) /
                        static_cast<double>(times_s_.size() - 1);
  const auto load_at = [&](std::size_t level) {
    // A little over 30, for the time between frames and the slowest that was left out.
    const double fps = std::min(sample.wanted_fps, scales_[level] * pixel_ratio_ > 0.76 ? 56.0 : 31.5);
    return std::max(fps * time_at_size(mean_s, pixels_at(level_), pixels_at(level)),
                    pixels_at(level) * least_bits_per_pixel / sample.allowed_bits);
  };
  const bool sure = times_s_.size() == remembered;
  const double bearable = sure ? 1 : 1.4;
  std::size_t level = level_;
  while (level + 1 < scales_.size() && load_at(level) > bearable) ++level;
  if (level == level_ && sure && now_s > moved_at_s_ + patience_s_) {
    while (level > 0 && load_at(level - 1) < 0.9) --level;
  }
  if (level != level_) move_to(level, now_s);
}

void Governor::shrink_fully(double now_s) {
  if (level_ + 1 < scales_.size()) move_to(scales_.size() - 1, now_s);
}

void Governor::move_to(std::size_t level, double now_s) {
  const bool up = level < level_;
  if (!up) patience_s_ = moved_up_ && now_s < moved_at_s_ + 3 ? std::min(4 * patience_s_, 16.0) : 1;
  moved_up_ = up;
  moved_at_s_ = now_s;
  level_ = level;
  times_s_.clear();
}

JpegLadder::JpegLadder(bool narrow) : step_(narrow ? 5 : 0) {}

double JpegLadder::scale() const { return jpeg_steps.at(step_).scale; }
int JpegLadder::quality() const { return jpeg_steps.at(step_).quality; }

void JpegLadder::observe(int step, double bits, double wanted_bits) {
  if (step != step_) return;
  if (bits > 1.2 * wanted_bits) step_ += bits > 2.5 * wanted_bits ? 3 : 1;
  if (bits < 0.65 * wanted_bits) --step_;
  step_ = std::clamp<int>(step_, 0, jpeg_steps.size() - 1);
}

}  // namespace orrery::session
