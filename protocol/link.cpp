#include "protocol/link.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <memory>

#include <boost/url/encode.hpp>
#include <boost/url/pct_string_view.hpp>
#include <boost/url/rfc/unreserved_chars.hpp>
#include <fmt/core.h>
#include <utf8proc.h>

#include "protocol/address.hpp"
#include "protocol/degrees.hpp"
#include "protocol/error.hpp"
#include "protocol/text.hpp"

namespace orrery::protocol {
namespace {

struct LengthUnit {
  std::string_view name;
  double metres;
};

constexpr auto length_units =
    std::to_array<LengthUnit>({{"Tm", 1e12}, {"Gm", 1e9}, {"Mm", 1e6}, {"km", 1e3}, {"m", 1}});
constexpr double highest_m = 1e25;

bool same_letters(std::string_view a, std::string_view b) {
  return std::ranges::equal(
      a, b, [](unsigned char x, unsigned char y) { return std::tolower(x) == std::tolower(y); });
}

std::optional<std::string_view> last_field(const Link::Fields& fields, std::string_view name) {
  const auto found = std::find_if(fields.rbegin(), fields.rend(),
                                  [&](const auto& field) { return same_letters(field.first, name); });
  if (found == fields.rend()) return std::nullopt;
  return found->second;
}

std::string mapped_link_text(std::string_view text, int options) {
  utf8proc_uint8_t* mapped = nullptr;
  const auto size = utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text),
                                 &mapped, static_cast<utf8proc_option_t>(options));
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(mapped, std::free);
  if (size < 0) throw Error("bad_link", "The link is not UTF-8 text.");
  return {mapped, mapped + size};
}

bool is_field_name(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '_' || letter == '.' || letter == '-';
  });
}

/// Other addresses teach people to join keys on with '&' and '?'.
std::string with_semicolons(std::string text) {
  for (std::size_t at = text.find_first_of("&?#"); at != std::string::npos;
       at = text.find_first_of("&?#", at + 1)) {
    if (text.compare(text.rfind(';', at) + 1, 4, "sel=") == 0) continue;
    if (text.compare(at, 5, "&amp;") == 0) text.erase(at + 1, 4);
    if (starts_with_field(std::string_view(text).substr(at + 1))) text[at] = ';';
  }
  return text;
}

/// Unknown keys and tokens are ignored, so one that is a slip for something else must be caught here.
void check_field(std::string_view part, std::string_view name, char mark) {
  static constexpr auto keys = std::to_array<std::string_view>({"t", "from", "fov", "look"});
  const bool nameless = !name.empty() && std::isdigit(static_cast<unsigned char>(name.front())) != 0;
  const bool run_together = mark == '=' && name.find_first_of(" ,/@") != std::string_view::npos;
  if (nameless || run_together || (mark == ':' && std::ranges::count(keys, name) > 0)) {
    refuse_link_value("A part of the link", part,
                      "key=value after a semicolon, as in earth/dallas;t=2024-04-08");
  }
}

std::optional<double> as_height_m(std::string_view text) {
  for (const LengthUnit& unit : length_units) {
    if (!text.ends_with(unit.name)) continue;
    const auto count = as_number(trimmed(text.substr(0, text.size() - unit.name.size())));
    if (count && std::abs(*count * unit.metres) <= highest_m) return *count * unit.metres;
  }
  return as_number(text) == 0 ? std::optional(0.0) : std::nullopt;
}

std::string write_height(double height_m, double within_m) {
  for (const LengthUnit& unit : length_units) {
    const double count = height_m / unit.metres;
    // Digits beyond a double's fifteenth would change each time the link is read and written.
    const int meaningful = 15 - static_cast<int>(std::ceil(std::log10(std::abs(count) + 1)));
    const std::string text =
        write_number(count, std::min(decimals_for(within_m / unit.metres, 6), meaningful));
    if (text != "0" && (unit.metres == 1 || std::abs(*as_number(text)) >= 1))
      return text + std::string(unit.name);
  }
  return "0";
}

}  // namespace

std::optional<std::string_view> Link::key(std::string_view name) const { return last_field(keys, name); }
std::optional<std::string_view> Link::token(std::string_view name) const { return last_field(tokens, name); }
bool Link::has_letter(char letter) const {
  return key("s").value_or("").find(letter) != std::string_view::npos;
}

Link read_link(std::string_view text) {
  if (text.size() > max_link_bytes) {
    throw Error("bad_link",
                fmt::format("The link has {} bytes, and the limit is {}.", text.size(), max_link_bytes));
  }
  Link link{.text = std::string(text)};
  const std::string decoded = with_semicolons(link_in_address(unescape_link_text(link_in_address(text))));
  bool first = true;
  for (const std::string_view part : split(decoded, ';')) {
    const auto at = part.find_first_of(first ? "@=" : ":=");
    const char mark = at == std::string_view::npos ? '\0' : part[at];
    const std::string_view name = trimmed(part.substr(0, at));
    const std::string_view value = mark == '\0' ? "" : trimmed(part.substr(at + 1));
    if (first && mark != '=') {
      link.target = link_name(name);
      if (!value.empty()) link.position = value;
    } else if (mark == '\0' && !name.empty() && link.target.empty() && !link.position) {
      refuse_link_value("A part of the link", part, "key=value, since only the first part can be the target");
    } else {
      check_field(part, name, mark);
      if (mark != '\0') (mark == '=' ? link.keys : link.tokens).emplace_back(name, value);
    }
    first = false;
  }
  return link;
}

