#include "protocol/degrees.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cmath>
#include <string>

#include <boost/algorithm/string/replace.hpp>

#include "protocol/link.hpp"
#include "protocol/text.hpp"

namespace orrery::protocol {
namespace {

constexpr std::size_t longest_angles_bytes = 100;
/// What stands for degrees, minutes and seconds once the text is plain.
constexpr std::string_view angle_marks = "d'\"";
constexpr std::string_view hemispheres = "nsew";

struct Angle {
  double degrees = 0;
  char hemisphere = 0;
};

/// Lower-case ASCII, with one spelling for each mark.
std::string plain_angles(std::string_view text) {
  static constexpr auto spellings =
      std::to_array<std::pair<std::string_view, std::string_view>>({{"°", "d"},
                                                                    {"º", "d"},
                                                                    {"˚", "d"},
                                                                    {"deg", "d"},
                                                                    {"′", "'"},
                                                                    {"’", "'"},
                                                                    {"´", "'"},
                                                                    {"″", "\""},
                                                                    {"”", "\""},
                                                                    {"''", "\""},
                                                                    {"−", "-"},
                                                                    {"–", "-"},
                                                                    {"\u00a0", " "},
                                                                    {"\u202f", " "},
                                                                    {"\t", " "}});
  std::string plain(text);
  for (char& letter : plain) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  for (const auto& [typed, meant] : spellings) boost::replace_all(plain, typed, meant);
  return plain;
}

/// Degrees, then minutes and seconds if there are any. Spaces alone part them only if `spaced`.
std::optional<double> sexagesimal(std::string text, bool spaced) {
  std::ranges::replace(text, ',', '.');
  std::string_view rest = text;
  double degrees = 0;
  double unit = 1;
  for (const char mark : angle_marks) {
    if (rest.empty() || std::isdigit(static_cast<unsigned char>(rest.front())) == 0) return std::nullopt;
    double count = 0;
    const char* end = std::from_chars(rest.begin(), rest.end(), count, std::chars_format::fixed).ptr;
    if (unit < 1 && count >= 60) return std::nullopt;
    degrees += count * unit;
    unit /= 60;
    rest = trimmed({end, rest.end()});
    const bool marked = rest.starts_with(mark) || (rest.starts_with(':') && rest.size() > 1);
    if (marked) rest = trimmed(rest.substr(1));
    if (rest.empty()) return degrees;
    if (count != std::floor(count) || !(marked || spaced)) return std::nullopt;
  }
  return std::nullopt;
}

std::optional<Angle> plain_angle(std::string_view text) {
  text = trimmed(text);
  if (const auto number = as_number(text)) return Angle{*number};
  if (text.empty()) return std::nullopt;
  char hemisphere = 0;
  bool negative = false;
  if (hemispheres.find(text.back()) != std::string_view::npos) {
    hemisphere = text.back();
    text.remove_suffix(1);
  } else if (hemispheres.find(text.front()) != std::string_view::npos) {
    hemisphere = text.front();
    text.remove_prefix(1);
  } else if (text.front() == '-' || text.front() == '+') {
    negative = text.front() == '-';
    text.remove_prefix(1);
  }
  const auto degrees = sexagesimal(std::string(trimmed(text)), hemisphere != 0);
  if (!degrees) return std::nullopt;
  return Angle{negative || hemisphere == 's' || hemisphere == 'w' ? -*degrees : *degrees, hemisphere};
}

std::optional<Angle> typed_angle(std::string_view text) {
  // Tables hold plain numbers by the hundred thousand.
  if (const auto number = as_number(text)) return Angle{*number};
  return text.size() <= longest_angles_bytes ? plain_angle(plain_angles(text)) : std::nullopt;
}

bool is_latitude(const Angle& angle) {
  return std::abs(angle.degrees) <= 90 && angle.hemisphere != 'e' && angle.hemisphere != 'w';
}

bool is_longitude(const Angle& angle) {
  return std::abs(angle.degrees) <= 360 && angle.hemisphere != 'n' && angle.hemisphere != 's';
}

std::optional<LatLng> pair_of_angles(std::string_view first_text, std::string_view second_text) {
  const auto first = plain_angle(first_text);
  const auto second = plain_angle(second_text);
  if (!first || !second) return std::nullopt;
  if (is_latitude(*first) && is_longitude(*second)) return LatLng{first->degrees, second->degrees};
  const bool lettered = first->hemisphere != 0 && second->hemisphere != 0;
  if (lettered && is_longitude(*first) && is_latitude(*second))
    return LatLng{second->degrees, first->degrees};
  return std::nullopt;
}

}  // namespace

std::optional<double> as_latitude(std::string_view text) {
  const auto angle = typed_angle(text);
  return angle && is_latitude(*angle) ? std::optional(angle->degrees) : std::nullopt;
}

std::optional<double> as_longitude(std::string_view text) {
  const auto angle = typed_angle(text);
  return angle && is_longitude(*angle) ? std::optional(angle->degrees) : std::nullopt;
}

std::optional<LatLng> as_lat_lng(std::string_view text) {
  if (text.size() > longest_angles_bytes) return std::nullopt;
  const std::string whole = plain_angles(text);
  const std::string_view plain = trimmed(whole, " ()[]");
  std::optional<LatLng> found;
  for (std::size_t at = 1; at < plain.size(); ++at) {
    const bool parted = std::string_view(",;/ ").find(plain[at]) != std::string_view::npos;
    // In "48N2E" only the letter parts them.
    const bool after_letter = at > 1 && (plain[at - 1] == 'n' || plain[at - 1] == 's') &&
                              hemispheres.find(plain.back()) != std::string_view::npos;
    if (!parted && !after_letter) continue;
    const auto pair = pair_of_angles(plain.substr(0, at), plain.substr(parted ? at + 1 : at));
    if (!pair) continue;
    if (found && *found != *pair) return std::nullopt;
    found = pair;
  }
  return found;
}

}  // namespace orrery::protocol
