#include "server/sky/constellation_at.hpp"

#include <cctype>

#include <gmock/gmock.h>

#include "server/sky/object.hpp"
#include "tests/server/assets/support.hpp"

namespace orrery::sky {
namespace {

TEST(ConstellationAt, AgreesWithTheDesignationsOfStars) {
  const assets::Library& library = assets::library();
  int checked = 0;
  std::vector<std::string> strays;
  for (int star = 0; star < 1500; ++star) {
    const assets::Constellation* named = library.constellation_of(star);
    // Flamsteed's numbers are older than the boundaries, and many lie beyond them.
    if (named == nullptr ||
        std::isdigit(static_cast<unsigned char>(library.star_names.at(star).bayer[0])) != 0)
      continue;
    ++checked;
    if (named != &library.constellations[constellation_at(library, library.stars[star].position_m)])
      strays.push_back(library.star_names.at(star).bayer);
  }
  EXPECT_GT(checked, 1000);
  // These two have crossed a boundary, or were named before there was one.
  EXPECT_THAT(strays, testing::IsSubsetOf({"ρ Aql", "ψ10 Aur"}));
}

}  // namespace
}  // namespace orrery::sky
