#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

/// The text of links, which all scenes share: `target@position;key=value;token:arguments`. What the parts
/// mean is up to the scene. Whatever reads throws Error "bad_link", naming the part that is wrong.
namespace orrery::protocol {

inline constexpr std::size_t max_link_bytes = 4096;

struct Link {
  using Fields = std::vector<std::pair<std::string, std::string>>;

  std::string target;  ///< As link_name() gives it.
  std::optional<std::string> position;
  Fields keys;  ///< In the order written. Names are compared without regard to case.
  Fields tokens;
  std::string text;  ///< What it was read from, before any decoding.

  /// The last of that name.
  std::optional<std::string_view> key(std::string_view name) const;
  std::optional<std::string_view> token(std::string_view name) const;
  bool has_letter(char letter) const;
};

/// Takes the text after '#', or a whole URL, percent-encoded or not. Before a key, '&', '?' and '#' part the
/// fields as ';' does, except in `sel`, whose value is free text.
Link read_link(std::string_view text);
/// Without the '#'. Free text in a value must have gone through escape_link_text().
std::string write_link(const Link& link);

/// Lower case, with no accents, hyphens for spaces, and no slash at either end: "earth/sao-paulo".
std::string link_name(std::string_view name);
/// For a value that may hold any character. It is encoded twice, since read_link() decodes before it splits.
std::string escape_link_text(std::string_view text);
std::string unescape_link_text(std::string_view value);

/// Whether it starts with `name=`, or with the clock's token.
bool starts_with_field(std::string_view text);
/// Throws: `name` is "`value`", but it must be `wanted`.
[[noreturn]] void refuse_link_value(std::string_view name, std::string_view value, std::string_view wanted);

/// A finite number, which may end in `unit`.
std::optional<double> as_number(std::string_view text, std::string_view unit = {});
double read_number(std::string_view name, std::string_view text, double least, double most,
                   std::string_view unit = {});
/// Exactly so many, parted by commas.
std::vector<double> read_numbers(std::string_view name, std::string_view text, std::size_t count);
/// 1, on or true; 0, off or false.
bool read_switch(std::string_view name, std::string_view text);
/// Rounded to `decimals`, and without trailing zeros beyond the first `kept_decimals`.
std::string write_number(double value, int decimals, int kept_decimals = 0);

struct Coordinates {
  double latitude_deg = 0;
  double longitude_deg = 0;  ///< East is positive.
  double height_m = 0;
  bool on_ground = false;  ///< No height was given.
};

/// `lat,lng,alt` or `lat,lng`, with the angles in any form of degrees.hpp.
Coordinates read_coordinates(std::string_view text);
/// With 6 decimals, or more to stay within the given errors.
std::string write_coordinates(const Coordinates& place, double within_deg, double within_m);
/// The decimals, `least` or more, that keep rounding within `error`.
int decimals_for(double error, int least);

}  // namespace orrery::protocol
