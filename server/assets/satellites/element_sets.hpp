#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "server/astro/sgp4/elements.hpp"

namespace orrery::assets {

inline constexpr std::size_t largest_satellite_file_mb = 128;
inline constexpr std::size_t most_element_sets = 100'000;

struct ElementSet {
  int number = 0;      ///< In NORAD's catalogue.
  std::string name;    ///< May be empty.
  std::string launch;  ///< "1998-067A"; may be empty.
  astro::sgp4::Elements elements;
};

/// Reads what CelesTrak gives: two- and three-line sets, and OMM as JSON, CSV, XML or KVN. There is at least
/// one. Throws protocol::Error naming `source`, and the line or the JSON record that is at fault.
std::vector<ElementSet> read_element_sets(std::string text, const std::string& source);

/// The parts of that.
std::vector<ElementSet> read_two_line_sets(std::string_view text, const std::string& source);
bool is_omm(std::string_view text);
std::vector<ElementSet> read_omm(std::string_view text, const std::string& source);
/// Refuses elements that no satellite could have, and one set more than the limit.
void add_element_set(std::vector<ElementSet>& sets, ElementSet set, const std::string& source,
                     const std::string& place);

}  // namespace orrery::assets
