#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "server/assets/library.hpp"

namespace orrery::assets {

struct PlanetHost {
  std::optional<int> star;           ///< None for one that the star catalogue lacks.
  std::vector<std::string> names;    ///< Its planets are called after the first.
  std::vector<std::string> planets;  ///< "b", "c"
  std::string first_year;            ///< Of their discovery; may be empty.
};

/// The stars that had known planets in 2022. Get it with Library::derived().
struct PlanetHosts {
  explicit PlanetHosts(const Library& library);

  std::vector<PlanetHost> hosts;
  std::unordered_map<int, int> by_star;
};

}  // namespace orrery::assets
