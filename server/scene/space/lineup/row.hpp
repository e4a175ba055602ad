#pragma once

#include <vector>

#include "render/picture/picture.hpp"
#include "server/scene/space/drawing/painter.hpp"
#include "server/scene/space/lineup/lineup.hpp"

namespace orrery::scene::space {

/// Where a line-up's members stand in a picture: across it, or down an upright one. Lengths are CSS pixels.
class LineupRow {
 public:
  LineupRow(const assets::Library& library, const Lineup& lineup, const picture::Viewport& viewport);

  /// The part of a point or a move that is along the row.
  double along(const glm::dvec2& point) const { return upright_ ? point.y : point.x; }
  /// As Lineup::middle counts, at so many pixels along the picture.
  double place_at(double along_px) const;
  /// The Lineup::middle that puts a place so far along the picture.
  double middle_for(double place, double along_px) const;
  const Target& member_at(const glm::dvec2& point) const;

  picture::Picture paint(const Painter& painter, picture::Detail detail) const;

 private:
  struct Slot {
    Target member;
    double start;  ///< From the row's.
    double length;
    double radius;
  };

  double from_start_px(double place) const;
  glm::dvec2 point(double along_px, double across_px) const;

  const assets::Library& library_;
  const Lineup& lineup_;
  picture::Viewport viewport_;
  bool upright_;
  std::vector<Slot> slots_;
  double start_px_ = 0;  ///< Of the row, along the picture.
};

}  // namespace orrery::scene::space
