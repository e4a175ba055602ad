#include "server/terrain/selection.hpp"

#include <algorithm>
#include <cmath>
#include <thread>

#include "server/logging/log.hpp"
#include "server/terrain/patch.hpp"
#include "server/terrain/shadows.hpp"
#include "server/terrain/together.hpp"

namespace orrery::terrain {
namespace {

constexpr double finest_texel_m = 0.012;
/// A still makes do with what has come by then.
constexpr std::chrono::seconds longest_wait_for_service{8};

using Finder = std::function<std::shared_ptr<const Plot>(const PatchId&)>;

/// Goes down the six quadtrees, as far as the view calls for and there are patches.
class Descent {
 public:
  Descent(const Land& land, const Outlook& outlook, bool still, Finder find)
      : land_(land), outlook_(outlook), still_(still), find_(std::move(find)), list{.eye_m = outlook.eye_m} {
    const auto [up, height_m] = land.place_of(outlook.eye_m);
    below_ = FacePoint::on(FacePoint::face_of(up), up);
    up_ = up;
    height_m_ = height_m;
    // Where the body is the unit sphere, as its lowest ground would have it.
    over_floor_ = 1.0 / (land.radii_m() + land.terrain().lowest_m);
    eye_radii_ = std::max(glm::length(outlook.eye_m * over_floor_), 1.0);
    for (int face = 0; face < 6; ++face) {
      const PatchId root{face};
      if (std::acos(glm::dot(up, root.point({0.5, 0.5}).up())) < 1.15 + std::acos(1 / eye_radii_) &&
          !cover(root))
        has_holes = true;
    }
    std::ranges::sort(shown_, {}, [](const auto& one) { return one.first; });
    for (auto& [distance_m, patch] : shown_) list.patches.push_back(std::move(patch));
  }

 private:
  bool is_seen(const Plot& plot, const Plot::Quarter& quarter) const {
    const glm::dvec3 middle_m = plot.origin_m + glm::dvec3(quarter.middle_m);
    for (const glm::dvec3& side : outlook_.sides) {
      if (glm::dot(middle_m - outlook_.eye_m, side) < -quarter.reach_m) return false;
    }
    if (const double distance_m = glm::distance(middle_m, outlook_.eye_m);
        outlook_.reach_rad > 0 && distance_m > quarter.reach_m &&
        std::acos(glm::dot(middle_m - outlook_.eye_m, outlook_.ahead) / distance_m) >
            outlook_.reach_rad + std::asin(quarter.reach_m / distance_m))
      return false;
    const double radius_m = land_.radii_m().x;
    const double apart_rad =
        2 * std::asin(std::min(glm::distance(glm::normalize(middle_m * over_floor_),
                                             glm::normalize(outlook_.eye_m * over_floor_)) /
                                   2,
                               1.0));
    const double peak = 1 + std::max(quarter.highest_m - land_.terrain().lowest_m, 0.0) / radius_m;
    return apart_rad < std::acos(1 / eye_radii_) + std::acos(1 / peak) + 1.1 * quarter.reach_m / radius_m;
  }

  /// A curved picture still joins vertices by straight lines, so its cells must span small angles.
  bool would_bend(const Plot& plot, int step, double distance_m) const {
    const double cell_m = 1.0 * plot.texel_m * step * Plot::texels / Plot::cells;
    return outlook_.reach_rad > 0 && cell_m > widest_cell_rad_ * distance_m;
  }

