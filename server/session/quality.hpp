#pragma once

#include <cstddef>
#include <vector>

#include "protocol/messages.hpp"
#include "render/picture/viewport.hpp"

/// How many pixels a frame gets.
namespace orrery::session {

inline constexpr double most_pixels = 3840 * 2160;
inline constexpr double smallest_frame_pixels = 640 * 360;

/// The screen's own pixels, but no more than `wanted_pixels` unless that would be less than one to a CSS
/// pixel, and never over `most_pixels` or 4096 a side.
picture::Viewport full_viewport(const protocol::Screen& screen, double wanted_pixels);
/// The same layout in fewer pixels, even in both directions as H.264 needs.
picture::Viewport scaled_viewport(const picture::Viewport& full, double scale);
double pixels_of(const picture::Viewport& viewport);
/// What a frame that took `time_s` would take at another size.
double time_at_size(double time_s, double pixels, double other_pixels);

/// Finds the size of moving frames for this machine and this link. Down to three quarters of a pixel to a
/// CSS pixel, it gives up size for the whole frame rate that is wanted; below that, only to hold 30 a second.
class Governor {
 public:
  struct Sample {
    double time_s = 0;  ///< For which the frame held the pipeline.
    double pixels = 0;
    double allowed_bits = 0;  ///< For each frame, by the link.
    double wanted_fps = 30;
  };

  explicit Governor(const picture::Viewport& full = {});

  double scale() const { return scales_[level_]; }
  void observe(const Sample& sample, double now_s);
  void shrink_fully(double now_s);

 private:
  double pixels_at(std::size_t level) const { return full_pixels_ * scales_[level] * scales_[level]; }
  void move_to(std::size_t level, double now_s);

  double full_pixels_;
  double pixel_ratio_;
  std::vector<double> scales_;  ///< The largest first.
  std::size_t level_ = 0;
  std::vector<double> times_s_;  ///< Of the latest frames, as at the present size.
  double moved_at_s_ = 0;
  bool moved_up_ = false;
  double patience_s_ =
      0.5;  ///< Before moving up. It grows when that proves a mistake: each move costs a key frame.
};

/// Finds the size and quality at which JPEG frames take about so many bits.
class JpegLadder {
 public:
  /// Starts low for a narrow link.
  explicit JpegLadder(bool narrow);

  int step() const { return step_; }
  double scale() const;
  int quality() const;
  void observe(int step, double bits, double wanted_bits);

 private:
  int step_;
};

}  // namespace orrery::session
