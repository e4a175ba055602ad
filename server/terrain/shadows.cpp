#include "server/terrain/shadows.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <optional>

#include "server/terrain/probe.hpp"

namespace orrery::terrain {
namespace {

/// The highest thing between a point and the Sun. Heights here are square to the sunlight, so that a shadow's
/// top is level, and the curve of the ground casts its own.
struct Blocker {
  float top_m = -1e7;
  float distance_m = 0;
};

Blocker between(const Blocker& from, const Blocker& to, float share) {
  return {from.top_m + (to.top_m - from.top_m) * share,
          from.distance_m + (to.distance_m - from.distance_m) * share};
}

/// Carries blockers across the plot from its two sunward edges, where they are found by marching.
class ShadowCaster {
 public:
  static constexpr int last = Plot::texels;

  ShadowCaster(const Plot& plot, const Land& land, const Plots& others, const Outlook& outlook)
      : plot_(plot), land_(land), others_(others), outlook_(outlook) {
    const glm::dvec3 up = plot.id.point({0.5, 0.5}).up();
    sun_sine_ = glm::dot(up, outlook.to_sun);
    above_ = glm::normalize(up - outlook.to_sun * sun_sine_);
    rise_ = static_cast<float>(glm::dot(up, above_));
    sunward_ = glm::normalize(outlook.to_sun - up * sun_sine_);
    const glm::dvec3 ahead = glm::normalize(up + sunward_ * (plot.texel_m / land.radii_m().x));
    const glm::dvec2 way = (plot.id.share_of(FacePoint::on(plot.id.face, ahead)) - 0.5) * (1.0 * last);
    transposed_ = std::abs(way.x) > std::abs(way.y);
    flipped_ = {way.x > 0, way.y > 0};
    drift_ = static_cast<float>(std::abs(transposed_ ? way.y / way.x : way.x / way.y));
    row_m_ = static_cast<float>(plot.texel_m / std::max(std::abs(way.x), std::abs(way.y)));
  }

  std::vector<std::uint8_t> cast() {
    for (std::size_t index = 0; index < smooth_m_.size(); ++index) {
      const glm::vec4& vertex = plot_.vertices[index];
      smooth_m_[index] = glm::dot(glm::vec3(vertex), glm::vec3(above_)) - vertex.w * rise_;
    }
    const Edge front = blockers_along([](int index) { return glm::ivec2(index, 0); });
    const Edge side = blockers_along([](int index) { return glm::ivec2(0, index); });
    std::vector<std::uint8_t> sunlit(std::size_t{last + 1} * (last + 1));
    const auto sun_width = static_cast<float>(2 * outlook_.sun_radius_rad);
    // A coarse texel stands for ground that is rougher than it knows.
    const float blur_m = plot_.texel_m * std::clamp(static_cast<float>(sun_sine_), 0.02F, 0.15F);
    Edge before{};
    Edge now{};
    for (int row = 0; row <= last; ++row) {
      for (int column = 0; column <= last; ++column) {
        Blocker blocker = row == 0      ? front[column]
                          : column == 0 ? side[row]
                                        : between(before[column], before[column - 1], drift_);
        if (row > 0 && column > 0) blocker.distance_m += row_m_;
        const glm::ivec2 at = texel_at({column, row});
        const float here_m = smooth_level_m(at) + plot_.height_m(at.x, at.y) * rise_;
        const float clear = (here_m - blocker.top_m + blur_m / 2) / (blocker.distance_m * sun_width + blur_m);
        sunlit[at.y * (last + 1) + at.x] = static_cast<std::uint8_t>(255 * ramp(clear, -0.5F, 0.5F));
        now[column] = here_m > blocker.top_m ? Blocker{here_m, 0} : blocker;
      }
      std::swap(before, now);
    }
    return sunlit;
  }

 private:
  using Edge = std::array<Blocker, last + 1>;

  /// Row 0 and column 0 are the sunward edges, and light goes mostly from row to row.
  glm::ivec2 texel_at(glm::ivec2 swept) const {
    if (transposed_) swept = {swept.y, swept.x};
    return {flipped_.x ? last - swept.x : swept.x, flipped_.y ? last - swept.y : swept.y};
  }

  glm::dvec3 up_of(const glm::ivec2& texel) const {
    return plot_.id.point(glm::dvec2(texel) * (1.0 / last)).up();
  }

  float level_of(const glm::dvec3& up, double height_m) const {
    return static_cast<float>(glm::dot(land_.point_m(up, height_m) - plot_.origin_m, above_));
  }

