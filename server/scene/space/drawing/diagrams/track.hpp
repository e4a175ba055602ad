#pragma once

#include "server/scene/space/drawing/diagrams/pen.hpp"

namespace orrery::scene::space {

/// How a body turns, and goes round the Sun. A moon's year is its planet's.
struct Seasons {
  Seasons(const Canvas& canvas, int body);

  double solar_day_days() const;

  glm::dvec3 pole;
  glm::dvec3 orbit_pole;
  double year_days;
  double spin_rad_day;  ///< About `pole`, against the stars.
  double sun_rad_day;   ///< Likewise, of the mean Sun.
};

/// Where a thing is at other times, drawn in the picture of this one.
class Track {
 public:
  enum class Against : unsigned char {
    stars,              ///< For a camera that keeps its offset from the anchor.
    stars_from_ground,  ///< For one that the ground carries round.
    horizon,
    horizon_daily,  ///< At this hour of each day.
    parent,         ///< Round what it orbits: for the anchor itself.
  };

  Track(const Canvas& canvas, const Target& target, Against against);

  /// Through the lens; Pen::nowhere while the thing is absent.
  glm::dvec3 at_m(double utc_days) const;
  /// Dots and dates along it, as dated_marks() gives them. Without a `side`, the dates keep off the line.
  void mark(Pen& pen, double from_days, double to_days, int most, const glm::vec4& ink,
            std::optional<Pen::Side> side = {}) const;

 private:
  glm::dvec3 from_parent_m(const astro::Instant& time) const;

  const Canvas& canvas_;
  Target target_;
  Against against_;
  std::unique_ptr<const sky::Object> object_;
  std::unique_ptr<const sky::Object> anchor_;
  glm::dvec3 pole_{0, 0, 1};
  double turn_rad_day_ = 0;
  glm::dvec3 parent_m_{0};
};

}  // namespace orrery::scene::space
