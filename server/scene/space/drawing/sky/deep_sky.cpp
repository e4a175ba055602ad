#include "server/scene/space/drawing/sky/deep_sky.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include <fmt/format.h>

#include "server/astro/units.hpp"
#include "server/scene/common/starlight.hpp"
#include "server/scene/common/turning.hpp"
#include "server/scene/space/drawing/sky/deep_sky_names.hpp"
#include "server/sky/deep_sky.hpp"

namespace orrery::scene::space {
namespace {

using assets::DeepType;

constexpr auto likeness_files =
    std::to_array<std::string_view>({"glow", "haze", "spiral", "barred", "irregular", "globular", "open",
                                     "nebula", "reflection", "planetary", "remnant", "black-hole"});
/// From a likeness's middle to its side, in the object's radii.
constexpr double likeness_reach = 1.5;

constexpr int likeness_called(std::string_view file) {
  return static_cast<int>(std::ranges::find(likeness_files, file) - likeness_files.begin());
}

struct DeepLook {
  int likeness = -1;
  glm::vec3 colour{1};   ///< As a point.
  float usual_mag = 99;  ///< For one whose own is not known.
};

constexpr glm::vec3 old_starlight{1, 0.9F, 0.76F};
constexpr glm::vec3 young_starlight{0.8F, 0.87F, 1};

/// In the order of DeepType.
constexpr auto deep_looks = std::to_array<DeepLook>({
    {likeness_called("spiral"), {0.9F, 0.92F, 1}, 15},
    {likeness_called("barred"), {0.9F, 0.92F, 1}, 15},
    {likeness_called("glow"), old_starlight, 15},
    {likeness_called("glow"), old_starlight, 15},
    {likeness_called("irregular"), young_starlight, 15},
    {likeness_called("haze"), {0.9F, 0.92F, 1}, 14},
    {likeness_called("glow"), {1, 0.95F, 0.9F}, 15},
    {},
    {likeness_called("globular"), {1, 0.84F, 0.6F}, 12},
    {likeness_called("open"), young_starlight, 11},
    {likeness_called("nebula"), {1, 0.7F, 0.72F}, 10.5F},
    {likeness_called("reflection"), young_starlight, 10.5F},
    {likeness_called("planetary"), {0.7F, 1, 0.95F}, 13},
    {likeness_called("remnant"), {1, 0.8F, 0.75F}, 11},
    {},
    {likeness_called("black-hole")},
    {},
    {},
});

const DeepLook& look_of(const assets::DeepObject& object) {
  return deep_looks.at(static_cast<std::size_t>(object.type));
}

/// The star catalogue has the stars of a near cluster, and they are all that there is to see.
bool is_drawn_by_its_stars(const assets::DeepObject& object) {
  return object.type == DeepType::open && !object.designations.starts_with("M 24|") &&
         (object.magnitude.value_or(99) < 3 || object.major_rad > 55.0 / 60 * astro::degree);
}

double drawn_radius_m(const assets::DeepObject& object) {
  if (object.major_rad > 0) return object.radius_m();
  return object.type == DeepType::dwarf ? 400 * astro::parsec_m : 1e-4 * object.distance_m;
}

}  // namespace

/// One picture's work.
class DeepField::Pass {
 public:
  Pass(const DeepField& field, Canvas& canvas, const Exposure& exposure)
      : field_(field),
        canvas_(canvas),
        exposure_(exposure),
        names_(canvas, exposure),
        likenesses_(likeness_files.size()),
        shown_(field.photographs_.draw(canvas, exposure, images_)),
        travelled_ly_(glm::length(canvas.origin_m()) / astro::light_year_m),
        // Beyond the stars, the exposure is for galaxies and the globular clusters round ours.
        outside_mag_(3.4 * fade(travelled_ly_, 4000, 90'000)) {
    // A narrow field goes on deepening where the star catalogue ends.
    const double deeper_mag =
        2.6 * std::log10(canvas.camera().focal / canvas.mark_scale / 869) - exposure.zoom_mag;
    limit_mag_ =
        exposure.star_limit_mag + (canvas.view.star_limit_mag ? 0 : std::clamp(deeper_mag, 0.0, 4.0));
    // Any deeper, and the whole catalogue would crowd the background.
    constexpr double deepest_mag = 14.8;
    outside_mag_ =
        std::min(outside_mag_, deepest_mag + exposure.zoom_mag + canvas.view.exposure_stops - limit_mag_);
    if (travelled_ly_ < 4000) outside_mag_ = 0;
  }

  void run() {
    const double faintest_mag = limit_mag_ + 1.35 * std::max(outside_mag_, 0.0) - (canvas_.still() ? 0 : 0.5);
    const double faintest = std::pow(10, -0.4 * faintest_mag);
    const double margin_rad = canvas_.lens.most_rad() + 2e-4 + 8 / canvas_.camera().focal;
    const int target = canvas_.view.target.index_among(sky::deep_sky_kind).value_or(-1);
    for (const int index : field_.by_brightness_) {
      const Entry& entry = field_.entries_[index];
      const glm::dvec3 point_m = canvas_.origin_m() + entry.position_m;
      const double squared = glm::dot(point_m, point_m);
      if (entry.luminosity < faintest * squared) {
        if (travelled_ly_ < 1) break;
        continue;
      }
      const double reach_m = likeness_reach * entry.radius_m;
      if (index != target &&
          (canvas_.camera().curved() || glm::dot(point_m, canvas_.camera().forward()) > -reach_m) &&
          canvas_.may_show(point_m, reach_m + std::sqrt(squared) * margin_rad)) {
        add(index, false);
      }
    }
    for (const int index : field_.landmarks_) {
      const Entry& entry = field_.entries_[index];
      const glm::dvec3 point_m = canvas_.origin_m() + entry.position_m;
      if (index != target &&
          canvas_.may_show(point_m, likeness_reach * entry.radius_m + glm::length(point_m) * margin_rad)) {
        add(index, false);
      }
    }
    if (target >= 0) add(target, true);
    names_.add_milky_way(points_);

    // The eye sees no colour in so faint a light.
    const float saturation =
        std::max(fade(canvas_.view.fov_rad / astro::degree, 30, 3), fade(travelled_ly_, 10, 300));
    for (std::size_t i = 0; i < likenesses_.size(); ++i) {
      if (likenesses_[i].empty()) continue;
      images_.images.push_back({.image = field_.likenesses_[i],
                                .patches = std::move(likenesses_[i]),
                                .saturation = glm::mix(0.25F, 1.0F, saturation)});
    }
    if (!images_.images.empty()) canvas_.add(std::move(images_));
    if (!points_.sprites.empty()) canvas_.add(std::move(points_));
    names_.draw_marks();
  }

 private:
  void add(int index, bool is_target) {
    const assets::DeepObject& object = field_.catalogue_.objects[index];
    const Entry& entry = field_.entries_[index];
    const glm::dvec3 geometric_m = canvas_.origin_m() + entry.position_m;
    const double distance_m = std::max(glm::length(geometric_m), 1.0);
    const double magnification = object.distance_m / distance_m;
    DeepSight sight{
        .index = index,
        .point_m = canvas_.lens.seen(canvas_.stars.aberrated(geometric_m)),
        .radius_px = entry.radius_m / distance_m * canvas_.camera().focal,
        .magnitude = object.magnitude.value_or(look_of(object).usual_mag) - 5 * std::log10(magnification),
        .sure = sure_of_place(canvas_, object)};

    // Light that is spread out is harder to see (Piper's law), which a narrow field makes up for.
    const double area_px =
        sight.radius_px * sight.radius_px * (object.major_rad > 0 ? object.minor_rad / object.major_rad : 1);
    const double spread_mag = 1.25 * std::log10(1 + area_px / 9) - 0.8 * std::max(exposure_.zoom_mag, 0.0);
    const double share_of_outside = object.type == DeepType::globular ? 1.35 : object.is_galaxy() ? 1 : 0;
    const double excess =
        limit_mag_ + std::min(share_of_outside * outside_mag_, outside_mag_ + 1.2) - sight.magnitude;
    sight.excess_mag = excess - std::max(spread_mag, 0.0);
    if (names_.is_in_chosen_group(object)) {
      sight.excess_mag = std::max(sight.excess_mag + 0.5, 3.0);
    } else if (names_.has_chosen_group()) {
      sight.excess_mag *= 0.5;
    }

    float photographed = 0;
    for (const int photograph : shown_.empty() ? std::span<const int>() : object.photographs) {
      // Only where the two lie on one another.
      const double ratio = shown_[photograph].magnification / magnification;
      const float share = shown_[photograph].share;
      const float fit = fade(std::max(ratio, 1 / ratio), 1.6, 1.1);
      photographed = std::max(photographed, share * (is_target ? fit : 1));
      if (!is_target && field_.catalogue_.photographs[photograph].subject != index && travelled_ly_ > 1)
        sight.sure *= 1 - share;
    }
    names_.add(sight);
    if (look_of(object).likeness < 0 || is_drawn_by_its_stars(object)) return;

    const glm::vec3 tint = exposure_.tint(sight.point_m) * (sight.sure * (1 - photographed));
    const float resolved = fade(sight.radius_px, 1.5, 5);
    // Whoever has asked for it and closed in gets a long exposure.
    const bool ruled_out = canvas_.view.star_limit_mag && object.magnitude && excess < 0;
    const float asked_for = (is_target && !ruled_out) || object.type == DeepType::black_hole
                                ? 0.8F * fade(sight.radius_px, 10, 120) * exposure_.deep_sky_clarity()
                                : 0;
    const float light = std::max(static_cast<float>(std::clamp(sight.excess_mag / 5, 0.0, 1.0)) *
                                     glm::mix(0.35F, 1.0F, exposure_.deep_sky_clarity()),
                                 asked_for) *
                        resolved * fade(distance_m / entry.radius_m, 0.9, 2);
    if (light * tint.r > 0.015F) add_likeness(object, entry.radius_m, geometric_m, tint * light);

    const auto at = canvas_.on_screen(sight.point_m, 8);
    if (!at || resolved >= 1 || sight.excess_mag <= 0) return;
    const double brightest_mag =
        names_.is_in_chosen_group(object) || object.type == DeepType::globular ? 5.2 : 3.8;
    picture::Sprite point =
        point_of_light(*at, brightest_mag * std::tanh(sight.excess_mag / 4.5), look_of(object).colour * tint);
    const float blur = 1.25F + 0.25F * static_cast<float>(sight.radius_px);
    point.sigma *= blur;
    point.peak *= (1 - resolved) / blur;
    point.halo = 0;
    points_.sprites.push_back(point);
  }

  void add_likeness(const assets::DeepObject& object, double radius_m, const glm::dvec3& centre_m,
                    const glm::vec3& colour) {
    const glm::dvec3 north = across(object.direction, {0, 0, 1});
    const glm::dvec3 major = north * double{std::cos(object.angle_rad)} +
                             glm::cross(north, object.direction) * double{std::sin(object.angle_rad)};
    const glm::dvec3 minor = glm::cross(object.direction, major);
    const double flatness = object.major_rad > 0 ? object.minor_rad / object.major_rad : 1;
    const auto lay = [&](int likeness, const glm::dvec3& first, const glm::dvec3& second, float share) {
      if (share <= 0) return;
      const glm::dvec3 u_m = first * (likeness_reach * radius_m);
      const glm::dvec3 v_m = second * (likeness_reach * radius_m);
      const glm::dvec3 seen_m = canvas_.lens.seen(canvas_.stars.aberrated(centre_m));
      likenesses_[likeness].push_back({{2.0 * u_m, 2.0 * v_m, seen_m - u_m - v_m}, colour * share});
    };
    if (object.type > DeepType::barred) {
      const glm::dmat3 turn = turn_between(object.direction, centre_m);
      return lay(look_of(object).likeness, turn * major, turn * minor * flatness, 1);
    }

    // A round disc, tilted so as to look that flat from the Sun. Which side is nearer is not in the
    // catalogue.
    constexpr double thickness = 0.14;
    const glm::dvec3 tilted = minor * flatness + object.direction * std::sqrt(1 - flatness * flatness);
    const glm::dvec3 pole = glm::cross(major, tilted);
    const glm::dvec3 line = glm::normalize(centre_m);
    const double open = std::abs(glm::dot(pole, line));
    const auto face = static_cast<float>(glm::smoothstep(0.04, 0.3, open));
    lay(look_of(object).likeness, major, tilted, face);
    const glm::dvec3 short_side = across(line, pole);
    const double share_of_disc = glm::mix(1.0, 0.4, double{face});
    lay(likeness_called("glow"), glm::cross(line, short_side) * share_of_disc,
        short_side * (share_of_disc * std::hypot(open, thickness + 0.3 * face * (1 - open))),
        1 - 0.4F * face);
  }

  const DeepField& field_;
  Canvas& canvas_;
  const Exposure& exposure_;
  DeepNames names_;
  picture::SkyImages images_;
  picture::Sprites points_;
  std::vector<std::vector<picture::ImagePatch>> likenesses_;
  std::vector<Photographs::Shown> shown_;
  double travelled_ly_;
  double outside_mag_;
  double limit_mag_ = 0;
};

DeepField::DeepField(const assets::Library& library)
    : catalogue_(library.derived<assets::DeepSky>()), photographs_(catalogue_) {
  for (const auto file : likeness_files)
    likenesses_.push_back(sky_texture(catalogue_.models / fmt::format("{}.jpg", file)));
  std::vector<float> magnitudes;
  for (const assets::DeepObject& object : catalogue_.objects) {
    const auto index = static_cast<int>(entries_.size());
    magnitudes.push_back(object.magnitude.value_or(look_of(object).usual_mag));
    entries_.push_back({object.position_m(), drawn_radius_m(object),
                        std::pow(10, -0.4 * magnitudes.back()) * object.distance_m * object.distance_m});
    const bool shines = look_of(object).usual_mag < 99;
    const bool famous = !object.about.empty() || (object.type == DeepType::group && object.has_distance());
    if ((famous && (!shines || !object.magnitude)) || (object.is_galaxy() && object.distance_m < 5e22)) {
      landmarks_.push_back(index);
    } else if (shines) {
      by_brightness_.push_back(index);
    }
  }
  std::ranges::stable_sort(by_brightness_, {}, [&](int index) { return magnitudes[index]; });
}

void DeepField::draw(Canvas& canvas, const Exposure& exposure) const { Pass(*this, canvas, exposure).run(); }

}  // namespace orrery::scene::space
