#include "server/scene/space/drawing/diagrams/pen.hpp"

#include <cmath>
#include <limits>
#include <vector>

namespace orrery::scene::space {

const glm::dvec3 Pen::nowhere{std::numeric_limits<double>::quiet_NaN()};

Pen::Pen(Canvas& canvas, float width)
    : canvas_(canvas),
      scale_(static_cast<float>(canvas.picture.viewport.text_scale)),
      width_(width * scale_),
      tracer_(canvas, width_, true) {}

void Pen::finish() {
  picture::Lines lines = tracer_.take();
  lines.segments.insert(lines.segments.end(), marks_.segments.begin(), marks_.segments.end());
  if (!lines.segments.empty()) canvas_.add(std::move(lines));
  if (!dots_.dots.empty()) canvas_.add(std::move(dots_));
}

void Pen::line(const glm::dvec3& from_m, const glm::dvec3& to_m, const glm::vec4& ink) {
  // As a curve, since a projection may bend it.
  curve([&](double share) { return glm::mix(from_m, to_m, share); }, 0, 1, 1, ink);
}

void Pen::dashes(const glm::dvec3& from_m, const glm::dvec3& to_m, const glm::vec4& ink, int count) {
  const glm::dvec3 step_m = (to_m - from_m) / (count - 0.4);
  for (int dash = 0; dash < count; ++dash)
    line(from_m + step_m * (1.0 * dash), from_m + step_m * (dash + 0.6), ink);
}

void Pen::curve(const Path& path, double from, double to, int pieces, const glm::vec4& ink) {
  // In the narrowest fields a path's rounding looks like detail without end.
  int points_left = 4 * pieces + 2000;
  tracer_.curve([&](double along) { return Tracer::Point{points_left-- > 0 ? path(along) : nowhere, ink}; },
                from, to, pieces);
}

void Pen::arrow(const glm::dvec3& from_m, const glm::dvec3& to_m, const glm::vec4& ink) {
  line(from_m, to_m, ink);
  arrowhead(to_m, to_m - from_m, ink);
}

void Pen::arrowhead(const glm::dvec3& tip_m, const glm::dvec3& towards, const glm::vec4& ink) {
  const auto tip = canvas_.on_screen(tip_m, 10);
  if (!tip || !(glm::length(towards) > 0) || canvas_.hides(tip_m)) return;
  const glm::dvec2 back = canvas_.screen_direction(tip_m, towards) * (-9.0 * scale_);
  for (const double side : {-0.45, 0.45})
    marks_.segments.push_back({*tip + back + side * glm::dvec2(-back.y, back.x), *tip, ink, ink, width_});
}

void Pen::dot(const glm::dvec3& point_m, const glm::vec4& ink, float radius) {
  const auto at = canvas_.on_screen(point_m, 10);
  if (!at || canvas_.hides(point_m)) return;
  dots_.dots.push_back(
      {*at, radius * scale_ * canvas_.mark_scale, 0, canvas_.view.chart ? glm::vec4(0, 0, 0, ink.a) : ink});
}

void Pen::label(std::string_view text, const glm::dvec3& point_m, const glm::vec4& ink, Side side,
                double priority) {
  const auto at = canvas_.on_screen(point_m);
  if (!at || text.empty()) return;
  const float drop =
      side == Side::beside ? 0 : (side == Side::above ? -13.0F : 13.0F) * scale_ * canvas_.mark_scale;
  canvas_.labels.push_back({.text = text,
                            .at = *at + glm::dvec2(0, drop),
                            .gap = side == Side::beside ? 8 * scale_ : 0,
                            .size = 12.5F,
                            .colour = {glm::mix(glm::vec3(ink), glm::vec3(1), 0.45F), 1},
                            .priority = priority,
                            .presence = std::min(2 * ink.a, 1.0F) * canvas_.in_the_clear(point_m),
                            .either_side = side == Side::beside});
}

Pen::Side Pen::side_off_line(const glm::dvec3& point_m, const glm::dvec3& towards) const {
  const double rightwards = canvas_.screen_direction(point_m, towards).x;
  if (rightwards > 0.8) return Side::above;
  return rightwards < -0.8 ? Side::below : Side::beside;
}

void tint(const Canvas& canvas, std::span<const Tracer::Point> outline, picture::Fills& fills) {
  const picture::Camera& camera = canvas.camera();
  if (camera.curved()) return;
  const glm::dvec2 half = (camera.centre + 4.0) / camera.focal;
  std::vector<Tracer::Point> shape(outline.begin(), outline.end());
  std::vector<Tracer::Point> kept;
  for (const glm::dvec3& inwards :
       {camera.forward() * half.x - camera.right(), camera.forward() * half.x + camera.right(),
        camera.forward() * half.y - camera.up(), camera.forward() * half.y + camera.up()}) {
    kept.clear();
    for (std::size_t index = 0; index < shape.size(); ++index) {
      const Tracer::Point& from = shape[index];
      const Tracer::Point& to = shape[(index + 1) % shape.size()];
      const double start = glm::dot(from.at_m, inwards);
      const double end = glm::dot(to.at_m, inwards);
      if (start > 0) kept.push_back(from);
      if ((start > 0) == (end > 0)) continue;
      const double share = start / (start - end);
      kept.push_back(
          {glm::mix(from.at_m, to.at_m, share), glm::mix(from.colour, to.colour, static_cast<float>(share))});
    }
    shape.swap(kept);
  }
  const auto corner = [&](std::size_t index) {
    return picture::Corner{camera.project(shape[index].at_m).value_or(camera.centre), shape[index].colour};
  };
  for (std::size_t last = 2; last < shape.size(); ++last)
    fills.corners.insert(fills.corners.end(), {corner(0), corner(last - 1), corner(last)});
}

}  // namespace orrery::scene::space
