#pragma once

#include <array>
#include <string_view>

#include "render/picture/camera.hpp"
#include "server/scene/space/model/view_state.hpp"

namespace orrery::scene::space {

using picture::Projection;

struct ProjectionRow {
  std::string_view name;
  /// The field that it shows, over a view's `fov_rad`. So what frames a subject in the usual 45 degrees
  /// also does on a dome of 180 and a panorama of 360.
  double widening;
  double widest_deg;
};

/// In the order of Projection.
inline constexpr auto projection_rows = std::to_array<ProjectionRow>({
    {"perspective", 1, 179},
    {"stereographic", 1, 360},
    {"fisheye", 4, 360},
    {"panorama", 8, 360},
});

inline const ProjectionRow& row_of(Projection projection) {
  return projection_rows.at(static_cast<std::size_t>(projection));
}

/// Throws protocol::Error with the code.
Projection projection_named(std::string_view name, const char* code);

/// The angle across the picture's height, a fisheye's disc or a panorama's width.
inline double field_rad(const ViewState& view) { return view.fov_rad * row_of(view.projection).widening; }

picture::Camera camera_of(const assets::Library& library, const ViewState& view,
                          const picture::Viewport& viewport);

/// The stereographic field in which the whole sky is a disc, with room round it for the compass points.
double whole_sky_fov_rad(const picture::Viewport& viewport);

/// A perspective field that is widened past 100 degrees turns stereographic, and back when it is narrowed.
void suit_projection_to_field(ViewState& view, double earlier_fov_rad);

}  // namespace orrery::scene::space
