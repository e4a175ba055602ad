#include "server/scene/space/model/projection.hpp"

#include <fmt/format.h>

#include "protocol/error.hpp"
#include "protocol/link.hpp"
#include "server/astro/units.hpp"
#include "server/scene/common/turning.hpp"

namespace orrery::scene::space {
namespace {

/// How far the view's direction is above the horizon, and how much that horizon counts: wholly on the
/// ground, and not at all from space.
struct Levelling {
  double elevation_rad = 0;
  double share = 0;
};

Levelling levelling_of(const assets::Library& library, const ViewState& view) {
  if (!has_ground(library, view.anchor)) return {};
  const Ground ground(library, view);
  const double height = std::max(ground.height_m(view.offset_m), 1.0) / ground.radius_m();
  const glm::dvec3 zenith = ground.icrf_from_enu(view.offset_m)[2];
  return {astro::pi / 2 - angle_between(forward_of(view.icrf_from_eye), zenith),
          view.landed ? 1 : 1 - glm::smoothstep(-3.5, -1.5, std::log10(height))};
}

/// On the ground a dome has its true horizon. In space its subject is where an audience looks.
double dome_pitch_rad(const Levelling& level, double tilt_rad, double field_rad) {
  constexpr double gaze_rad = 35 * astro::degree;
  const double elevation_rad = glm::mix(gaze_rad, level.elevation_rad, level.share);
  return (astro::pi / 2 - tilt_rad - elevation_rad) * std::min(field_rad / astro::pi, 1.0);
}

}  // namespace

Projection projection_named(std::string_view name, const char* code) {
  const auto* row = std::ranges::find(projection_rows, protocol::link_name(name), &ProjectionRow::name);
  if (row == projection_rows.end()) {
    throw protocol::Error(
        code,
        fmt::format(R"(There is no projection "{}". Use perspective, stereographic, fisheye or panorama.)",
                    name));
  }
  return static_cast<Projection>(row - projection_rows.begin());
}

picture::Camera camera_of(const assets::Library& library, const ViewState& view,
                          const picture::Viewport& viewport) {
  auto camera = picture::Camera::with_field(view.icrf_from_eye, view.fov_rad, viewport);
  camera.projection = view.projection;
  const double field = field_rad(view);
  if (view.projection == Projection::stereographic) {
    // The point behind is infinitely far out, so the last few degrees are left.
    const double divisor = 1 + view.bend;
    camera.bend = view.bend;
    camera.focal = camera.centre.y / divisor / std::tan(std::min(field / 2 / divisor, 87.5 * astro::degree));
  } else if (view.projection == Projection::fisheye) {
    camera.focal = 2 * camera.rim_px() / field;
    if (view.tilt_rad)
      camera.world_from_eye *=
          turn_about({1, 0, 0}, dome_pitch_rad(levelling_of(library, view), *view.tilt_rad, field));
  } else if (view.projection == Projection::panorama) {
    // The horizon stays straight, and looking up slides the picture as far as the zenith allows.
    const Levelling level = levelling_of(library, view);
    const double pitch_rad = level.share * level.elevation_rad;
    camera.focal = viewport.width / field;
    const double most_rad = std::max(astro::pi / 2 - camera.centre.y / camera.focal, 0.0);
    camera.world_from_eye *= turn_about({1, 0, 0}, -pitch_rad);
    camera.lift_rad = std::clamp(pitch_rad, -most_rad, most_rad);
  }
  return camera;
}

double whole_sky_fov_rad(const picture::Viewport& viewport) {
  const double side = std::min(viewport.width, viewport.height);
  const double disc = side - std::clamp(76 * viewport.text_scale, 0.1 * side, 0.25 * side);
  return 4 * std::atan(viewport.height / disc);
}

void suit_projection_to_field(ViewState& view, double earlier_fov_rad) {
  constexpr double turning_rad = 100 * astro::degree;
  if (view.projection == Projection::perspective && view.fov_rad > std::max(turning_rad, earlier_fov_rad)) {
    view.projection = Projection::stereographic;
  } else if (view.projection == Projection::stereographic && view.fov_rad <= turning_rad &&
             earlier_fov_rad > turning_rad) {
    view.projection = Projection::perspective;
  }
}

}  // namespace orrery::scene::space
