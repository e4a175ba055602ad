#include "server/scene/space/links/projection_keys.hpp"

#include "protocol/error.hpp"
#include "server/scene/space/model/link_state.hpp"
#include "server/scene/space/model/projection.hpp"

namespace orrery::scene::space {
namespace {

constexpr double widest_framed_rad = 120 * astro::degree;

std::optional<double> given_fov_rad(const protocol::Link& link, Projection projection) {
  const auto text = link.key("fov");
  if (!text) return std::nullopt;
  const ProjectionRow& row = row_of(projection);
  return protocol::read_number("fov", *text, narrowest_fov_deg, row.widest_deg, "deg") * astro::degree /
         row.widening;
}

}  // namespace

void read_lens(const protocol::Link& link, ViewState& view) {
  view.projection = projection_named(link.key("proj").value_or("perspective"), "bad_link");
  const std::string style = protocol::link_name(link.key("style").value_or("natural"));
  if (style != "natural" && style != "chart")
    protocol::refuse_link_value("style", *link.key("style"), "chart or natural");
  view.chart = style == "chart";
  view.fov_rad = given_fov_rad(link, view.projection).value_or(default_fov_rad);
  if (view.projection == Projection::stereographic) view.fov_rad = std::min(view.fov_rad, widest_framed_rad);
  if (const auto tilt = link.key("tilt")) {
    if (view.projection != Projection::fisheye)
      throw protocol::Error("bad_link", "tilt is that of a dome, and needs proj=fisheye.");
    view.tilt_rad = protocol::read_number("tilt", *tilt, 0, 90, "deg") * astro::degree;
  }
}

void widen_lens(const assets::Library& library, const protocol::Link& link, const Context& context,
                ViewState& view) {
  if (view.sky_window) {
    view.projection = Projection::perspective;
    view.fov_rad = std::min(view.fov_rad, 179 * astro::degree);
    view.tilt_rad.reset();
    view.chart = false;
    return;
  }
  const bool unaimed = view.landed && is_at_target(library, view) && !link.key("look") && !link.key("cq");
  if (view.chart && unaimed && !link.key("proj") && !link.key("fov"))
    view.projection = Projection::stereographic;
  if (view.projection == Projection::stereographic) {
    const double usual_rad = unaimed ? whole_sky_fov_rad(context.viewport) : widest_framed_rad;
    view.fov_rad = given_fov_rad(link, view.projection).value_or(usual_rad);
  }
  if (unaimed && view.projection != Projection::perspective) {
    // North is at the top of a disc, and south in the middle of a panorama.
    const bool looks_up =
        view.projection != Projection::panorama && !view.tilt_rad && field_rad(view) > widest_framed_rad;
    view.icrf_from_eye = Ground(library, view).icrf_from_enu(view.offset_m) *
                         enu_from_eye(180, looks_up                                  ? 90
                                           : view.projection == Projection::panorama ? 0
                                                                                     : 25);
  }
}

void write_lens(const ViewState& view, protocol::Link& link) {
  if (view.projection != Projection::perspective)
    link.keys.emplace_back("proj", row_of(view.projection).name);
  if (view.tilt_rad)
    link.keys.emplace_back("tilt", protocol::write_number(*view.tilt_rad / astro::degree, 4));
  if (view.chart) link.keys.emplace_back("style", "chart");
}

}  // namespace orrery::scene::space
