#pragma once

#include <optional>

#include "server/session/timers.hpp"

namespace orrery::session {

/// When a room's viewers can next take each kind of frame; `never` while they cannot.
struct Readiness {
  double motion_s = never;
  double still_s = never;
  /// A decoder that holds frames back acknowledges no more until it gets a JPEG: when to suspect one.
  double stuck_s = never;
};

/// Decides when a view needs a frame, and of which kind.
class Pacer {
 public:
  /// How long a view must rest to get its still.
  static constexpr double rest_s = 0.2;
  /// What is due so soon is not worth a timer.
  static constexpr double slack_s = 0.0005;

  struct Next {
    double at_s = never;
    bool still = false;
    bool refreshes = false;  ///< It replaces a still that only the clock has outdated.
  };

  explicit Pacer(double most_fps) : interval_s_(1 / most_fps) {}

  /// The view is a new one, and starts with a still.
  void open();
  /// Input changed the picture.
  void change(double now_s);
  /// From now on the picture moves by half a pixel in so many seconds.
  void set_period(double period_s, double now_s);
  /// The view cannot be drawn, so there is no use in trying before it changes.
  void give_up(double now_s);
  void drawn(bool still, double now_s);
  /// While input moves the picture, and the clock does not, frames come at this rate instead.
  void set_steered_fps(std::optional<double> fps) { steered_fps_ = fps; }
  bool is_steered(double now_s) const { return now_s < input_s_ + rest_s && !in_motion(); }

  /// The frame that was last drawn has been brought up to date after all.
  void caught_up() { drift_ = 0; }

  bool is_opening() const { return opening_; }
  bool moves_by_itself() const { return period_s_ < never; }
  /// Too fast for stills.
  bool in_motion() const;
  /// The rate that the present motion calls for.
  double wanted_fps(double now_s) const;
  Next next(const Readiness& ready, double now_s) const;

 private:
  double interval_s_;
  std::optional<double> steered_fps_;
  bool opening_ = true;
  double retry_s_ = -never;
  bool refined_ = false;  ///< The last frame was a still, and no input has come since.
  double period_s_ = never;
  double drift_ = 0;  ///< Since the last frame, in half pixels, as of drift_at_s_.
  double drift_at_s_ = 0;
  double input_s_ = -never;
  double changed_s_ = -never;  ///< By input, or by motion of its own.
  double next_frame_s_ = -never;
};

}  // namespace orrery::session
