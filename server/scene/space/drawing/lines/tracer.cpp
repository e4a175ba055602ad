#include "server/scene/space/drawing/lines/tracer.hpp"

#include <algorithm>

namespace orrery::scene::space {

std::pair<double, double> Tracer::span_in_picture(const Point& from, const Point& to) const {
  const picture::Camera& camera = canvas_.camera();
  if (camera.curved()) return {0, 1};
  const glm::dvec2 half = (camera.centre + 4.0) / camera.focal;
  double first = 0;
  double last = 1;
  for (const glm::dvec3& inwards :
       {camera.forward() * half.x - camera.right(), camera.forward() * half.x + camera.right(),
        camera.forward() * half.y - camera.up(), camera.forward() * half.y + camera.up()}) {
    const double start = glm::dot(from.at_m, inwards);
    const double end = glm::dot(to.at_m, inwards);
    if (start <= 0 && end <= 0) return {0, 0};
    if (start < 0) first = std::max(first, start / (start - end));
    if (end < 0) last = std::min(last, start / (start - end));
  }
  return {first, last};
}

// NOLINTNEXTLINE(misc-no-recursion): `depth` bounds it
void Tracer::bend(const Point& from, const Point& to, int depth) {
  const double chord = glm::distance(from.at_m, to.at_m);
  const Point middle{glm::normalize(from.at_m + to.at_m), (from.colour + to.colour) / 2.0F};
  if (chord == 0 || chord >= 2 || !canvas_.may_show(middle.at_m, chord)) return;
  const picture::Camera& camera = canvas_.camera();
  const auto start = camera.project(from.at_m);
  const auto half = camera.project(middle.at_m);
  const auto end = camera.project(to.at_m);
  if (chord < 0.3 && start && half && end && glm::distance(*half, (*start + *end) / 2.0) < 0.25) {
    lines_.segments.push_back({*start, *end, from.colour, to.colour, width_});
  } else if (depth > 0 && (start || half || end)) {
    // At a panorama's edge this ends with a piece too short to miss.
    bend(from, middle, depth - 1);
    bend(middle, to, depth - 1);
  }
}

void Tracer::line(const Point& from, const Point& to) {
  const picture::Camera& camera = canvas_.camera();
  double first = 0;
  double last = 0;
  std::tie(first, last) = span_in_picture(from, to);
  if (first >= last) return;

  cuts_ = {first, last};
  if (occluded_) {
    for (const Solid* solid : canvas_.occluders) solid->view.add_crossings(from.at_m, to.at_m, cuts_);
    std::erase_if(cuts_, [&](double cut) { return cut < first || cut > last; });
    std::ranges::sort(cuts_);
  }
  const auto point_m = [&](double share) { return glm::mix(from.at_m, to.at_m, share); };
  const auto colour = [&](double share) {
    return glm::mix(from.colour, to.colour, static_cast<float>(share));
  };
  for (std::size_t cut = 1; cut < cuts_.size(); ++cut) {
    const glm::dvec3 middle_m = point_m((cuts_[cut - 1] + cuts_[cut]) / 2);
    if (occluded_ && canvas_.hides(middle_m)) continue;
    if (camera.curved()) {
      bend({glm::normalize(point_m(cuts_[cut - 1])), colour(cuts_[cut - 1])},
           {glm::normalize(point_m(cuts_[cut])), colour(cuts_[cut])}, 13);
      continue;
    }
    const auto start = camera.project(point_m(cuts_[cut - 1]));
    const auto end = camera.project(point_m(cuts_[cut]));
    if (start && end)
      lines_.segments.push_back({*start, *end, colour(cuts_[cut - 1]), colour(cuts_[cut]), width_});
  }
}

void Tracer::curve(const Curve& curve, double from, double to, int pieces) {
  double last = from;
  Point start = curve(from);
  for (int piece = 1; piece <= pieces; ++piece) {
    const double next = glm::mix(from, to, static_cast<double>(piece) / pieces);
    const Point end = curve(next);
    refine(curve, last, start, next, end, 24);
    last = next;
    start = end;
  }
}

// NOLINTNEXTLINE(misc-no-recursion): `depth` bounds it
void Tracer::refine(const Curve& curve, double from, const Point& start, double to, const Point& end,
                    int depth) {
  const double halfway = (from + to) / 2;
  const Point middle = curve(halfway);
  const glm::dvec3 chord_m = end.at_m - start.at_m;
  const double length_m = glm::length(chord_m);
  if (length_m == 0 || !canvas_.may_show(middle.at_m, 0.7 * length_m)) return;

  const double bulge_m = glm::length(glm::cross(middle.at_m - start.at_m, chord_m / length_m));
  const double nearest = std::clamp(-glm::dot(start.at_m, chord_m) / (length_m * length_m), 0.0, 1.0);
  const double distance_m = glm::length(start.at_m + chord_m * nearest);
  if (depth == 0 || bulge_m * canvas_.camera().focal <= 0.25 * distance_m) {
    line(start, end);
    return;
  }
  refine(curve, from, start, halfway, middle, depth - 1);
  refine(curve, halfway, middle, to, end, depth - 1);
}

}  // namespace orrery::scene::space
