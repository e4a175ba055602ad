#include "render/picture/facets.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace orrery::picture {
namespace {

constexpr int max_arc_segments = 48;

/// A rim would drown a face that is only a few pixels across.
float rim_for(const FacetStyle& style, const glm::vec4& inside) {
  const float across_px = std::min(inside[0] + inside[2], inside[1] + inside[3]);
  return style.rim * std::clamp((across_px - 2) / 8, 0.0F, 1.0F);
}

struct Outline {
  std::array<glm::dvec2, 12> corners;
  std::uint32_t count = 0;
};

/// The part where the line's equation is positive (Sutherland and Hodgman 1974).
Outline cut_by(const Outline& outline, const glm::dvec3& line) {
  Outline kept;
  for (std::uint32_t i = 0; i < outline.count && kept.count + 2 <= kept.corners.size(); ++i) {
    const glm::dvec2& a = outline.corners[i];
    const glm::dvec2& b = outline.corners[(i + 1) % outline.count];
    const double at_a = glm::dot(line, glm::dvec3(a, 1));
    const double at_b = glm::dot(line, glm::dvec3(b, 1));
    if (at_a >= 0) kept.corners[kept.count++] = a;
    if ((at_a >= 0) != (at_b >= 0)) kept.corners[kept.count++] = glm::mix(a, b, at_a / (at_a - at_b));
  }
  return kept;
}

}  // namespace

void Facets::clear(const glm::vec2& size_px, const Band& band, float near) {
  size_ = size_px;
  rows_ = {band.first, band.first + band.count};
  near_ = near;
  filled_px_ = 0;
  vertices.clear();
  indexes.clear();
}

bool Facets::full() const {
  constexpr std::size_t most_vertices = 4'000'000;
  constexpr double most_layers = 200;
  constexpr double least_px = 1e6;
  return vertices.size() > most_vertices ||
         filled_px_ > most_layers * std::max<double>(size_.x * size_.y, least_px);
}

void Facets::close_fan(std::uint32_t corners) {
  const auto first = static_cast<std::uint32_t>(vertices.size()) - corners;
  for (std::uint32_t i = 2; i < corners; ++i) {
    for (const std::uint32_t corner : {0U, i - 1, i}) indexes.push_back(first + corner);
    const glm::vec3 a = vertices[first + i - 1].at - vertices[first].at;
    const glm::vec3 b = vertices[first + i].at - vertices[first].at;
    filled_px_ += std::abs(a.x * b.y - a.y * b.x) / 2;
  }
}

void Facets::add_quad(const std::array<glm::vec3, 4>& corners, const FacetStyle& style) {
  if (!full() && !misses(corners) && !add_small_quad(corners, style)) add_clipped_quad(corners, style);
}

/// Moves the corners out by half the edges' width. Each vec4 holds one value for each corner or edge.
bool Facets::add_small_quad(const std::array<glm::vec3, 4>& corners, const FacetStyle& style) {
  const auto next = [](const glm::vec4& v) { return glm::vec4(v[1], v[2], v[3], v[0]); };
  const auto previous = [](const glm::vec4& v) { return glm::vec4(v[3], v[0], v[1], v[2]); };
  const auto least = [](const glm::vec4& v) { return std::min({v[0], v[1], v[2], v[3]}); };
  const auto part = [&](int i) {
    return glm::vec4(corners[0][i], corners[1][i], corners[2][i], corners[3][i]);
  };
  if (least(part(2)) < near_) return false;
  const glm::vec4 nearness = 1.0F / part(2);
  const glm::vec4 x = part(0) * nearness;
  const glm::vec4 y = part(1) * nearness;
  if (least(glm::min(glm::min(x, size_.x - x), glm::min(y, size_.y - y))) < -200) return false;

  const float area = ((x[2] - x[0]) * (y[3] - y[1]) - (y[2] - y[0]) * (x[3] - x[1])) / 2;
  if (std::abs(area) < 0.004F) return true;
  const glm::vec4 dx = next(x) - x;
  const glm::vec4 dy = next(y) - y;
  const glm::vec4 scale = std::copysign(1.0F, area) * glm::inversesqrt(dx * dx + dy * dy + 1e-12F);
  const glm::vec4 normal_x = -dy * scale;
  const glm::vec4 normal_y = dx * scale;
  // The mitre of a sliver would be too long.
  const glm::vec4 sine = previous(normal_x) * normal_y - previous(normal_y) * normal_x;
  if (least(glm::abs(sine)) < 0.12F) return false;

  const glm::vec4 reach = style.overlap + style.blur / 2;
  const glm::vec4 out_x = x - (previous(reach) * normal_y - reach * previous(normal_y)) / sine;
  const glm::vec4 out_y = y - (reach * previous(normal_x) - previous(reach) * normal_x) / sine;
  glm::vec2 finish{style.fade, 0};
  for (int i = 0; i < 4; ++i) {
    const glm::vec4 inside =
        (normal_x * (out_x[i] - x) + normal_y * (out_y[i] - y) + style.overlap) / style.blur;
    if (i == 0) finish.y = rim_for(style, inside);
    vertices.push_back({{out_x[i], out_y[i], near_ * nearness[i]}, inside, style.colour, finish});
  }
  close_fan(4);
  return true;
}

