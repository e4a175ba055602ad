#include "protocol/address.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include <boost/algorithm/string/predicate.hpp>
#include <fmt/core.h>

#include "protocol/degrees.hpp"
#include "protocol/error.hpp"
#include "protocol/link.hpp"
#include "protocol/text.hpp"

namespace orrery::protocol {
namespace {

/// From the end of the first `start` to the next of the characters `ends`.
std::optional<std::string_view> text_after(std::string_view text, std::string_view start,
                                           std::string_view ends) {
  const auto at = text.find(start);
  if (at == std::string_view::npos) return std::nullopt;
  text.remove_prefix(at + start.size());
  return text.substr(0, text.find_first_of(ends));
}

std::optional<std::string_view> query_value(std::string_view address, std::string_view name) {
  const auto first = text_after(address, fmt::format("?{}=", name), "&#");
  return first ? first : text_after(address, fmt::format("&{}=", name), "&#");
}

std::optional<LatLng> lat_lng_of(std::string_view latitude, std::string_view longitude) {
  return as_lat_lng(fmt::format("{};{}", latitude, longitude));
}

/// The pin of a Google, Apple or OpenStreetMap address, or else the middle of its map.
std::optional<LatLng> point_on_map(std::string_view address) {
  if (const auto pin = text_after(address, "!3d", "?&#")) {
    if (const auto east = text_after(*pin, "!4d", "!"))
      return lat_lng_of(pin->substr(0, pin->find('!')), *east);
  }
  if (const auto north = query_value(address, "mlat"))
    return lat_lng_of(*north, query_value(address, "mlon").value_or(""));
  for (const auto typed :
       {query_value(address, "q"), query_value(address, "query"), query_value(address, "ll"),
        text_after(address, "/place/", "/?"), text_after(address, "/search/", "/?")}) {
    std::string words(typed.value_or(""));
    std::ranges::replace(words, '+', ' ');
    if (const auto point = as_lat_lng(unescape_link_text(words))) return point;
  }
  const auto middle = split(text_after(address, "/@", "/?").value_or(""), ',');
  if (middle.size() >= 2) return lat_lng_of(middle[0], middle[1]);
  const auto tile = split(text_after(address, "#map=", "&").value_or(""), '/');
  return tile.size() == 3 ? lat_lng_of(tile[1], tile[2]) : std::nullopt;
}

bool is_map_address(std::string_view address) {
  static constexpr std::array marks{"google.", "goo.gl/", "maps.apple.", "openstreetmap.org"};
  const std::string_view site = address.substr(0, address.find_first_of("#;@?"));
  return std::ranges::any_of(marks, [&](const char* mark) { return boost::icontains(site, mark); }) &&
         boost::icontains(site, "map");
}

}  // namespace

std::string link_in_address(std::string_view text) {
  text = trimmed(text);
  if (is_map_address(text)) {
    const auto point = point_on_map(text);
    if (!point) {
      throw Error(
          "bad_link",
          "That map's address holds no latitude and longitude. Give the place as earth@48.8584,2.2945.");
    }
    return fmt::format("{}@{},{}", text_after(text, "/maps/space/", "/").value_or("earth"),
                       write_number(point->latitude_deg, 7), write_number(point->longitude_deg, 7));
  }
  const bool is_url = boost::istarts_with(text, "http://") || boost::istarts_with(text, "https://");
  if (const auto mark = text.find('#'); mark != std::string_view::npos) {
    const std::string_view before = text.substr(0, mark);
    const bool is_page = is_url || before.empty() || before.ends_with('/');
    // Otherwise it may be in a value, or stand where a semicolon should.
    const bool in_link =
        before.find(';') != std::string_view::npos || starts_with_field(text.substr(mark + 1));
    return std::string(is_page || !in_link ? text.substr(mark + 1) : text);
  }
  if (!is_url) return std::string(text);
  if (const auto view = query_value(text, "view")) {
    // Keys that were joined on with '&' stand among the snapshot's own parameters.
    std::string link(*view);
    for (const std::string_view name : {"t", "from", "fov", "look"}) {
      if (const auto value = query_value(text, name)) link += fmt::format(";{}={}", name, *value);
    }
    return link;
  }
  const bool is_front_page =
      text.find('?') == std::string_view::npos && (text.ends_with('/') || std::ranges::count(text, '/') == 2);
  if (!is_front_page) throw Error("bad_link", "That address holds no view: it has nothing after # or view=.");
  return {};
}

}  // namespace orrery::protocol
