#include "server/sky/deep_sky.hpp"

#include <set>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "protocol/error.hpp"
#include "server/assets/patterns.hpp"
#include "server/astro/angles.hpp"
#include "server/sky/answers.hpp"
#include "server/sky/search/lookup.hpp"
#include "server/sky/showpiece.hpp"
#include "tests/server/sky/systems.hpp"

namespace orrery::sky {
namespace {

const assets::DeepSky& deep_sky() { return assets::library().derived<assets::DeepSky>(); }

const assets::DeepObject& deep_object(std::string_view id) {
  return deep_sky().objects.at(target_named(assets::library(), id).index_among(deep_sky_kind).value());
}

nlohmann::json answer_to(std::string_view query) {
  return search_json(assets::library(), SearchIndex(assets::library()), query, "", 10);
}

std::string first_for(std::string_view query) {
  return answer_to(query).value("/results/0/id"_json_pointer, "");
}

std::string facts_text(std::string_view id) { return facts_json(assets::library(), id, {}).dump(); }

TEST(DeepSky, HasEveryMessierCaldwellNgcAndIcNumber) {
  for (const auto& [catalogue, last] : {std::pair("m", 110), {"c", 109}, {"ngc", 7840}, {"ic", 5386}}) {
    for (int number = 1; number <= last + 1; ++number) {
      const auto target = find_target(assets::library(), fmt::format("{}{}", catalogue, number));
      ASSERT_EQ(target && target->kind == &deep_sky_kind, number <= last) << catalogue << number;
    }
  }
}

TEST(DeepSky, EveryObjectComesBackFromItsId) {
  for (int index = 0; index < std::ssize(deep_sky().objects); ++index) {
    const std::string id = id_of(assets::library(), deep_sky_target(index));
    ASSERT_EQ(find_target(assets::library(), id), deep_sky_target(index)) << id;
  }
}

TEST(DeepSky, StandsWhereItIsPublishedToBe) {
  struct Published {
    const char* id;
    double ra_deg, dec_deg, light_years;
  };
  for (const auto& [id, ra_deg, dec_deg, light_years] : {Published{"m31", 10.685, 41.269, 2.54e6},
                                                         {"m42", 83.82, -5.39, 1344},
                                                         {"m13", 250.423, 36.461, 23'500},
                                                         {"ngc5139", 201.697, -47.479, 17'100},
                                                         {"smc", 13.187, -72.829, 2.03e5},
                                                         {"m87", 187.706, 12.391, 5.35e7},
                                                         {"sagittarius-a", 266.417, -29.008, 26'670}}) {
    const double ra = ra_deg * astro::degree;
    const double dec = dec_deg * astro::degree;
    const glm::dvec3 towards{std::cos(dec) * std::cos(ra), std::cos(dec) * std::sin(ra), std::sin(dec)};
    EXPECT_LT(astro::angle_between(deep_object(id).direction, towards) / astro::degree, 0.03) << id;
    EXPECT_NEAR(deep_object(id).distance_m / astro::light_year_m / light_years, 1, 0.1) << id;
  }
}

TEST(DeepSky, GroupsHoldTheirGalaxies) {
  for (const char* id : {"m31", "m33", "lmc", "ngc6822"})
    EXPECT_TRUE(deep_object("local-group").holds(deep_object(id))) << id;
  for (const char* id : {"m81", "ngc253", "m13"})
    EXPECT_FALSE(deep_object("local-group").holds(deep_object(id))) << id;
  for (const char* id : {"m87", "m86", "m49"})
    EXPECT_TRUE(deep_object("virgo-cluster").holds(deep_object(id))) << id;
}

TEST(DeepSky, ThePleiadesAreAsDeepAsTheyAreWide) {
  for (const char* star : {"alcyone", "merope", "maia", "electra", "atlas", "taygeta"}) {
    const glm::dvec3 at_m = assets::library().stars[target_named(assets::library(), star).index].position_m;
    EXPECT_LT(glm::distance(at_m, deep_object("m45").position_m()), 2.5 * astro::parsec_m) << star;
  }
}

TEST(DeepSky, EveryPhotographIsFreeAndCreditedInItsSubjectsFacts) {
  EXPECT_GT(deep_sky().photographs.size(), 350U);
  for (const assets::Photograph& photograph : deep_sky().photographs) {
    EXPECT_THAT(
        photograph.licence,
        testing::MatchesRegex("Public domain|CC0|CC BY(-SA)? [234]\\.[05]( DE)?|Free to use with credit"));
    EXPECT_TRUE(std::filesystem::exists(photograph.file)) << photograph.file;
    EXPECT_LT(astro::angle_between(deep_sky().objects[photograph.subject].direction, photograph.corners[0]),
              2 * photograph.width_rad())
        << photograph.file;
    EXPECT_THAT(facts_text(id_of(assets::library(), deep_sky_target(photograph.subject))),
                testing::HasSubstr(fmt::format("{} ({})", photograph.by, photograph.licence)));
  }
  // Its photograph in the source is credited without a licence.
  EXPECT_THAT(facts_text("m51"), testing::HasSubstr("An impression"));
}

TEST(DeepSky, OffersShowpiecesForBothHemispheres) {
  std::vector<Showpiece> offered;
  deep_sky_kind.list_showpieces(assets::library(), {}, offered);
  std::set<std::string> best;
  for (const Showpiece& showpiece : offered) {
    EXPECT_TRUE(deep_sky().objects[showpiece.target.index].magnitude);
    if (showpiece.appeal >= 75) best.insert(id_of(assets::library(), showpiece.target));
  }
  EXPECT_THAT(best, testing::IsSupersetOf({"m31", "m42", "m45", "ngc5139", "pgc17223"}));
}

TEST(Search, FindsTheDeepSkyByNumberAndName) {
  const std::vector<std::pair<const char*, const char*>> cases{{"M31", "m31"},
                                                               {"m 31", "m31"},
                                                               {"Messier 31", "m31"},
                                                               {"NGC0224", "m31"},
                                                               {"M31 galaxy", "m31"},
                                                               {"andromeda galaxy", "m31"},
                                                               {"andromeda", "asterism:andromeda"},
                                                               {"M1", "m1"},
                                                               {"Orion Nebula", "m42"},
                                                               {"orion nebla", "m42"},
                                                               {"seven sisters", "m45"},
                                                               {"pleides", "m45"},
                                                               {"Caldwell 14", "ngc869"},
                                                               {"omega centauri", "ngc5139"},
                                                               {"47 tuc", "ngc104"},
                                                               {"NGC 4486 B", "ngc4486b"},
                                                               {"horsehead", "b33"},
                                                               {"whirlpool", "m51"},
                                                               {"black hole", "sagittarius-a"},
                                                               {"Sgr A*", "sagittarius-a"},
                                                               {"LMC", "pgc17223"},
                                                               {"pillars of creation", "m16"},
                                                               {"plough", "pattern:plough"},
                                                               {"summer triangle", "pattern:summer-triangle"},
                                                               {"orions belt", "pattern:orions-belt"},
                                                               {"51 Pegasi b", "hip:113357"},
                                                               {"HD 209458", "hip:108859"},
                                                               {"proxima centauri b", "hip:70890"}};
  for (const auto& [query, id] : cases) {
    EXPECT_EQ(first_for(query), id) << query;
    EXPECT_FALSE(answer_to(query).contains("notice")) << query;
  }
}

TEST(Search, SaysWhatIsNotHereAndOffersNoLookAlike) {
  for (const char* query :
       {"JWST", "james webb", "planet nine", "M111", "NGC 9999", "TRAPPIST-1", "Kepler-22b"}) {
    const nlohmann::json answer = answer_to(query);
    EXPECT_THAT(answer["results"], testing::IsEmpty()) << query;
    EXPECT_TRUE(answer.contains("notice")) << query;
  }
  EXPECT_THAT(answer_to("trappist 1e").value("notice", ""), testing::HasSubstr("7 known planets"));
  EXPECT_THAT(first_for("cassini"), testing::EndsWith("/cassini")) << "the crater is a true namesake";
  EXPECT_THAT(
      [] { target_named(assets::library(), "jwst"); },
      testing::ThrowsMessage<protocol::Error>(testing::HasSubstr("Webb Space Telescope is not here")));
}

TEST(Search, TakesNoOtherNumberForASlip) {
  EXPECT_EQ(first_for("apolo 11"), "sun/earth/moon/apollo-11");
  EXPECT_THAT(first_for("apollo 19"), testing::Not(testing::HasSubstr("apollo-1")));
}

TEST(Facts, TellOfAStarsPlanets) {
  EXPECT_THAT(facts_text("proxima"), testing::HasSubstr("It has 3 known planets."));
  EXPECT_THAT(facts_text("51 peg"),
              testing::AllOf(testing::HasSubstr("51 Peg b"), testing::HasSubstr("1995")));
  EXPECT_THAT(facts_text("rigel"), testing::Not(testing::HasSubstr("lanet")));
}

TEST(Cultures, HaveFiguresThatCreditTheirMakers) {
  const auto& known = assets::library().derived<assets::Patterns>();
  std::set<int> with_figures;
  for (int index = 0; index < std::ssize(known.patterns); ++index) {
    const std::string id = id_of(assets::library(), {&pattern_kind, index});
    ASSERT_EQ(target_named(assets::library(), id).index, index);
    const std::optional<int> culture = known.patterns[index].culture;
    if (culture && with_figures.insert(*culture).second) {
      EXPECT_THAT(facts_text(id), testing::HasSubstr(known.cultures[*culture].by + " (CC BY-SA 4.0)"));
    }
  }
  EXPECT_GE(with_figures.size(), 8U);
  EXPECT_EQ(with_figures.size(), known.cultures.size());
}

}  // namespace
}  // namespace orrery::sky
