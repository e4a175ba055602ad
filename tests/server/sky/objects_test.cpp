// What holds for every kind of object, asked with no camera.
#include <random>
#include <set>

#include "server/astro/angles.hpp"
#include "server/sky/search/lookup.hpp"
#include "server/sky/star_index.hpp"
#include "tests/server/sky/systems.hpp"

namespace orrery::sky {
namespace {

TEST(Objects, OfEveryKindComeBackFromTheirIdsAndHandles) {
  std::set<const ObjectKind*> kinds;
  for (const char* id :
       {"sun", "sun/jupiter/io", "hip:32349", "sun/earth/paris", "asterism:orion", "milkyway",
        "shower:perseids", "sun/halley", "sun/kuiper-belt", "sat:25544", "m31", "pattern:plough"}) {
    const Target target = target_named(assets::library(), id);
    kinds.insert(target.kind);
    EXPECT_EQ(id_of(assets::library(), target), id);
    EXPECT_NE(target.packed(), 0U);
    EXPECT_EQ(Target::unpacked(target.packed()), target);
  }
  EXPECT_EQ(kinds.size(), all_kinds().size());
}

TEST(Objects, ShineAsPublished) {
  // Jupiter at its opposition of 2022, and the Sun at 1.003 au.
  const System system = system_at("earth", utc_of("2022-09-26T20:00Z"));
  const auto magnitude = [&](const char* id) {
    return object_of(assets::library(), target_named(assets::library(), id))->magnitude(system);
  };
  EXPECT_NEAR(magnitude("jupiter").value(), -2.9, 0.1);
  EXPECT_NEAR(magnitude("sun").value(), -26.73, 0.02);
  EXPECT_NEAR(magnitude("sirius").value(), -1.45, 0.03);
  EXPECT_FALSE(magnitude("orion"));
}

TEST(StarIndex, LeavesOutMostStarsAndNoneThatIsInTheField) {
  const std::vector<assets::Star>& stars = assets::library().stars;
  const auto& index = assets::library().derived<StarIndex>();
  std::mt19937 random(7);
  std::normal_distribution<double> normal;
  const auto direction = [&] {
    return glm::normalize(glm::dvec3{normal(random), normal(random), normal(random)});
  };
  for (const auto& [years, light_years] : {std::pair(0.0, 0.0), {6000, 0}, {-6000, 0.04}, {0, 3}, {0, 500}}) {
    for (const double reach_rad : {0.01, 0.3, 1.5}) {
      const StarFrame frame{years * astro::year_days, direction() * light_years * astro::light_year_m};
      // At Barnard's Star, which moves fastest.
      const glm::dvec3 ahead = glm::normalize(frame.geometric_m(stars[*assets::library().find_star(87937)]));
      const std::vector<int> found = index.candidates(frame, ahead, reach_rad, 30);
      for (int star = 0; star < std::ssize(stars); ++star) {
        if (astro::angle_between(ahead, frame.geometric_m(stars[star])) > reach_rad) continue;
        ASSERT_TRUE(std::ranges::binary_search(found, star)) << star << " " << years << " " << light_years;
      }
    }
  }
  EXPECT_LT(index.candidates({}, direction(), 0.01, 30).size(), stars.size() / 100);
}

}  // namespace
}  // namespace orrery::sky