  /// False if it has no patch yet.
  // NOLINTNEXTLINE(misc-no-recursion): the levels bound it
  bool cover(const PatchId& id) {
    const std::shared_ptr<const Plot> plot = find_(id);
    if (!plot || plot->good_until < now_) lacking.push_back(id);
    if (!plot) return false;
    int quarters = 0;
    double nearest_m = 1e300;
    for (int index = 0; index < 4; ++index) {
      const Plot::Quarter& quarter = plot->quarters[index];
      if (!is_seen(*plot, quarter)) continue;
      const glm::dvec3 middle_m = plot->origin_m + glm::dvec3(quarter.middle_m);
      const glm::dvec3 to_eye_m = outlook_.eye_m - middle_m;
      const double distance_m = std::max(glm::length(to_eye_m) - 0.5 * quarter.reach_m, 0.1);
      // Ground that is seen aslant fills fewer pixels, so it gets fewer texels.
      const double facing =
          std::abs(glm::dot(glm::normalize(to_eye_m), glm::normalize(middle_m))) + 0.4 * quarter.slope;
      const double texel_px =
          plot->texel_m / (distance_m * outlook_.pixel_rad) * std::sqrt(std::clamp(facing, 0.09, 1.0));
      if ((texel_px > outlook_.texel_px || would_bend(*plot, 1, distance_m)) &&
          plot->texel_m > 2 * finest_texel_m && id.level < PatchId::deepest_level) {
        if (cover(id.quarter(index))) continue;
        coarsest_wanting_m = std::max<double>(coarsest_wanting_m, plot->texel_m);
      }
      quarters |= 1 << index;
      nearest_m = std::min(nearest_m, distance_m);
    }
    if (quarters != 0) show(plot, quarters, nearest_m);
    return true;
  }

  void show(const std::shared_ptr<const Plot>& plot, int quarters, double distance_m) {
    const double allowed_m = distance_m * outlook_.pixel_rad * (still_ ? 0.4 : 2);
    int step = plot->error_m[1] < allowed_m ? 4 : plot->error_m[0] < allowed_m || !still_ ? 2 : 1;
    while (step > 1 && would_bend(*plot, step, distance_m)) step /= 2;
    shown_.emplace_back(distance_m, picture::ShownPatch{plot, quarters, step});

    // A patch that is too coarse may lie above the true ground, and the camera on that.
    const glm::dvec2 share = plot->id.share_of(below_);
    if (below_.face != plot->id.face || std::min(share.x, share.y) < 0 || std::max(share.x, share.y) >= 1)
      return;
    if ((quarters >> ((share.x < 0.5 ? 0 : 1) + (share.y < 0.5 ? 0 : 2)) & 1) == 0) return;
    const int texels = step * Plot::texels / Plot::cells;
    const glm::ivec2 corner = glm::ivec2(share * (1.0 * Plot::texels)) / texels * texels;
    double ground_m = -1e9;
    for (int index = 0; index < 4; ++index)
      ground_m = std::max<double>(
          ground_m, plot->height_m(corner.x + index % 2 * texels, corner.y + index / 2 * texels));
    list.eye_m += up_ * std::max(ground_m + 0.5 - height_m_, 0.0);
  }

  const Land& land_;
  const Outlook& outlook_;
  bool still_;
  Finder find_;
  Clock::time_point now_ = still_ ? Clock::time_point::min() : Clock::now();
  /// In motion a chord may stray by about a pixel.
  double widest_cell_rad_ = still_ ? 0.07 : std::clamp(std::sqrt(8 * outlook_.pixel_rad), 0.14, 0.3);
  FacePoint below_;
  glm::dvec3 up_{0};
  double height_m_ = 0;
  glm::dvec3 over_floor_{0};
  double eye_radii_ = 1;
  std::vector<std::pair<double, picture::ShownPatch>> shown_;

