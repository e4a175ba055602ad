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

#include "protocol/error.hpp"

namespace orrery::protocol {
namespace {

struct LengthUnit {
  std::string_view name;
  double metres;
};

constexpr auto length_units =
    std::to_array<LengthUnit>({{"Tm", 1e12}, {"Gm", 1e9}, {"Mm", 1e6}, {"km", 1e3}, {"m", 1}});
constexpr double highest_m = 1e25;

std::string_view without_outer(std::string_view text, std::string_view characters = " \t\r\n") {
  text.remove_prefix(std::min(text.find_first_not_of(characters), text.size()));
  return text.substr(0, text.find_last_not_of(characters) + 1);
}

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

/// A page's address holds its link after '#', and a snapshot's in `view=`.
std::string_view link_in_address(std::string_view text) {
  if (const auto mark = text.find('#'); mark != std::string_view::npos) return text.substr(mark + 1);
  if (!same_letters(text.substr(0, 7), "http://") && !same_letters(text.substr(0, 8), "https://"))
    return text;
  for (const std::string_view parameter : split_link_text(text.substr(text.find('?') + 1), '&')) {
    if (parameter.starts_with("view=")) return parameter.substr(5);
  }
  return {};
}

double read_height_m(std::string_view text) {
  for (const LengthUnit& unit : length_units) {
    if (!text.ends_with(unit.name)) continue;
    const auto count = as_number(without_outer(text.substr(0, text.size() - unit.name.size())));
    if (count && std::abs(*count * unit.metres) <= highest_m) return *count * unit.metres;
  }
  if (as_number(text) == 0) return 0;
  refuse_link_value("alt", text, "a length of at most 1e25 m that ends in m, km, Mm, Gm or Tm");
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
  const std::string decoded = unescape_link_text(link_in_address(without_outer(text)));
  Link link;
  bool first = true;
  for (const std::string_view part : split_link_text(link_in_address(without_outer(decoded)), ';')) {
    const auto mark = part.find_first_of(first ? "@=" : ":=");
    const std::string_view name = without_outer(part.substr(0, mark));
    const std::string_view value = mark == std::string_view::npos ? "" : without_outer(part.substr(mark + 1));
    if (mark != std::string_view::npos && part[mark] != '@') {
      (part[mark] == '=' ? link.keys : link.tokens).emplace_back(name, value);
    } else if (first) {
      link.target = link_name(name);
      if (!value.empty()) link.position = value;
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
  std::string folded =
      mapped_link_text(without_outer(name, " \t\r\n/"),
                       UTF8PROC_DECOMPOSE | UTF8PROC_STRIPMARK | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE);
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

std::vector<std::string_view> split_link_text(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(separator, start), text.size());
    parts.push_back(without_outer(text.substr(start, end - start)));
    start = end + 1;
  }
  return parts;
}

void refuse_link_value(std::string_view name, std::string_view value, std::string_view wanted) {
  throw Error("bad_link", fmt::format(R"({} is "{}", but it must be {}.)", name, value, wanted));
}

std::optional<double> as_number(std::string_view text, std::string_view unit) {
  if (text.size() > unit.size() && same_letters(text.substr(text.size() - unit.size()), unit)) {
    text = without_outer(text.substr(0, text.size() - unit.size()));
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
  const auto parts = split_link_text(text, ',');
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
  const auto parts = split_link_text(text, ',');
  if (parts.size() != 3) refuse_link_value("The position", text, "lat,lng,alt, such as 48.85,2.35,300km");
  return {read_number("lat", parts[0], -90, 90), read_number("lng", parts[1], -360, 360),
          read_height_m(parts[2])};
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
