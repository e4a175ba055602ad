#pragma once

#include <span>
#include <string_view>

#include "server/scene/space/drawing/lines/tracer.hpp"

namespace orrery::scene::space {

/// Where a label ranks among those of diagrams, which come before the names of places and stars.
inline constexpr double diagram_rank = rank::place + 60;

/// Draws one diagram over the solids, leaving out what they hide. Points are metres from the camera, and have
/// been through the lens. Lines and labels grow with the text, so that they can be seen on a projector.
class Pen {
 public:
  explicit Pen(Canvas& canvas, float width = 1.6F);
  Pen(const Pen&) = delete;
  Pen& operator=(const Pen&) = delete;
  /// Adds what was drawn to the picture.
  void finish();

  using Path = std::function<glm::dvec3(double)>;
  /// A path gives `nowhere` where it has a gap.
  static const glm::dvec3 nowhere;

  void line(const glm::dvec3& from_m, const glm::dvec3& to_m, const glm::vec4& ink);
  void dashes(const glm::dvec3& from_m, const glm::dvec3& to_m, const glm::vec4& ink, int count);
  void curve(const Path& path, double from, double to, int pieces, const glm::vec4& ink);
  void arrow(const glm::dvec3& from_m, const glm::dvec3& to_m, const glm::vec4& ink);
  void arrowhead(const glm::dvec3& tip_m, const glm::dvec3& towards, const glm::vec4& ink);
  void dot(const glm::dvec3& point_m, const glm::vec4& ink, float radius = 3);

  enum class Side : unsigned char { beside, above, below };
  void label(std::string_view text, const glm::dvec3& point_m, const glm::vec4& ink, Side side = Side::beside,
             double priority = diagram_rank);
  /// Where a label keeps off a line through the point. The two legs of a loop get opposite sides.
  Side side_off_line(const glm::dvec3& point_m, const glm::dvec3& towards) const;

  /// What a pixel spans at that point.
  double pixel_m(const glm::dvec3& point_m) const { return glm::length(point_m) / canvas_.camera().focal; }

 private:
  Canvas& canvas_;
  float scale_;
  float width_;
  Tracer tracer_;
  picture::Lines marks_;
  picture::Dots dots_;
};

/// Adds the part of a flat, convex shape that is in the picture, if that is a perspective one.
void tint(const Canvas& canvas, std::span<const Tracer::Point> outline, picture::Fills& fills);

}  // namespace orrery::scene::space
