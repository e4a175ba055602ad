#pragma once

#include <functional>

#include "server/scene/space/drawing/canvas.hpp"

namespace orrery::scene::space {

/// Turns lines in space into lines on the screen. Points are metres from the camera.
class Tracer {
 public:
  /// With `occluded`, the parts that solids hide are left out, so the lines can be drawn after them.
  Tracer(const Canvas& canvas, float width, bool occluded)
      : canvas_(canvas), width_(width), occluded_(occluded) {}

  struct Point {
    glm::dvec3 at_m;
    glm::vec4 colour;
  };
  using Curve = std::function<Point(double)>;

  void line(const Point& from, const Point& to);
  /// Halves each of `pieces` until it is within a quarter of a pixel of the curve.
  void curve(const Curve& curve, double from, double to, int pieces);

  picture::Lines take() { return std::move(lines_); }

 private:
  /// The shares of the way between which a straight line may be in the picture.
  std::pair<double, double> span_in_picture(const Point& from, const Point& to) const;
  /// A piece that nothing hides, in as many parts as a curved projection needs. Its points are directions.
  void bend(const Point& from, const Point& to, int depth);
  void refine(const Curve& curve, double from, const Point& start, double to, const Point& end, int depth);

  const Canvas& canvas_;
  float width_;
  bool occluded_;
  picture::Lines lines_;
  std::vector<double> cuts_;
};

}  // namespace orrery::scene::space
