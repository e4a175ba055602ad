#include <cmath>

#include <fmt/core.h>

#include "protocol/error.hpp"
#include "server/scene/common/controls.hpp"
#include "server/scene/common/turning.hpp"
#include "server/scene/space/catalogue/targets.hpp"
#include "server/scene/space/navigation/anchors.hpp"
#include "server/scene/space/navigation/framing.hpp"
#include "server/scene/space/navigation/ground.hpp"
#include "server/scene/space/navigation/links.hpp"
#include "server/scene/space/navigation/older_links.hpp"
#include "server/scene/space/navigation/quaternion_text.hpp"
#include "server/scene/space/navigation/riding.hpp"
#include "server/scene/space/navigation/steering.hpp"

namespace orrery::scene::space {
namespace {

void read_settings(const protocol::Link& link, State& state) {
  Sight& sight = state.sight;
  sight.layers = read_layers(link, layer_rows);
  sight.fov_rad =
      protocol::read_number("fov", link.key("fov").value_or("45"), narrowest_fov_deg, widest_fov_deg, "deg") *
      astro::degree;
  sight.scale = protocol::read_number("scale", link.key("scale").value_or("1"), 0, 1);
  sight.exposure_stops = protocol::read_number("ev", link.key("ev").value_or("0"), -30, 30);
  if (const auto limit = link.key("mag"))
    sight.star_limit_mag = protocol::read_number("mag", *limit, -30, 30);
  if (const auto limit = link.key("sm")) sight.star_limit_mag = protocol::read_number("sm", *limit, -30, 30);
  state.tracking = link.has_letter('T');
  state.following = link.has_letter('F');
}

/// Sets the target, and returns what `from=` names.
std::optional<Target> read_targets(const assets::Library& library, const protocol::Link& link, State& state) {
  std::optional<Target> from;
  if (const auto name = link.key("from")) {
    from = target_named(library, *name);
    if (from->kind == Target::Kind::constellation || from->kind == Target::Kind::galaxy) {
      protocol::refuse_link_value("from", *name, "a body, a star or a place");
    }
  }
  if (link.target.empty()) {
    state.sight.target = from.value_or(home_target(library));
  } else if (from && !find_target(library, link.target)) {
    state.sight.target = *from;
    state.notice =
        fmt::format(R"(Nothing is called "{}" here. The camera is where the link put it.)", link.target);
  } else {
    state.sight.target = target_named(library, link.target);
  }
  return from;
}

/// Leaves the camera facing the way that it should without `cq` or `look`.
void read_position(const assets::Library& library, const protocol::Link& link,
                   const std::optional<Target>& from, double aspect, Sight& sight) {
  const bool lands = link.has_letter('L') || link.has_letter('A') || link.key("look");
  const Target target = sight.target;
  if (link.position) {
    sight.anchor = anchor_of(from.value_or(target));
    sight.offset_m = Ground(library, sight).point_m(protocol::read_coordinates(*link.position));
    sight.landed = lands;
  } else {
    // Someone who names a place to look from means to stand there.
    const bool from_ground = from && (from->kind == Target::Kind::place || lands);
    const bool from_above = from && !from_ground && *from != anchor_of(target);
    if (from_ground || from_above) sight.target = *from;
    sight = framed(library, sight, aspect);
    if (lands && !sight.landed && has_ground(library, sight.anchor)) sight = standing_below(library, sight);
    const bool elsewhere = std::exchange(sight.target, target) != target;
    if (!elsewhere) return;
    if (from_above) {
      // Above the air, on the side that has the target overhead.
      sight.offset_m = glm::normalize(System(library, sight).position_m(target)) *
                       (1.1 * Ground(library, sight).radius_m());
    }
  }
  const Ground ground(library, sight);
  const glm::dvec3 towards_m = System(library, sight).position_m(target) - sight.offset_m;
  const glm::dvec3 vertical = ground.icrf_from_enu(sight.offset_m)[2];
  // Looking straight down, the vertical cannot tell which way is up.
  const bool level = sight.landed && angle_between(towards_m, -vertical) > 0.5 * astro::degree;
  sight.icrf_from_eye = facing(towards_m, level ? vertical : ground.pole());
}

void read_direction(const assets::Library& library, const protocol::Link& link, State& state) {
  Sight& sight = state.sight;
  const Ground ground(library, sight);
  if (const auto cq = link.key("cq")) {
    const bool body_fixed = link.has_letter('L') || state.at_real_time;
    sight.icrf_from_eye =
        (body_fixed ? ground.icrf_from_body() : astro::icrf_from_ecliptic(sight.time)) * read_cq(*cq);
    prefer_older_reading(library, link, sight);
  }
  if (const auto look = link.key("look")) {
    const auto angles = protocol::read_numbers("look", *look, 2);
    if (std::abs(angles[0]) > 360 || std::abs(angles[1]) > 90) {
      protocol::refuse_link_value("look", *look, "an azimuth within 360 degrees and an elevation within 90");
    }
    sight.icrf_from_eye = ground.icrf_from_enu(sight.offset_m) * enu_from_eye(angles[0], angles[1]);
  }
}

}  // namespace

State read_space_link(const assets::Library& library, std::string_view text, const Context& context) {
  const protocol::Link link = protocol::read_link(text);
  const std::string_view time = link.key("t").value_or("now");
  const std::string time_word = protocol::link_name(time);
  const double aspect = context.viewport.width / context.viewport.height;

  State state;
  Sight& sight = state.sight;
  state.at_real_time = time_word == "now" || time_word == "tonight";
  sight.time = astro::Instant::from_utc(read_time(time, context.unix_s));
  read_settings(link, state);
  const std::optional<Target> from = read_targets(library, link, state);
  read_position(library, link, from, aspect, sight);
  if (time_word == "tonight" && (link.position || sight.landed)) {
    sight.time = astro::Instant::from_utc(tonight_utc_days(library, sight));
    read_position(library, link, from, aspect, sight);
    if (const auto up = link.key("up")) {
      const double up_rad = protocol::read_number("up", *up, 0, 90, "deg") * astro::degree;
      sight.time = astro::Instant::from_utc(target_up_utc_days(library, sight, up_rad));
      read_position(library, link, from, aspect, sight);
    }
  }
  read_direction(library, link, state);
  sight.sky_window = sight.landed && link.has_letter('A');
  if (state.tracking) face_target(library, sight);
  state.clock = Clock(sight.time.utc_days, context.unix_s);
  state.clock.read_token(link, context.unix_s);
  return state;
}

}  // namespace orrery::scene::space