  /// That of the ellipsoid, between the vertices.
  float smooth_level_m(const glm::ivec2& texel) const {
    constexpr int cell = Plot::texels / Plot::cells;
    const int x = std::min(texel.x / cell, Plot::cells - 1);
    const int y = std::min(texel.y / cell, Plot::cells - 1);
    const float* corner = &smooth_m_[y * (Plot::cells + 1) + x];
    const float across = static_cast<float>(texel.x - x * cell) / cell;
    return glm::mix(glm::mix(corner[0], corner[1], across),
                    glm::mix(corner[Plot::cells + 1], corner[Plot::cells + 2], across),
                    static_cast<float>(texel.y - y * cell) / cell);
  }

  /// With a texel of about a sixteenth of the distance, and no coarser than a quarter.
  double ground_m(const glm::dvec3& up, double distance_m) {
    const FacePoint point = FacePoint::on(FacePoint::face_of(up), up);
    const int coarser =
        static_cast<int>(std::bit_width(static_cast<std::uint64_t>(distance_m / plot_.texel_m / 32)));
    const int finest = std::max(plot_.id.level - coarser, 0);
    for (int level = finest; level >= std::max(finest - 2, 0); --level) {
      const PatchId id = PatchId::holding(point, level);
      const auto other = others_.find(id.packed());
      if (other == others_.end() || !other->second) continue;
      // Coarser ground is unsure by a part of its texel, and must not shade what lies just beside it.
      return other->second->height_m(id.share_of(point)) -
             (level < finest ? 0.1 * other->second->texel_m : 0);
    }
    const Haste haste;
    if (!probe_) probe_.emplace(land_);
    return probe_->height_m(up, texel_m(land_, finest));
  }

  Blocker march(const glm::ivec2& swept, double from_m, double to_m) {
    const double radius_m = land_.radii_m().x;
    const glm::dvec3 start = up_of(texel_at(swept));
    const double rise_m = land_.terrain().highest_m - plot_.lowest_m;
    const double sine = glm::dot(start, outlook_.to_sun);
    // Where even the highest ground would be under the sunlight.
    to_m = std::min(to_m, radius_m * (std::sqrt(sine * sine + 2 * std::max(rise_m, 0.0) / radius_m) - sine));
    Blocker highest;
    double distance_m = from_m;
    while (distance_m <= std::max(to_m, from_m)) {
      const glm::dvec3 up = glm::normalize(start + sunward_ * (distance_m / radius_m));
      const float top_m = level_of(up, ground_m(up, distance_m));
      if (top_m > highest.top_m) highest = {top_m, static_cast<float>(distance_m)};
      distance_m += std::max<double>(row_m_, 0.22 * distance_m);
    }
    return highest;
  }

  /// What is far varies slowly along an edge, and is marched to from fewer texels.
  template <typename Swept>
  Edge blockers_along(const Swept& swept) {
    const std::array<std::pair<int, double>, 3> reaches{{{2, 8.0 * row_m_}, {8, 60.0 * row_m_}, {32, 1e9}}};
    Edge edge{};
    double from_m = row_m_;
    for (const auto& [apart, to_m] : reaches) {
      Blocker before = march(swept(0), from_m, to_m);
      for (int start = 0; start < last; start += apart) {
        const Blocker next = march(swept(start + apart), from_m, to_m);
        for (int index = 0; index <= apart; ++index) {
          const Blocker one = between(before, next, static_cast<float>(index) / static_cast<float>(apart));
          if (one.top_m > edge[start + index].top_m) edge[start + index] = one;
        }
        before = next;
      }
      from_m = to_m;
    }
    return edge;
  }

  const Plot& plot_;
  const Land& land_;
  const Plots& others_;
  const Outlook& outlook_;
  std::optional<Probe> probe_;
  std::array<float, std::size_t{Plot::cells + 1} * (Plot::cells + 1)> smooth_m_{};
  float rise_ = 1;  ///< Of the level, for a metre of height.
  double sun_sine_ = 0;
  glm::dvec3 above_{0};
  glm::dvec3 sunward_{0};
  bool transposed_ = false;
  glm::bvec2 flipped_{false};
  float drift_ = 0;  ///< Columns for each row.
  float row_m_ = 0;
};

}  // namespace

std::vector<std::uint8_t> sunlight_on(const Plot& plot, const Land& land, const Plots& others,
                                      const Outlook& outlook) {
  constexpr int coarsest_level = 3;
  constexpr double highest_sine = 0.5;
  const double sine = glm::dot(glm::normalize(plot.origin_m), outlook.to_sun);
  const double spread = plot.texel_m * Plot::texels / land.radii_m().x;
  // Slopes that are seen from so far are too gentle to cast anything under a higher Sun.
  const double casting_sine = std::min(highest_sine, 0.15 + 600 / plot.texel_m);
  if (plot.id.level < coarsest_level || sine - spread > casting_sine || sine + spread < -0.13) return {};
  return ShadowCaster(plot, land, others, outlook).cast();
}

}  // namespace orrery::terrain
