#include "server/api/at_home.hpp"

#include <cmath>
#include <optional>

#include <fmt/format.h>
#include <glm/gtc/quaternion.hpp>
#include <nlohmann/json.hpp>

#include "server/almanac/lookout.hpp"
#include "server/api/background.hpp"
#include "server/api/site.hpp"
#include "server/api/text.hpp"
#include "server/api/view_query.hpp"
#include "server/astro/calendar.hpp"
#include "server/scene/space/links/paired_links.hpp"

namespace orrery::api {
namespace {

using protocol::Link;

void drop_key(Link& link, std::string_view name) {
  std::erase_if(link.keys, [&](const auto& key) { return lowered(key.first) == name; });
}

/// Azimuth and elevation in degrees, of a `cq` that is fixed to the Earth.
glm::dvec2 look_of(std::string_view cq, const protocol::Coordinates& place) {
  const std::vector<double> q = protocol::read_numbers("cq", cq, 4);
  const glm::dvec3 in_link_axes = glm::normalize(glm::dquat(q[3], q[0], q[1], q[2])) * glm::dvec3(0, 0, -1);
  const glm::dvec3 forward{in_link_axes.x, -in_link_axes.z, in_link_axes.y};
  const double latitude = glm::radians(place.latitude_deg);
  const double longitude = glm::radians(place.longitude_deg);
  const glm::dvec3 up{std::cos(latitude) * std::cos(longitude), std::cos(latitude) * std::sin(longitude),
                      std::sin(latitude)};
  const glm::dvec3 east{-std::sin(longitude), std::cos(longitude), 0};
  const glm::dvec2 level{glm::dot(forward, east), glm::dot(forward, glm::cross(up, east))};
  return glm::degrees(
      glm::dvec2(std::atan2(level.x, level.y), std::atan2(glm::dot(forward, up), glm::length(level))));
}

/// Nothing for "now" and "tonight", which mean the same anywhere.
std::optional<std::string> shifted_time(std::string_view time, double by_days) {
  std::optional<double> days = protocol::as_number(time, "jd");
  if (!days) days = astro::read_iso(time);
  return days ? std::optional(protocol::write_number(*days + by_days, 6, 5) + "jd") : std::nullopt;
}

void shift_clock(Link& link, double by_days) {
  for (auto& [name, value] : link.keys) {
    if (lowered(name) == "t") value = shifted_time(value, by_days).value_or(value);
  }
  for (auto& [name, arguments] : link.tokens) {
    std::vector<std::string> settings;
    for (const std::string_view setting : parts_of(arguments, ',')) {
      constexpr std::size_t name_length = 6;
      const bool is_time = setting.starts_with("since=") || setting.starts_with("until=");
      const auto time = is_time ? shifted_time(setting.substr(name_length), by_days) : std::nullopt;
      settings.push_back(time ? std::string(setting.substr(0, name_length)) + *time : std::string(setting));
    }
    arguments = fmt::format("{}", fmt::join(settings, ","));
  }
}

/// Moves one view, facing the equator if it did. Gives the longitude that it left, or nothing if it is not on
/// the Earth's ground.
std::optional<double> move_home(Link& link, const scene::View& view, const almanac::Lookout& home) {
  const nlohmann::json status = view.status();
  const Link written = protocol::read_link(view.link(scene::LinkTime::fixed));
  if (!status.contains("place") || !written.position) return std::nullopt;
  const protocol::Coordinates from = protocol::read_coordinates(*written.position);

  // Without `from`, the target is the Earth or the place that is being left.
  const bool has_own_target = written.key("from") && !(status["target"]["kind"] == "place");
  std::optional<glm::dvec2> look;
  if (const auto given = link.key("look")) {
    const std::vector<std::string_view> angles = protocol::split(*given, ',');
    const auto angle = [&](std::size_t i) { return protocol::as_number(angles.at(i), "deg").value_or(0); };
    look = {angle(0), angles.size() > 1 ? angle(1) : 0};
  } else if (link.key("cq") && written.has_letter('L') && !written.has_letter('T')) {
    look = look_of(written.key("cq").value_or(""), from);
  }
  for (const char* name : {"from", "cq", "look", "frame"}) drop_key(link, name);
  link.position = fmt::format("{:.4f},{:.4f}", home.latitude_deg, home.longitude_deg);
  link.target = has_own_target ? written.target : "sun/earth";
  if (has_own_target) link.keys.emplace_back("from", "earth");
  if (look) {
    if ((from.latitude_deg < 0) != (home.latitude_deg < 0)) look->x = 180 - look->x;
    link.keys.emplace_back("look", protocol::write_number(look->x - 360 * std::floor(look->x / 360), 2) +
                                       "," + protocol::write_number(look->y, 2));
  }
  return from.longitude_deg;
}

/// Of two views, whichever are on the ground. The clock keeps the solar time of the first of those.
Link link_at_home(Link link, const almanac::Lookout& home, const scene::Opener& scenes, double unix_s) {
  auto second = scene::space::second_link_in(link);
  const std::string pairing(second ? name_of(second->pairing) : "");
  if (second) {
    std::erase_if(link.keys, [&](const auto& key) {
      return protocol::split(lowered(key.first), '.').front() == pairing;
    });
  }
  const auto move = [&](Link& one) {
    return move_home(one, *scenes.open(one, {.unix_s = unix_s}).view, home);
  };
  std::optional<double> left_deg = move(link);
  if (second) {
    Link& other = second->link;
    if (const auto other_left_deg = move(other); !left_deg) left_deg = other_left_deg;
    link.keys.emplace_back(pairing, protocol::write_link({other.target, other.position}));
    for (const auto& [name, value] : other.keys)
      link.keys.emplace_back(fmt::format("{}.{}", pairing, name), value);
  }
  if (!left_deg)
    throw protocol::Error("bad_link", "Only a view from the ground on the Earth can be moved home.");
  shift_clock(link, (*left_deg - home.longitude_deg) / 360);
  return link;
}

}  // namespace

void add_at_home_route(Site& site, const assets::Library& library, const scene::Opener& scenes,
                       const session::HostClock& clock) {
  const auto move = [&library, &scenes, &clock](const Request& request) {
    const almanac::Lookout home = almanac::read_lookout(library, request.parameter("at").value_or(""));
    if (is_city_link(request.link)) throw protocol::Error("bad_link", "A code city cannot be moved home.");
    const Link moved = link_at_home(request.link, home, scenes, clock.unix_s());
    return json_response({{"link", protocol::write_link(moved)}});
  };
  site.add({.path = "/api/at-home",
            .takes_link = true,
            .most_at_once = 256,
            .handler = Background("home").handler(move)});
}

}  // namespace orrery::api
