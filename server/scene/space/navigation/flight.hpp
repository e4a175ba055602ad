#pragma once

#include "server/scene/space/model/view_state.hpp"

namespace orrery::scene::space {

/// The way from an earlier state of a view to its present one. That changes at once and may keep changing, as
/// when its clock runs; the flight only decides what is shown until it has caught up.
class Flight {
 public:
  enum class Kind : unsigned char {
    turn,     ///< 600 ms, everything at once.
    journey,  ///< 1,800 ms: it turns over the first 60%, and travels over the last 60%.
  };

  Flight(const assets::Library& library, Kind kind, const ViewState& from, const ViewState& to);

  Kind kind() const { return kind_; }
  bool arrived() const { return progress_ >= 1; }
  void advance(double elapsed_s);
  /// The view's clock has moved by so many days.
  void ride(const assets::Library& library, double days, bool following);
  ViewState shown(const assets::Library& library, ViewState to) const;

 private:
  /// What the camera looks at while it travels.
  enum class Gaze : unsigned char { final_direction, anchor, landing_site };

  Kind kind_;
  Gaze gaze_ = Gaze::final_direction;
  /// It leaves the ground for a view that lies through it, and so would stare at the soil if it turned first.
  bool lifts_off_ = false;
  ViewState from_;
  double progress_ = 0;
};

}  // namespace orrery::scene::space
