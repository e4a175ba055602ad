#include "server/scene/globe/links.hpp"

#include <cmath>

#include "protocol/degrees.hpp"
#include "protocol/text.hpp"
#include "server/astro/units.hpp"

namespace orrery::scene::globe {
namespace {

constexpr int angle_decimals = 4;
/// From the Sun to the middle of a new view: mostly day, with the evening coming up on the right.
constexpr double afternoon_rad = 30 * astro::degree;

/// `lat,lng`. A height may follow, as in the links of the solar system, but parallel rays have no use for it.
picture::GlobePoint read_point(std::string_view name, std::string_view text) {
  const std::vector<std::string_view> parts = protocol::split(text, ',');
  if (parts.size() == 3) {
    const protocol::Coordinates place = protocol::read_coordinates(text);
    return {place.latitude_deg * astro::degree, std::remainder(place.longitude_deg, 360) * astro::degree};
  }
  // A plain longitude may run past a whole turn.
  const auto east_deg = parts.size() == 2 ? protocol::as_number(parts[1]) : std::nullopt;
  const auto north_deg = protocol::as_latitude(parts[0]);
  const auto place =
      east_deg && north_deg ? protocol::LatLng{*north_deg, *east_deg} : protocol::as_lat_lng(text);
  if (!place) protocol::refuse_link_value(name, text, "a latitude from -90 to 90, then a longitude");
  return {place->latitude_deg * astro::degree, std::remainder(place->longitude_deg, 360) * astro::degree};
}

std::string write_angle(double angle_rad) {
  return protocol::write_number(std::remainder(angle_rad / astro::degree, 360), angle_decimals);
}

std::string write_point(const picture::GlobePoint& point) {
  return write_angle(point.latitude_rad) + "," + write_angle(point.longitude_rad);
}

}  // namespace

State read_state(const protocol::Link& link, const Atlas& atlas, double unix_s) {
  const std::size_t slash = link.target.rfind('/');
  State state{
      .atlas = &atlas,
      .planet = &atlas.planet(slash == std::string::npos ? "earth" : link.target.substr(slash + 1)),
      .clock = is_timeless(link) ? Clock::present(unix_s) : Clock(read_time(*link.key("t"), unix_s), unix_s),
      .layers = read_layers(link, layer_rows)};
  state.clock.read_token(link, unix_s);
  if (const auto sun = link.key("sun")) state.moved_sun = read_point("sun", *sun);

  state.roll_rad =
      protocol::read_number("roll", link.key("roll").value_or("0"), -360, 360, "deg") * astro::degree;
  state.zoom = protocol::read_number("zoom", link.key("zoom").value_or("1"), least_zoom, most_zoom);
  if (const auto spin = link.key("spin")) {
    state.spin_deg_s = protocol::read_number("spin", *spin, -fastest_spin_deg_s, fastest_spin_deg_s);
  }
  if (link.position) {
    state.middle = read_point("the position", *link.position);
  } else if (link.key("t") || state.moved_sun || !state.spinning()) {
    state.middle = {0, state.sun().longitude_rad + afternoon_rad};
  } else {
    // No hour was asked for, and the spin would soon leave the true one: so show the best-known face.
    state.moved_sun = {state.sun().latitude_rad, -afternoon_rad};
  }
  return state;
}

std::string write_state(const State& state, LinkTime time) {
  const bool as_shown = time == LinkTime::fixed || time == LinkTime::resumed;
  const bool dated = time == LinkTime::fixed || (as_shown && !state.clock.live());
  protocol::Link link{.target = "globe/" + state.planet->body->slug};
  // A spinning globe keeps its side to the Sun, so at another time it must find the day side again.
  if (as_shown || state.spin_deg_s == 0) link.position = write_point(state.middle);
  link.keys.emplace_back("t", dated ? write_time(state.clock.utc_days()) : "now");
  if (as_shown && state.moved_sun) link.keys.emplace_back("sun", write_point(*state.moved_sun));
  if (const std::string roll = write_angle(state.roll_rad); roll != "0") link.keys.emplace_back("roll", roll);
  if (const std::string zoom = protocol::write_number(state.zoom, 4); zoom != "1")
    link.keys.emplace_back("zoom", zoom);
  // A spin would take the Sun from where it truly is.
  const double spin_deg_s = as_shown ? state.spin_deg_s : 0;
  if (spin_deg_s != default_spin_deg_s) link.keys.emplace_back("spin", protocol::write_number(spin_deg_s, 6));
  write_layers(link, layer_rows, state.layers);
  if (as_shown) state.clock.write_token(link);
  return protocol::write_link(link);
}

bool is_timeless(const protocol::Link& link) {
  const std::string time = protocol::link_name(link.key("t").value_or("now"));
  return time == "now" || time == "tonight";
}

}  // namespace orrery::scene::globe