std::string write_link(const Link& link) {
  std::string text = link.target;
  if (link.position) text += "@" + *link.position;
  for (const auto& [name, value] : link.keys) text += fmt::format(";{}={}", name, value);
  for (const auto& [name, arguments] : link.tokens) text += fmt::format(";{}:{}", name, arguments);
  return text;
}

std::string link_name(std::string_view name) {
  std::string folded = mapped_link_text(trimmed(name, " \t\r\n/"), UTF8PROC_DECOMPOSE | UTF8PROC_STRIPMARK |
                                                                       UTF8PROC_CASEFOLD | UTF8PROC_IGNORE);
  std::ranges::replace(folded, ' ', '-');
  return folded;
}

std::string escape_link_text(std::string_view text) {
  const auto plain = boost::urls::unreserved_chars + boost::urls::grammar::lut_chars("/:,");
  return boost::urls::encode(boost::urls::encode({text.data(), text.size()}, plain), plain);
}

std::string unescape_link_text(std::string_view value) {
  const auto encoded = boost::urls::make_pct_string_view({value.data(), value.size()});
  if (!encoded) throw Error("bad_link", "The link has a % without two hexadecimal digits after it.");
  return mapped_link_text(encoded->decode(), 0);
}

bool starts_with_field(std::string_view text) {
  const auto mark = text.find('=');
  return text.starts_with("time:") || (mark != std::string_view::npos && is_field_name(text.substr(0, mark)));
}

void refuse_link_value(std::string_view name, std::string_view value, std::string_view wanted) {
  throw Error("bad_link", fmt::format(R"({} is "{}", but it must be {}.)", name, value, wanted));
}

std::optional<double> as_number(std::string_view text, std::string_view unit) {
  if (text.size() > unit.size() && same_letters(text.substr(text.size() - unit.size()), unit)) {
    text = trimmed(text.substr(0, text.size() - unit.size()));
  }
  for (const std::string_view minus : {"−", "–"}) {
    if (!text.starts_with(minus)) continue;
    text.remove_prefix(minus.size());
    const bool digits = !text.empty() && std::isdigit(static_cast<unsigned char>(text.front())) != 0;
    const auto size = digits ? as_number(text) : std::nullopt;
    return size ? std::optional(-*size) : std::nullopt;
  }
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc() || end != text.end() || !std::isfinite(number)) return std::nullopt;
  return number;
}

double read_number(std::string_view name, std::string_view text, double least, double most,
                   std::string_view unit) {
  const auto number = as_number(text, unit);
  if (!number || *number < least || *number > most) {
    refuse_link_value(name, text, fmt::format("a number from {} to {}", least, most));
  }
  return *number;
}

std::vector<double> read_numbers(std::string_view name, std::string_view text, std::size_t count) {
  const auto parts = split(text, ',');
  std::vector<double> numbers;
  for (const std::string_view part : parts) {
    const auto number = as_number(part);
    if (!number || parts.size() != count) {
      refuse_link_value(name, text, fmt::format("{} numbers parted by commas", count));
    }
    numbers.push_back(*number);
  }
  return numbers;
}

bool read_switch(std::string_view name, std::string_view text) {
  if (text == "1" || same_letters(text, "on") || same_letters(text, "true")) return true;
  if (text == "0" || same_letters(text, "off") || same_letters(text, "false")) return false;
  refuse_link_value(name, text, "1 or 0");
}

std::string write_number(double value, int decimals, int kept_decimals) {
  std::string text = fmt::format("{:.{}f}", value, decimals);
  for (; decimals > kept_decimals && text.ends_with('0'); --decimals) text.pop_back();
  if (text.ends_with('.')) text.pop_back();
  if (text.find_first_not_of("-0.") == std::string::npos && text.starts_with('-')) text.erase(0, 1);
  return text;
}

Coordinates read_coordinates(std::string_view text) {
  const auto parts = split(text, ',');
  if (parts.size() == 3) {
    const auto latitude = as_latitude(parts[0]);
    const auto longitude = as_longitude(parts[1]);
    const auto height_m = as_height_m(parts[2]);
    if (!latitude) refuse_link_value("lat", parts[0], "degrees from -90 to 90, such as 48.86 or 48°51'N");
    if (!longitude) refuse_link_value("lng", parts[1], "degrees from -360 to 360, such as -2.35 or 2°21'W");
    if (!height_m)
      refuse_link_value("alt", parts[2], "a length of at most 1e25 m that ends in m, km, Mm, Gm or Tm");
    return {*latitude, *longitude, *height_m};
  }
  if (const auto place = as_lat_lng(text)) return {place->latitude_deg, place->longitude_deg, 0, true};
  const auto place = as_lat_lng(text.substr(0, text.rfind(',')));
  const auto height_m = as_height_m(parts.back());
  if (!place || !height_m) {
    refuse_link_value("The position", text, "lat,lng or lat,lng,alt, such as 48.85,2.35,300km");
  }
  return {place->latitude_deg, place->longitude_deg, *height_m};
}

std::string write_coordinates(const Coordinates& place, double within_deg, double within_m) {
  const int decimals = decimals_for(within_deg, 6);
  return fmt::format("{},{},{}", write_number(place.latitude_deg, decimals),
                     write_number(place.longitude_deg, decimals), write_height(place.height_m, within_m));
}

int decimals_for(double error, int least) {
  return static_cast<int>(std::clamp<double>(std::ceil(-std::log10(2 * error)), least, 15));
}

}  // namespace orrery::protocol