/// Cuts the picture's own outline by the edges. Taken from homogeneous points, they bound just the part that
/// is ahead of the eye, so there is no near plane to cut by (Olano and Greer 1997).
void Facets::add_clipped_quad(const std::array<glm::vec3, 4>& corners, const FacetStyle& style) {
  const auto corner = [&](std::size_t i) { return glm::dvec3(corners[i % 4]); };
  const glm::dvec3 normal = glm::cross(corner(1) - corner(0), corner(3) - corner(0));
  const double volume = glm::dot(normal, corner(0));
  if (volume == 0) return;

  glm::dvec2 low(0);
  glm::dvec2 high(size_);
  if (std::ranges::all_of(corners, [&](const glm::vec3& point) { return point.z > near_; })) {
    std::swap(low, high);
    for (const glm::vec3& point : corners) {
      low = glm::min(low, glm::dvec2(point) / double{point.z} - double{style.blur});
      high = glm::max(high, glm::dvec2(point) / double{point.z} + double{style.blur});
    }
    low = glm::max(low, 0.0);
    high = glm::min(high, glm::dvec2(size_));
  }
  Outline outline{{{low, {high.x, low.y}, high, {low.x, high.y}}}, 4};
  std::array<glm::dvec3, 4> edges{};
  for (int i = 0; i < 4; ++i) {
    const glm::dvec3 line = glm::cross(corner(i), corner(i + 1));
    edges[i] = line / std::copysign(std::max(glm::length(glm::dvec2(line)), std::abs(line.z) * 1e-6), volume);
    edges[i].z += style.overlap[i];
    edges[i] /= style.blur;
    outline = cut_by(outline, edges[i] + glm::dvec3(0, 0, 0.5));
  }
  if (outline.count < 3) return;

  glm::vec2 finish{style.fade, 0};
  for (std::uint32_t i = 0; i < outline.count; ++i) {
    const glm::dvec3 at(outline.corners[i], 1);
    const glm::vec4 inside(glm::dot(edges[0], at), glm::dot(edges[1], at), glm::dot(edges[2], at),
                           glm::dot(edges[3], at));
    if (i == 0) finish.y = rim_for(style, inside);
    // Seen edge on, the plane's depth runs wild within the half pixel that was added.
    const double nearest = std::min({corners[0].z, corners[1].z, corners[2].z, corners[3].z});
    const double depth =
        std::clamp(glm::dot(normal, at) / volume * near_, 0.0, near_ / std::max<double>(nearest, near_));
    vertices.push_back({{at.x, at.y, depth}, inside, style.colour, finish});
  }
  close_fan(outline.count);
}

bool Facets::add_speck(const Speck& speck) {
  if (std::min(speck.foot.z, speck.head.z) < near_) return false;
  const glm::vec2 foot = glm::vec2(speck.foot) / speck.foot.z;
  const glm::vec2 along = glm::vec2(speck.head) / speck.head.z - foot;
  const float length = glm::length(along) + 1e-6F;
  if (length > Speck::longest_px) return false;
  const glm::vec2 axis = along / length;
  const glm::vec2 extent = glm::abs(along) + glm::abs(glm::vec2(axis.y, axis.x)) * speck.width_px;
  indexes.push_back(static_cast<std::uint32_t>(vertices.size()));
  vertices.push_back({{foot + along / 2.0F, 0},
                      {axis, length / 2, speck.width_px / 2},
                      {speck.roof_colour, speck.wall_light},
                      {speck.roof_share * length, std::max(extent.x, extent.y) + 1}});
  return true;
}

