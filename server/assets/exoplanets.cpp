#include "server/assets/exoplanets.hpp"

#include "server/assets/files.hpp"
#include "server/assets/loaders.hpp"
#include "server/assets/table.hpp"

namespace orrery::assets {

PlanetHosts::PlanetHosts(const Library& library) {
  read_table(library.folder / "sky/exoplanets.tsv", "hip\tnames\tplanets\tfirst_year", [&](const Row& row) {
    PlanetHost host{.first_year = row.text(3)};
    for (const auto name : split(row.cells[1], '|')) host.names.emplace_back(name);
    for (const auto letter : split(row.cells[2], '|')) host.planets.emplace_back(letter);
    if (host.names.empty() || host.planets.empty()) row.refuse(1, "needs a name and a planet");
    if (!row.cells[0].empty()) {
      host.star = star_in(row, 0, row.cells[0], library);
      by_star.emplace(*host.star, hosts.size());
    }
    hosts.push_back(std::move(host));
  });
}

}  // namespace orrery::assets
