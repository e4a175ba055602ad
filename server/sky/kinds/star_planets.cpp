#include "server/sky/kinds/star_planets.hpp"

#include <fmt/format.h>

#include "server/assets/exoplanets.hpp"
#include "server/sky/search/names.hpp"

namespace orrery::sky {

void add_planet_facts(const assets::Library& library, int star, FactSheet& sheet) {
  const auto& known = library.derived<assets::PlanetHosts>();
  const auto found = known.by_star.find(star);
  if (found == known.by_star.end()) return;
  const assets::PlanetHost& host = known.hosts[found->second];
  const std::size_t count = host.planets.size();
  sheet.about += count == 1 ? " It has a known planet." : fmt::format(" It has {} known planets.", count);
  sheet.facts.insert(
      sheet.facts.begin() + 2,
      {"Planets known in 2022", fmt::format("{} {}", host.names.front(), fmt::join(host.planets, ", "))});
  if (!host.first_year.empty()) sheet.facts.push_back({"First planet found", host.first_year});
}

void list_planet_host_names(const assets::Library& library, NameList& list) {
  for (const assets::PlanetHost& host : library.derived<assets::PlanetHosts>().hosts) {
    if (!host.star) continue;
    const Target star = star_target(*host.star);
    for (const std::string& name : host.names) list.add(search_words(name), star, 25, Renown::obscure);
    std::vector<std::string> names = host.names;
    if (const auto own = library.star_names.find(*host.star); own != library.star_names.end())
      names.insert(names.end(), own->second.proper.begin(), own->second.proper.end());
    for (const std::string& name : names) {
      for (const std::string& letter : host.planets)
        list.add(search_words(fmt::format("{} {}", name, letter)), star, 0, Renown::obscure);
    }
  }
}

}  // namespace orrery::sky