void Facets::add_arc(const std::array<glm::vec3, 3>& points, const Arc& arc, float pixel_ratio,
                     int most_segments) {
  if (full() || misses(points)) return;
  int segments = std::min(most_segments, max_arc_segments);
  if (std::ranges::all_of(points, [&](const glm::vec3& point) { return point.z > near_; })) {
    // A parabola strays from its chords by a quarter of this over the square of their number.
    const auto flat = [&](int i) { return glm::vec2(points[i]) / points[i].z; };
    const float bend_px = glm::length(flat(0) - 2.0F * flat(1) + flat(2));
    segments = static_cast<int>(
        std::clamp(std::sqrt(bend_px) * std::max(segments, 20) / 32, 3.0F, static_cast<float>(segments)));
  }

  std::array<glm::vec3, max_arc_segments + 2> run{};
  std::size_t count = 0;
  glm::vec3 last = points[0];
  for (int i = 0; i <= segments; ++i) {
    const float t = static_cast<float>(i) / segments;
    const glm::vec3 point = glm::mix(glm::mix(points[0], points[1], t), glm::mix(points[1], points[2], t), t);
    if ((point.z > near_) != (last.z > near_)) {
      const glm::vec3 crossing = glm::mix(last, point, (near_ - last.z) / (point.z - last.z));
      run[count++] = {glm::vec2(crossing) / near_, 1};
    }
    if (point.z > near_) run[count++] = glm::vec3(point.x, point.y, near_) / point.z;
    if (point.z <= near_ || i == segments)
      add_ribbon(std::span(run).first(std::exchange(count, 0)), arc, pixel_ratio);
    last = point;
  }
}

void Facets::add_ribbon(std::span<const glm::vec3> points, const Arc& arc, float pixel_ratio) {
  if (points.size() < 2) return;
  constexpr float dash_period = 9;
  constexpr float lift = 1.002F;  // Towards the eye, and so clear of the roof that it starts from.
  const float half_px = std::max(arc.width * pixel_ratio, 1.0F) / 2;
  const glm::vec4 colour = arc.colour * glm::vec4(1, 1, 1, std::min(arc.width * pixel_ratio, 1.0F));
  const glm::vec2 finish{arc.dashed ? dash_period * pixel_ratio : 0, 0};
  const auto shows = [&](std::size_t end) {
    if (end == 0 || end == points.size()) return false;
    const glm::vec2 low = glm::vec2(glm::min(points[end - 1], points[end])) - half_px - 1.0F;
    const glm::vec2 high = glm::vec2(glm::max(points[end - 1], points[end])) + half_px + 1.0F;
    return high.x > 0 && low.x < size_.x && high.y > rows_[0] && low.y < rows_[1];
  };
  float along_px = 0;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const glm::vec2 at(points[i]);
    const glm::vec2 before(points[i > 0 ? i - 1 : 0]);
    along_px += glm::distance(before, at);
    const bool ends_segment = shows(i);
    if (!ends_segment && !shows(i + 1)) continue;
    const glm::vec2 heading = glm::vec2(points[std::min(i + 1, points.size() - 1)]) - before;
    const glm::vec2 out =
        glm::vec2(-heading.y, heading.x) * ((half_px + 0.5F) / (glm::length(heading) + 1e-6F));
    const float dashes = arc.dashed ? along_px / finish.x : 0;
    const float depth = arc.over_towers ? 1 : std::min(points[i].z * lift, 1.0F);
    vertices.push_back({{at + out, depth}, {dashes, -0.5F, 0, 2 * half_px + 0.5F}, colour, finish});
    vertices.push_back({{at - out, depth}, {dashes, 2 * half_px + 0.5F, 0, -0.5F}, colour, finish});
    if (!ends_segment) continue;
    const auto first = static_cast<std::uint32_t>(vertices.size()) - 4;
    for (const std::uint32_t corner : {0, 1, 2, 2, 1, 3}) indexes.push_back(first + corner);
    filled_px_ += std::min(glm::distance(before, at), size_.y) * (2 * half_px + 1);
  }
}

}  // namespace orrery::picture
