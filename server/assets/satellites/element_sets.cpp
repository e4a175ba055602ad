#include "server/assets/satellites/element_sets.hpp"

#include <cmath>

#include <fmt/format.h>

#include "server/assets/files.hpp"
#include "server/assets/scanning.hpp"
#include "server/assets/slug.hpp"
#include "server/astro/units.hpp"

namespace orrery::assets {

void add_element_set(std::vector<ElementSet>& sets, ElementSet set, const std::string& source,
                     const std::string& place) {
  const astro::sgp4::Elements& elements = set.elements;
  const auto require = [&](bool holds, std::string_view reason) {
    if (!holds) refuse(source, place, reason);
  };
  require(elements.revolutions_a_day > 0 && elements.revolutions_a_day < 20,
          "the mean motion must be above 0 and below 20");
  require(elements.eccentricity >= 0 && elements.eccentricity < 1,
          "the eccentricity must be from 0 to below 1");
  require(elements.inclination_rad >= 0 && elements.inclination_rad <= astro::pi,
          "the inclination must be from 0° to 180°");
  for (const double angle_rad : {elements.node_rad, elements.perigee_rad, elements.anomaly_rad})
    require(std::abs(angle_rad) < 2.001 * astro::pi, "the angles must be within 360°");
  require(set.name.size() <= 80 && set.launch.size() <= 20 && plain_words(set.name + set.launch).has_value(),
          "the name must be UTF-8 text of at most 80 bytes");
  if (sets.size() == most_element_sets)
    refuse(source, place, fmt::format("is past the limit of {} sets", most_element_sets));
  sets.push_back(std::move(set));
}

std::vector<ElementSet> read_element_sets(std::string text, const std::string& source) {
  text = with_plain_spaces(std::move(text));
  std::vector<ElementSet> sets = is_omm(text) ? read_omm(text, source) : read_two_line_sets(text, source);
  if (sets.empty()) refuse(source, "", "holds no satellites: it must be TLE or OMM, as CelesTrak gives them");
  return sets;
}

}  // namespace orrery::assets
