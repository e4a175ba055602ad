#include "server/sky/terrain_facts.hpp"

#include <fmt/format.h>

#include "server/sky/wording.hpp"
#include "server/terrain/land.hpp"

namespace orrery::sky {

void add_fineness_facts(const assets::Library& library, int body, std::vector<Fact>& facts) {
  using Map = terrain::Land::Map;
  const terrain::Land* land = terrain::land_of(library, body);
  if (land == nullptr) return;
  const auto add = [&](const char* label, Map shipped, Map own) {
    const auto fineness = [&](Map map) { return rough_length(land->fineness_m(*land->map(map))); };
    if (land->map(own) != nullptr && land->map(shipped) != nullptr) {
      facts.push_back({label, fmt::format("Real down to {} where this server has tiles, and elsewhere to {}",
                                          fineness(own), fineness(shipped))});
    } else if (land->map(own) != nullptr || land->map(shipped) != nullptr) {
      facts.push_back(
          {label, fmt::format("Real down to {}", fineness(land->map(own) != nullptr ? own : shipped))});
    }
  };
  add("Map", Map::colour, Map::own_colour);
  add("Heights", Map::heights, Map::own_heights);
  if (!land->terrain().detail.empty()) facts.push_back({"Finer detail", "Made up, to suit the real ground"});
  if (const std::string by = land->terrain().own_credit(); !by.empty()) facts.push_back({"Tiles", by});
}

}  // namespace orrery::sky
