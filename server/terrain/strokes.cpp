#include "server/terrain/strokes.hpp"

#include <algorithm>
#include <cmath>

#include "render/picture/terrain.hpp"

namespace orrery::terrain {
namespace {

constexpr int stroked_texels = picture::Patch::texels;

struct Pen {
  double half_width = 1;  ///< In texels.
  double strength = 1;

  void draw(const glm::dvec2& from, const glm::dvec2& to, std::vector<float>& cover) const {
    const glm::dvec2 low = glm::max(glm::ceil(glm::min(from, to) - half_width - 0.5), 0.0);
    const glm::dvec2 high = glm::min(glm::max(from, to) + half_width + 0.5, 1.0 * stroked_texels);
    if (low.x > high.x || low.y > high.y) return;
    cover.resize(std::size_t{stroked_texels + 1} * (stroked_texels + 1));
    const glm::dvec2 along = to - from;
    const double over_square = 1 / std::max(glm::dot(along, along), 1e-12);
    for (auto y = static_cast<int>(low.y); y <= high.y; ++y) {
      for (auto x = static_cast<int>(low.x); x <= high.x; ++x) {
        const glm::dvec2 point = glm::dvec2(x, y) - from;
        const double apart =
            glm::length(point - along * std::clamp(glm::dot(point, along) * over_square, 0.0, 1.0));
        float& here = cover[y * (stroked_texels + 1) + x];
        here = std::max(here, static_cast<float>(std::min(half_width + 0.5 - apart, 1.0) * strength));
      }
    }
  }
};

}  // namespace

std::vector<float> strokes_on(const PatchId& id, double texel_m, double radius_m, const MapLines& lines) {
  constexpr double widest_m = 2000;
  const glm::dvec3 middle = id.point({0.5, 0.5}).up();
  std::vector<float> cover;
  for (const MapLines::Run& run :
       lines.near(middle, static_cast<float>((stroked_texels * texel_m + widest_m) / radius_m))) {
    if (glm::dot(glm::dvec3(run.middle), FacePoint{id.face, {0.5, 0.5}}.up()) < 0.4) continue;
    const double width = run.width_m / texel_m;
    const Pen pen =
        width > 0 ? Pen{std::max(width / 2, 0.55), std::min(std::sqrt(width) * 1.5 - 0.25, 1.0)} : Pen{0.7};
    if (pen.strength <= 0) continue;
    const auto point = [&](int index) {
      index = std::clamp(index, run.first - (run.begins ? 0 : 1), run.last + (run.ends ? 0 : 1));
      return id.share_of(FacePoint::on(id.face, lines.points()[index])) * (1.0 * stroked_texels);
    };
    for (int index = run.first; index < run.last; ++index) {
      const glm::dvec2 from = point(index);
      const glm::dvec2 to = point(index + 1);
      const double length = glm::distance(from, to);
      if (width == 0 || length < 4) {
        pen.draw(from, to, cover);
        continue;
      }
      // A Hermite curve whose tangents are no longer than its chord, so that it cannot loop.
      const auto tangent = [&](const glm::dvec2& span) {
        return span * (length / std::max(glm::length(span), length));
      };
      const glm::dvec2 out = tangent(to - point(index - 1)) - (to - from);
      const glm::dvec2 in = tangent(point(index + 2) - from) - (to - from);
      constexpr int pieces = 8;
      glm::dvec2 last = from;
      for (int piece = 1; piece <= pieces; ++piece) {
        const double t = 1.0 * piece / pieces;
        const glm::dvec2 next = glm::mix(from, to, t) + (out * (1 - t) - in * t) * (t * (1 - t));
        pen.draw(last, next, cover);
        last = next;
      }
    }
  }
  return cover;
}

}  // namespace orrery::terrain
