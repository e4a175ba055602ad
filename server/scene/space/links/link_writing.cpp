#include <algorithm>
#include <cmath>
#include <limits>

#include <fmt/core.h>

#include "server/scene/common/controls.hpp"
#include "server/scene/space/links/link_frame.hpp"
#include "server/scene/space/links/links.hpp"
#include "server/scene/space/links/quaternion_text.hpp"
#include "server/scene/space/model/sight.hpp"
#include "server/scene/space/navigation/fitting.hpp"
#include "server/scene/space/pace.hpp"

namespace orrery::scene::space {
namespace {

constexpr picture::Viewport largest_picture{4096, 4096, 4096, 4096};
/// What each rounded value may cost, so that all together stay under half a pixel.
constexpr double rounding_px = 0.06;

/// Close to its anchor, the camera is near no other star.
double nearest_star_m(const assets::Library& library, const Sight& sight, const glm::dvec3& sun_m) {
  double squared_m2 = std::numeric_limits<double>::infinity();
  if (glm::length(sight.offset_m) < 100 * astro::au_m) return squared_m2;
  for (const assets::Star& star : library.stars) {
    const glm::dvec3 apart_m = sun_m + star.position_at(sight.time.tdb_days) - sight.offset_m;
    squared_m2 = std::min(squared_m2, glm::dot(apart_m, apart_m));
  }
  return std::sqrt(squared_m2);
}

std::string mode_letters(const State& state) {
  return fmt::format("{}{}{}{}", state.sight.landed ? "L" : "", state.tracking ? "T" : "",
                     state.following ? "F" : "", state.sight.sky_window ? "A" : "");
}

}  // namespace

std::string write_space_link(const assets::Library& library, const State& state, LinkTime time,
                             const Context& context) {
  if (time == LinkTime::resumed) time = state.clock.live() ? LinkTime::now : LinkTime::fixed;
  const Sight& sight = state.sight;
  const Ground ground(library, sight);
  const Pace pace = pace_of(library, state, largest_picture);
  // sin(fov) over the height is the angle of a pixel at the picture's edge, where it is smallest.
  const double within_rad = rounding_px * std::sin(sight.fov_rad) / largest_picture.height;

  const System system(library, sight);
  const double neighbour_m = std::min(pace.nearest_m, nearest_star_m(library, sight, system.origin_m()));
  const double target_m = glm::distance(system.position_m(sight.target), sight.offset_m);
  const double within_m =
      within_rad *
      std::max(std::min({neighbour_m, target_m, ground.height_m(sight.offset_m)}), sky::lowest_height_m);

  const auto towards = time == LinkTime::fixed ? std::nullopt : LinkFrame::suited_to(library, sight);
  const auto frame = towards ? std::optional(LinkFrame(library, sight, *towards)) : std::nullopt;

  protocol::Link link{id_of(library, sight.target),
                      protocol::write_coordinates(
                          frame ? frame->coordinates(sight.offset_m) : ground.coordinates(sight.offset_m),
                          within_m / glm::length(sight.offset_m) / astro::degree, within_m)};
  if (sight.anchor != anchor_of(library, sight.target))
    link.keys.emplace_back("from", id_of(library, sight.anchor));
  if (time == LinkTime::fixed) {
    // The position turns with the body, so an error in the time swings the camera too.
    const double swing_rad = within_rad * std::min(1.0, neighbour_m / glm::length(sight.offset_m));
    const double within_s =
        std::min(2 * rounding_px * pace.half_pixel_s, swing_rad / (pace.spin_rad_s + 1e-30));
    link.keys.emplace_back(
        "t", write_time(sight.time.utc_days, protocol::decimals_for(within_s / astro::day_s, 6)));
    state.clock.write_token(link);
  } else {
    link.keys.emplace_back("t", time == LinkTime::now ? "now" : "tonight");
    // At dusk the tracked target may not have risen.
    if (time == LinkTime::tonight && state.tracking && sight.landed) link.keys.emplace_back("up", "10");
  }
  const bool body_fixed = sight.landed || time != LinkTime::fixed;
  glm::dmat3 axes = body_fixed ? ground.icrf_from_body() : astro::icrf_from_ecliptic(sight.time);
  if (frame) {
    axes = frame->icrf_from_frame();
    link.keys.emplace_back("frame", id_of(library, *towards));
  }
  link.keys.emplace_back("cq", write_cq(glm::transpose(axes) * sight.icrf_from_eye, within_rad));
  link.keys.emplace_back("fov",
                         protocol::write_number(sight.fov_rad / astro::degree,
                                                protocol::decimals_for(within_rad / astro::degree, 2)) +
                             "deg");
  // Whoever has cut the subject off on this screen means to, and gets it back so.
  const double aspect = context.viewport.width / context.viewport.height;
  if (context.fits_subject && fitted_fov_rad(library, sight, aspect) != sight.fov_rad) {
    link.keys.emplace_back("fit", "0");
  }
  if (sight.exposure_stops != 0) link.keys.emplace_back("ev", fmt::format("{}", sight.exposure_stops));
  if (sight.star_limit_mag) link.keys.emplace_back("mag", fmt::format("{}", *sight.star_limit_mag));
  if (sight.scale != 1) link.keys.emplace_back("scale", fmt::format("{}", sight.scale));
  write_layers(link, layer_rows, sight.layers.to_ullong(), mode_letters(state));
  return protocol::write_link(link);
}

}  // namespace orrery::scene::space
