#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "protocol/error.hpp"
#include "protocol/text.hpp"
#include "server/scene/common/controls.hpp"
#include "server/scene/common/turning.hpp"
#include "server/scene/space/links/diagram_keys.hpp"
#include "server/scene/space/links/link_frame.hpp"
#include "server/scene/space/links/links.hpp"
#include "server/scene/space/links/older_links.hpp"
#include "server/scene/space/links/projection_keys.hpp"
#include "server/scene/space/links/quaternion_text.hpp"
#include "server/scene/space/model/cultures.hpp"
#include "server/scene/space/model/landscapes.hpp"
#include "server/scene/space/model/view_state.hpp"
#include "server/scene/space/navigation/fitting.hpp"
#include "server/scene/space/navigation/framing.hpp"
#include "server/scene/space/navigation/riding.hpp"
#include "server/scene/space/navigation/steering.hpp"
#include "server/sky/nightfall.hpp"
#include "server/sky/search/lookup.hpp"
#include "server/sky/sky_glow.hpp"

namespace orrery::scene::space {
namespace {

/// Orrery once wrote the limit itself as `sm`. Those links have it straight after `t`, `cq`, `fov` and any
/// `ev`, and a `cq` of more decimals than Celestiary's four.
bool has_sm_as_limit(const protocol::Link& link) {
  std::string order;
  for (const auto& [name, value] : link.keys) {
    if (name != "from" && name != "up" && name != "ev") order += name + ";";
  }
  const auto is_long = [](std::string_view number) {
    const auto point = number.find('.');
    return point != std::string_view::npos && number.size() - point > 5;
  };
  return link.position && order.starts_with("t;cq;fov;sm;") &&
         std::ranges::any_of(protocol::split(*link.key("cq"), ','), is_long);
}

std::optional<double> read_star_limit_mag(const protocol::Link& link) {
  constexpr double most_mag = 30;
  if (const auto limit = link.key("mag")) return protocol::read_number("mag", *limit, -most_mag, most_mag);
  const auto text = link.key("sm");
  if (!text) return std::nullopt;
  const double value = protocol::read_number("sm", *text, -most_mag, most_mag);
  return has_sm_as_limit(link) ? value : std::min(naked_eye_mag + value, most_mag);
}

void read_settings(const protocol::Link& link, LinkState& state) {
  ViewState& view = state.view;
  view.layers = read_layers(link, layer_rows);
  read_lens(link, view);
  view.scale = protocol::read_number("scale", link.key("scale").value_or("1"), 0, 1);
  view.exposure_stops = protocol::read_number("ev", link.key("ev").value_or("0"), -30, 30);
  view.star_limit_mag = read_star_limit_mag(link);
  view.bortle = sky::read_bortle(link.key("bortle").value_or("1"));
  state.tracking = link.has_letter('T');
  state.following = link.has_letter('F');
}

/// Sets the target, and returns what `from=` names.
std::optional<Target> read_targets(const assets::Library& library, const protocol::Link& link,
                                   LinkState& state) {
  std::optional<Target> from;
  if (const auto name = link.key("from")) {
    from = sky::target_named(library, *name);
    if (!object_of(library, *from)->anchor()) {
      protocol::refuse_link_value("from", *name, "a body, a star or a place");
    }
  }
  if (link.target.empty()) {
    state.view.target = from.value_or(sky::earth_target(library));
  } else if (from && !sky::find_target(library, link.target)) {
    state.view.target = *from;
    state.notice =
        fmt::format(R"(Nothing is called "{}" here. The camera is where the link put it.)", link.target);
  } else {
    state.view.target = sky::target_named(library, link.target);
  }
  return from;
}

std::optional<LinkFrame> read_frame(const assets::Library& library, const protocol::Link& link,
                                    const ViewState& view) {
  const auto name = link.key("frame");
  if (!name || !link.position) return std::nullopt;
  const Target towards = sky::target_named(library, *name);
  if (towards == view.anchor)
    protocol::refuse_link_value("frame", *name, "something else than the camera is at");
  return LinkFrame(library, view, towards);
}

/// Leaves the camera facing the way that it should without `cq` or `look`.
void read_position(const assets::Library& library, const protocol::Link& link,
                   const std::optional<Target>& from, double aspect, ViewState& view) {
  const bool lands = link.has_letter('L') || link.has_letter('A') || link.key("look");
  const Target target = view.target;
  if (link.position) {
    view.anchor = anchor_of(library, from.value_or(target));
    const protocol::Coordinates place = protocol::read_coordinates(*link.position);
    if (place.on_ground) {
      view = standing(library, view, place.latitude_deg, place.longitude_deg);
      if (anchor_of(library, target) == view.anchor) return;
    } else {
      const auto frame = read_frame(library, link, view);
      view.offset_m = frame ? frame->point_m(place) : Ground(library, view).point_m(place);
      view.landed = lands;
    }
  } else {
    // Someone who names a place to look from means to stand there.
    const bool from_ground = from && (sky::framed_as<sky::framing::Standpoint>(library, *from) || lands);
    const bool from_above = from && !from_ground && *from != anchor_of(library, target);
    if (from_ground || from_above) view.target = *from;
    const double fov_rad = view.fov_rad;
    view = framed(library, view, aspect);
    if (link.key("fov")) view.fov_rad = fov_rad;
    if (lands && !view.landed && has_ground(library, view.anchor)) view = standing_below(library, view);
    const bool elsewhere = std::exchange(view.target, target) != target;
    if (!elsewhere) return;
    if (from_above) {
      // Above the air, on the side that has the target overhead.
      view.offset_m =
          glm::normalize(System(library, view).position_m(target)) * (1.1 * Ground(library, view).radius_m());
    }
  }
  const Ground ground(library, view);
  const glm::dvec3 towards_m = System(library, view).sightline_m(target);
  const glm::dvec3 vertical = ground.icrf_from_enu(view.offset_m)[2];
  // Looking straight down, the vertical cannot tell which way is up.
  const bool level = is_on_ground(library, view) && angle_between(towards_m, -vertical) > 0.5 * astro::degree;
  view.icrf_from_eye = facing(towards_m, level ? vertical : ground.pole());
}

void read_direction(const assets::Library& library, const protocol::Link& link, LinkState& state) {
  ViewState& view = state.view;
  const Ground ground(library, view);
  if (const auto cq = link.key("cq")) {
    const bool body_fixed = link.has_letter('L') || state.at_real_time;
    const auto frame = read_frame(library, link, view);
    const glm::dmat3 axes = body_fixed ? ground.icrf_from_body() : astro::icrf_from_ecliptic(view.time);
    view.icrf_from_eye = (frame ? frame->icrf_from_frame() : axes) * read_cq(*cq);
    if (!frame && !view.landed) prefer_older_reading(library, link, view);
  }
  if (const auto look = link.key("look")) {
    const auto angles = protocol::read_numbers("look", *look, 2);
    if (std::abs(angles[0]) > 360 || std::abs(angles[1]) > 90) {
      protocol::refuse_link_value("look", *look, "an azimuth within 360 degrees and an elevation within 90");
    }
    view.icrf_from_eye = ground.icrf_from_enu(view.offset_m) * enu_from_eye(angles[0], angles[1]);
  }
}

/// A point that search gave, such as `earth@48.86,2.29`, may stand in `from=` as any place does.
protocol::Link with_point_as_position(protocol::Link link) {
  const std::string from(link.key("from").value_or(""));
  if (const auto mark = from.find('@'); mark != std::string::npos) {
    if (!link.position) link.position = from.substr(mark + 1);
    link.keys.emplace_back("from", from.substr(0, mark));
  }
  return link;
}

/// A link with a landscape and no place stands where that was photographed.
protocol::Link at_site_of(const assets::Library& library, const std::optional<int>& index,
                          protocol::Link link) {
  if (!index || link.position || link.key("from")) return link;
  const assets::Landscape& landscape = library.derived<assets::Landscapes>().all()[*index];
  const auto target = sky::find_target(library, link.target);
  if (!landscape.plan.site || (target && sky::framed_as<sky::framing::Standpoint>(library, *target)))
    return link;
  link.position = fmt::format("{:.5f},{:.5f}", landscape.plan.site->x, landscape.plan.site->y);
  link.keys.emplace_back("from", library.bodies[landscape.body].id);
  return link;
}

}  // namespace

LinkState read_space_link(const assets::Library& library, const protocol::Link& given,
                          const Context& context) {
  const std::optional<int> landscape =
      landscape_named(library, given.key("landscape").value_or("none"), "bad_link");
  const protocol::Link link = at_site_of(library, landscape, with_point_as_position(given));
  const std::string_view time = link.key("t").value_or("now");
  const std::string time_word = protocol::link_name(time);
  const double aspect = context.viewport.width / context.viewport.height;

  LinkState state;
  ViewState& view = state.view;
  state.at_real_time = time_word == "now" || time_word == "tonight";
  view.time = astro::Instant::from_utc(read_time(time, context.unix_s));
  read_settings(link, state);
  view.landscape = landscape;
  if (const auto culture = link.key("culture")) view.culture = culture_named(library, *culture, "bad_link");
  const std::optional<Target> from = read_targets(library, link, state);
  read_position(library, link, from, aspect, view);
  if (time_word == "tonight" && (link.position || view.landed)) {
    view.time = astro::Instant::from_utc(sky::tonight_utc_days(library, view));
    read_position(library, link, from, aspect, view);
    if (const auto up = link.key("up")) {
      const double up_rad = protocol::read_number("up", *up, 0, 90, "deg") * astro::degree;
      if (view.landed)
        view.time = astro::Instant::from_utc(sky::target_up_utc_days(library, view, view.target, up_rad));
      read_position(library, link, from, aspect, view);
    }
  }
  if (state.following && !link.position && !from && sky::host_of(library, view.target) &&
      !object_of(library, view.target)->absence(view.time))
    view = riding_along(library, view);
  read_direction(library, link, state);
  view.sky_window = view.landed && link.has_letter('A');
  widen_lens(library, link, context, view);
  if (state.tracking) face_target(library, view);
  for (const DiagramKey& key : diagram_keys())
    read_diagram(library, key, link.key(key.id).value_or(""), view);
  level_held_ecliptic(view);
  const bool framed_here =
      !link.position && !from && !sky::framed_as<sky::framing::Figure>(library, view.target);
  if (protocol::read_switch("fit", link.key("fit").value_or("1")) && context.fits_subject && !framed_here) {
    view.fov_rad = fitted_fov_rad(library, view, aspect);
  }
  const bool present = state.at_real_time && view.time.utc_days == read_time("now", context.unix_s);
  state.clock = present ? Clock::present(context.unix_s) : Clock(view.time.utc_days, context.unix_s);
  state.clock.read_token(link, context.unix_s);
  return state;
}

}  // namespace orrery::scene::space
