#include "server/scene/space/navigation/fitting.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "server/astro/units.hpp"
#include "server/scene/common/turning.hpp"
#include "server/scene/space/model/view_state.hpp"

namespace orrery::scene::space {
namespace {

constexpr double wide_aspect = 16.0 / 9;

/// How far to the sides a subject reaches, in half-heights of the picture.
class SubjectReach {
 public:
  SubjectReach(const assets::Library& library, const ViewState& view)
      : library_(library), view_(view), system_(library, view) {}

  /// 0 for a subject that a wide picture does not hold either.
  double sideways() const {
    const Target& target = view_.target;
    if (!in_wide_picture(system_.sightline_m(target))) return 0;
    // The usual framings of the planets' orbits and of the galaxy are this wide.
    constexpr double system_reach = 1.2;
    const sky::Framing framing = object_of(library_, target)->framing();
    if (const auto* figure = std::get_if<sky::framing::Figure>(&framing)) return of_points(figure->outline);
    if (std::holds_alternative<sky::framing::Disc>(framing)) return view_.landed ? 0 : system_reach;
    if (std::holds_alternative<sky::framing::Standpoint>(framing))
      return of_point(system_.sightline_m(target));
    const bool amid_planets = target == sun_target && view_.anchor == sun_target &&
                              glm::length(view_.offset_m) > 0.5 * astro::au_m &&
                              glm::length(view_.offset_m) < 500 * astro::au_m;
    return amid_planets ? system_reach : std::max(of_disc(), of_moons());
  }

 private:
  std::optional<glm::dvec2> in_half_heights(const glm::dvec3& point_m) const {
    const glm::dvec3 eye = point_m * view_.icrf_from_eye;
    if (eye.z >= 0) return std::nullopt;
    return glm::abs(glm::dvec2(eye)) / (-eye.z * std::tan(view_.fov_rad / 2));
  }

  bool in_wide_picture(const glm::dvec3& point_m) const {
    const auto at = in_half_heights(point_m);
    return at && at->x <= wide_aspect && at->y <= 1;
  }

  double of_point(const glm::dvec3& point_m) const {
    return in_wide_picture(point_m) ? in_half_heights(point_m)->x : 0;
  }

  double of_points(std::span<const Target> targets) const {
    double reach = 0;
    for (const Target& target : targets) reach = std::max(reach, of_point(system_.sightline_m(target)));
    return reach;
  }

  double of_disc() const {
    constexpr int samples = 48;
    const ApparentState seen = system_.apparent(view_.target);
    const glm::dvec3 centre_m = system_.sightline_m(view_.target);
    const double sine = seen.radii_m.x / glm::length(centre_m);
    if (sine > 0.95) return 0;
    const glm::dmat3 sky = facing(centre_m, view_.icrf_from_eye[1]);
    const double ring_m = seen.radii_m.x * object_of(library_, view_.target)->rings_radii();
    double reach = 0;
    for (int i = 0; i < samples; ++i) {
      const double angle_rad = 2 * astro::pi * i / samples;
      const glm::dvec3 round{std::cos(angle_rad), std::sin(angle_rad), 0};
      const auto limb =
          in_half_heights(centre_m + sky * round * (seen.radii_m.x / std::sqrt(1 - sine * sine)));
      // A globe that overflows the height is a close-up, with no sides to keep.
      if (!limb || limb->y > 1.1) return 0;
      reach = std::max({reach, limb->x, of_point(centre_m + seen.icrf_from_body * round * ring_m)});
    }
    return reach;
  }

  /// They belong to the subject only where their planet is small, as through a telescope.
  double of_moons() const {
    const Target& target = view_.target;
    if (target == sun_target) return 0;
    const double radius_rad = system_.apparent(target).radii_m.x / glm::length(system_.sightline_m(target));
    if (radius_rad > (target == view_.anchor ? 0.02 : 0.1) * view_.fov_rad) return 0;
    return of_points(object_of(library_, target)->children());
  }

  const assets::Library& library_;
  const ViewState& view_;
  System system_;
};

}  // namespace

double subject_reach(const assets::Library& library, const ViewState& view) {
  if (view.projection == picture::Projection::panorama) return 2;
  if (view.projection != picture::Projection::perspective) return 1;
  return SubjectReach(library, view).sideways();
}

double fitted_fov_rad(const assets::Library& library, const ViewState& view, double aspect) {
  constexpr double margin = 1.1;
  constexpr double widest_rad = 120 * astro::degree;
  if (aspect >= wide_aspect || view.sky_window || view.fov_rad >= widest_rad ||
      view.projection != picture::Projection::perspective)
    return view.fov_rad;
  const double reach = subject_reach(library, view);
  if (reach <= aspect) return view.fov_rad;
  const double widening = std::min(margin * reach, wide_aspect) / aspect;
  return std::min(2 * std::atan(widening * std::tan(view.fov_rad / 2)), widest_rad);
}

}  // namespace orrery::scene::space