 public:
  picture::PatchList list;
  std::vector<PatchId> lacking;
  bool has_holes = false;
  double coarsest_wanting_m = 0;  ///< The largest texel that is shown for lack of a finer one.
};

std::shared_ptr<const Plot> kept_plot(const Land& land, const Looks& looks, const PatchId& id) {
  return std::static_pointer_cast<const Plot>(
      patch_store().find({land.owner_of_patches(looks), id.packed()}));
}

std::shared_ptr<const Plot> made_plot(const Land& land, const Looks& looks, const PatchId& id) {
  return std::static_pointer_cast<const Plot>(patch_store().get({land.owner_of_patches(looks), id.packed()},
                                                                [&] { return make_plot(land, looks, id); }));
}

bool is_remote(const Land& land) {
  const auto is = [](const auto& source) { return source && source->is_remote(); };
  return is(land.terrain().own_colour) || is(land.terrain().own_heights);
}

/// More when most of them will be waiting for a service.
unsigned making_threads(const Land& land) {
  return std::max(std::min(std::thread::hardware_concurrency(), 4U), is_remote(land) ? 8U : 1U);
}

/// A load must not throw.
std::function<void()> guarded(std::function<void()> load) {
  return [load = std::move(load)] {
    try {
      load();
    } catch (const std::exception& error) {
      logging::log(logging::Level::error, "terrain not made", {{"reason", error.what()}});
    }
  };
}

}  // namespace

Selection select_at_hand(const Land& land, const Outlook& outlook, double stand_in_m) {
  constexpr std::size_t most_at_once = 24;
  Outlook affordable = outlook;
  if (patch_store().is_crowded()) affordable.texel_px *= 2;
  std::vector<PatchId> outdated;
  Descent descent(land, affordable, false, [&](const PatchId& id) {
    std::shared_ptr<const Plot> plot = kept_plot(land, outlook.looks, id);
    // When the month changes or the borders are switched, the old patches serve until the new are made.
    for (int other = 0; !plot && other < Looks::count; ++other) {
      plot = kept_plot(land, {other / 2, other % 2 == 1}, id);
      if (plot) outdated.push_back(id);
    }
    return plot;
  });
  std::vector<PatchId> due = std::move(descent.lacking);
  std::ranges::stable_sort(due, {}, &PatchId::level);
  due.insert(due.end(), outdated.begin(), outdated.end());
  if (due.size() > most_at_once) due.resize(most_at_once);
  if (descent.has_holes || descent.coarsest_wanting_m > stand_in_m) descent.list.patches.clear();
  descent.list.ready = true;

  Selection selection{std::make_shared<const picture::PatchList>(std::move(descent.list))};
  if (due.empty()) return selection;
  selection.load =
      guarded([land = land.shared_from_this(), looks = outlook.looks, due, asked_at = Clock::now()] {
        together(due.size(), is_remote(*land) ? making_threads(*land) : 1, [&](std::size_t index) {
          // By now the view has moved on, and a later frame has asked for what it needs.
          if (index > 0 && Clock::now() > asked_at + std::chrono::milliseconds(250)) return;
          made_plot(*land, looks, due[index]);
        });
      });
  return selection;
}

Selection select_all(const Land& land, const Outlook& outlook) {
  const auto list = std::make_shared<picture::PatchList>();
  const auto fill = guarded([land = land.shared_from_this(), outlook, weak = std::weak_ptr(list)] {
    Plots plots;
    const auto find = [&](const PatchId& id) {
      std::shared_ptr<const Plot>& plot = plots[id.packed()];
      if (plot) return plot;
      plot = kept_plot(*land, outlook.looks, id);
      if (plot && plot->good_until < Clock::now()) plot = nullptr;
      return plot;
    };
    const auto make = [&, until = Clock::now() + longest_wait_for_service](const PatchId& id) {
      std::optional<Haste> haste;
      if (Clock::now() > until) haste.emplace();
      return made_plot(*land, outlook.looks, id);
    };
    // Each round goes one level deeper. It ends early if the picture is no longer wanted.
    while (!weak.expired()) {
      Descent descent(*land, outlook, true, find);
      std::vector<std::shared_ptr<const Plot>> made(descent.lacking.size());
      together(made.size(), making_threads(*land),
               [&](std::size_t index) { made[index] = make(descent.lacking[index]); });
      for (const auto& plot : made) plots[plot->id.packed()] = plot;
      if (!made.empty()) continue;
      std::vector<picture::ShownPatch>& shown = descent.list.patches;
      together(shown.size(), making_threads(*land), [&](std::size_t index) {
        shown[index].sunlit =
            sunlight_on(static_cast<const Plot&>(*shown[index].patch), *land, plots, outlook);
      });
      if (const auto wanted = weak.lock()) *wanted = std::move(descent.list);
      return;
    }
  });
  return {list, [fill, weak = std::weak_ptr(list), once = std::make_shared<std::once_flag>()] {
            std::call_once(*once, [&] {
              fill();
              if (const auto wanted = weak.lock()) wanted->ready = true;
            });
          }};
}

}  // namespace orrery::terrain
