#include <algorithm>
#include <cmath>
#include <limits>

#include <fmt/core.h>

#include "server/scene/common/controls.hpp"
#include "server/scene/space/links/diagram_keys.hpp"
#include "server/scene/space/links/link_frame.hpp"
#include "server/scene/space/links/links.hpp"
#include "server/scene/space/links/projection_keys.hpp"
#include "server/scene/space/links/quaternion_text.hpp"
#include "server/scene/space/model/cultures.hpp"
#include "server/scene/space/model/landscapes.hpp"
#include "server/scene/space/model/projection.hpp"
#include "server/scene/space/model/view_state.hpp"
#include "server/scene/space/navigation/fitting.hpp"
#include "server/scene/space/pace.hpp"

namespace orrery::scene::space {
namespace {

constexpr picture::Viewport largest_picture{4096, 4096, 4096, 4096};
/// What each rounded value may cost, so that all together stay under half a pixel.
constexpr double rounding_px = 0.06;

/// Close to its anchor, the camera is near no other star.
double nearest_star_m(const assets::Library& library, const ViewState& view, const glm::dvec3& sun_m) {
  double squared_m2 = std::numeric_limits<double>::infinity();
  if (glm::length(view.offset_m) < 100 * astro::au_m) return squared_m2;
  for (const assets::Star& star : library.stars) {
    const glm::dvec3 apart_m = sun_m + star.position_at(view.time.tdb_days) - view.offset_m;
    squared_m2 = std::min(squared_m2, glm::dot(apart_m, apart_m));
  }
  return std::sqrt(squared_m2);
}

std::string mode_letters(const LinkState& state) {
  return fmt::format("{}{}{}{}", state.view.landed ? "L" : "", state.tracking ? "T" : "",
                     state.following ? "F" : "", state.view.sky_window ? "A" : "");
}

}  // namespace

std::string write_space_link(const assets::Library& library, const LinkState& state, LinkTime time,
                             const Context& context) {
  if (time == LinkTime::resumed) time = state.clock.live() ? LinkTime::now : LinkTime::fixed;
  const ViewState& view = state.view;
  const Ground ground(library, view);
  const Pace pace = pace_of(library, state, largest_picture);
  const bool curved = view.projection != Projection::perspective;
  // sin(fov) over the height is the angle of a pixel at the picture's edge, where it is smallest.
  const double within_rad =
      rounding_px * std::sin(curved ? std::min(view.fov_rad, 1.0) : view.fov_rad) / largest_picture.height;

  const System system(library, view);
  const double neighbour_m = std::min(pace.nearest_m, nearest_star_m(library, view, system.origin_m()));
  const double target_m = glm::distance(system.position_m(view.target), view.offset_m);
  const double within_m =
      within_rad *
      std::max(std::min({neighbour_m, target_m, ground.height_m(view.offset_m)}), sky::lowest_height_m);

  const auto towards = time == LinkTime::fixed ? std::nullopt : LinkFrame::suited_to(library, view);
  const auto frame = towards ? std::optional(LinkFrame(library, view, *towards)) : std::nullopt;

  protocol::Link link{id_of(library, view.target),
                      protocol::write_coordinates(
                          frame ? frame->coordinates(view.offset_m) : ground.coordinates(view.offset_m),
                          within_m / glm::length(view.offset_m) / astro::degree, within_m)};
  if (view.anchor != anchor_of(library, view.target))
    link.keys.emplace_back("from", id_of(library, view.anchor));
  if (time == LinkTime::fixed) {
    // The position turns with the body, so an error in the time swings the camera too.
    const double swing_rad = within_rad * std::min(1.0, neighbour_m / glm::length(view.offset_m));
    const double within_s =
        std::min(2 * rounding_px * pace.half_pixel_s, swing_rad / (pace.spin_rad_s + 1e-30));
    link.keys.emplace_back(
        "t", write_time(view.time.utc_days, protocol::decimals_for(within_s / astro::day_s, 6)));
    state.clock.write_token(link);
  } else {
    link.keys.emplace_back("t", time == LinkTime::now ? "now" : "tonight");
    // At dusk the tracked target may not have risen.
    if (time == LinkTime::tonight && state.tracking && view.landed) link.keys.emplace_back("up", "10");
  }
  const bool body_fixed = view.landed || time != LinkTime::fixed;
  glm::dmat3 axes = body_fixed ? ground.icrf_from_body() : astro::icrf_from_ecliptic(view.time);
  if (frame) {
    axes = frame->icrf_from_frame();
    link.keys.emplace_back("frame", id_of(library, *towards));
  }
  link.keys.emplace_back("cq", write_cq(glm::transpose(axes) * view.icrf_from_eye, within_rad));
  link.keys.emplace_back("fov",
                         protocol::write_number(field_rad(view) / astro::degree,
                                                protocol::decimals_for(within_rad / astro::degree, 2)) +
                             "deg");
  write_lens(view, link);
  // Whoever has cut the subject off on this screen means to, and gets it back so.
  const double aspect = context.viewport.width / context.viewport.height;
  if (context.fits_subject && fitted_fov_rad(library, view, aspect) != view.fov_rad) {
    link.keys.emplace_back("fit", "0");
  }
  if (view.exposure_stops != 0) link.keys.emplace_back("ev", fmt::format("{}", view.exposure_stops));
  if (view.star_limit_mag) link.keys.emplace_back("mag", fmt::format("{}", *view.star_limit_mag));
  if (view.bortle != 1) link.keys.emplace_back("bortle", std::to_string(view.bortle));
  if (view.scale != 1) link.keys.emplace_back("scale", fmt::format("{}", view.scale));
  if (view.culture) link.keys.emplace_back("culture", slug_of_culture(library, view.culture));
  for (const DiagramKey& key : diagram_keys()) {
    if (std::string text = key.write(library, view.diagrams); !text.empty())
      link.keys.emplace_back(key.id, std::move(text));
  }
  if (view.landscape) link.keys.emplace_back("landscape", landscape_of(library, view)->slug);
  write_layers(link, layer_rows, view.layers.to_ullong(), mode_letters(state));
  return protocol::write_link(link);
}

}  // namespace orrery::scene::space
