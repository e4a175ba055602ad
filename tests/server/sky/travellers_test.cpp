#include <gmock/gmock.h>

#include "server/sky/answers.hpp"
#include "server/sky/ground.hpp"
#include "server/sky/satellites/satellites.hpp"
#include "server/sky/search/lookup.hpp"
#include "server/sky/small_bodies/comet.hpp"
#include "server/sky/small_bodies/small_bodies.hpp"
#include "tests/server/assets/truth.hpp"
#include "tests/server/sky/systems.hpp"

namespace orrery::sky {
namespace {

using testing::HasSubstr;

std::unique_ptr<const Object> traveller(std::string_view id) {
  return object_of(assets::library(), target_named(assets::library(), id));
}

std::string traveller_fact(std::string_view id, std::string_view iso, std::string_view label) {
  for (const Fact& fact : traveller(id)->facts(astro::Instant::from_utc(utc_of(iso))).facts) {
    if (fact.label == label) return fact.value;
  }
  return "";
}

TEST(Travellers, ComeFirstInSearchAndLeaveTownsTheirNames) {
  for (const auto& [query, id] : std::initializer_list<std::pair<const char*, const char*>>{
           {"ISS", "sat:25544"},
           {"international space station", "sat:25544"},
           {"NORAD 25544", "sat:25544"},
           {"Hubble", "sat:20580"},
           {"starlink-1007", "sat:44713"},
           {"Ceres", "sun/ceres"},
           {"Halley", "sun/halley"},
           {"halleys comet", "sun/halley"},
           {"1P", "sun/halley"},
           {"hale bopp", "sun/hale-bopp"},
           {"neowise", "sun/neowise"},
           {"C/2023 A3", "sun/tsuchinshan-atlas"},
           {"'Oumuamua", "sun/oumuamua"},
           {"voyager 2", "sun/voyager-2"},
           {"kuiper belt", "sun/kuiper-belt"},
           {"asteroid paris", "sun/3317-paris"},
           {"Paris", "sun/earth/paris"},
           {"Europa", "sun/jupiter/europa"}}) {
    const auto found = SearchIndex(assets::library()).find(query);
    ASSERT_FALSE(found.empty()) << query;
    EXPECT_EQ(id_of(assets::library(), found[0]), id) << query;
  }
  EXPECT_EQ(traveller("iss")->id(), "sat:25544");
  EXPECT_EQ(traveller("C/2023 A3")->id(), "sun/tsuchinshan-atlas");
  EXPECT_EQ(traveller("3I/ATLAS")->id(), "sun/3i-atlas");
  EXPECT_EQ(traveller("paris")->id(), "sun/earth/paris");
  EXPECT_FALSE(find_target(assets::library(), "sat:4"));
  for (int index = 0; index < std::ssize(assets::library().derived<assets::SmallBodies>().all()); ++index)
    ASSERT_EQ(find_target(assets::library(), id_of(assets::library(), small_body_target(index))),
              small_body_target(index))
        << index;
}

TEST(Travellers, AreAsBrightAsTheyWereSeen) {
  const auto magnitude = [](const char* id, const char* iso) {
    return traveller(id)->magnitude(system_at("earth", utc_of(iso))).value();
  };
  EXPECT_NEAR(magnitude("vesta", "2026-11-12"), 6.93, 0.1);
  EXPECT_NEAR(magnitude("hale-bopp", "1997-03-30"), -0.7, 0.5);
  EXPECT_NEAR(magnitude("neowise", "2020-07-23"), 3.5, 0.6);
  EXPECT_NEAR(magnitude("halley", "1986-03-15"), 3.2, 0.7);
}

TEST(Travellers, SayWhenTheirElementsAreTooOld) {
  EXPECT_THAT(traveller_fact("encke", "2100-01-01", "Position"),
              HasSubstr("too far from this date to trust"));
  EXPECT_THAT(traveller_fact("halley", "2061-07-01", "Position"),
              HasSubstr("From its orbital elements of 15 March 1986"));
  EXPECT_THAT(traveller_fact("halley", "2050-01-01", "Closest to the Sun"), HasSubstr("28 July 2061"));
  EXPECT_THAT(traveller_fact("voyager-1", "2026-01-01", "Position"),
              HasSubstr("published elements after its last flyby"));
  EXPECT_THAT(traveller_fact("iss", "2022-07-17", "Position"), HasSubstr("--satellites"));
  EXPECT_THAT(traveller("iss")->detail(), HasSubstr("--satellites"));
  EXPECT_THAT(traveller_fact("iss", "2022-06-17", "Height"), testing::MatchesRegex("4[0-4][0-9] km"));
}

TEST(Comets, HaveGasThatPointsFromTheSunAndDustThatLagsBehind) {
  const assets::SmallBody& body =
      small_body_at(assets::library(), target_named(assets::library(), "hale-bopp").index);
  const auto comet_on = [&](const char* iso) {
    return Comet(comet_law(body).value(), body.course.state(utc_of(iso)));
  };
  for (const char* iso : {"1997-02-01", "1997-06-01"}) {
    const Comet comet = comet_on(iso);
    const glm::dvec3 outwards = comet.state.position_m;
    const glm::dvec3 forwards = glm::cross(glm::cross(outwards, comet.state.velocity_m_s), outwards);
    EXPECT_LT(truth::degrees_between(comet.downwind, outwards), 7);
    const glm::dvec3 dust_m = comet.dust_m(30 * astro::day_s, 0.5);
    EXPECT_GT(glm::dot(dust_m, outwards), 0);
    EXPECT_GT(truth::degrees_between(dust_m, forwards), truth::degrees_between(comet.downwind, forwards));
  }
  EXPECT_GT(comet_on("1997-04-01").tail_m, 3 * comet_on("1996-09-01").tail_m);
  EXPECT_FALSE(comet_on("2005-01-01").is_active());
}

TEST(Comets, AreOfferedOnlyWhileTheyAreBright) {
  const auto offered = [](const char* iso) {
    std::vector<Showpiece> showpieces;
    small_body_kind.list_showpieces(assets::library(), {48, 2, 0, utc_of(iso), utc_of(iso) + 0.4},
                                    showpieces);
    std::vector<std::string> ids;
    ids.reserve(showpieces.size());
    for (const Showpiece& showpiece : showpieces) ids.push_back(id_of(assets::library(), showpiece.target));
    return ids;
  };
  EXPECT_THAT(offered("2020-07-18"), testing::Contains("sun/neowise"));
  EXPECT_THAT(offered("2061-07-25"), testing::Contains("sun/halley"));
  EXPECT_THAT(offered("1066-04-20"), testing::Contains("sun/halley"));
  EXPECT_THAT(offered("2021-07-18"), testing::Not(testing::Contains("sun/neowise")));
}

TEST(Satellites, StandOverTheirSlotsAtTheEquator) {
  // GOES 16 was kept at 75.2° W.
  const System system = system_at("earth", utc_of("2022-06-17T09:00Z"));
  const auto below =
      Ground(assets::library(), system.observer()).coordinates(traveller("sat:41866")->position_m(system));
  EXPECT_NEAR(below.longitude_deg, -75.2, 0.1);
  EXPECT_NEAR(below.latitude_deg, 0, 0.1);
  EXPECT_NEAR(below.height_m, 35786e3, 20e3);
}

TEST(Satellites, HaveThePassesThatAWatcherWouldSee) {
  const assets::Library& library = assets::library();
  const Night night{48.86, 2.35, 0, utc_of("2022-07-05T20:00Z"), utc_of("2022-07-06T04:00Z")};
  std::vector<Showpiece> passes;
  satellite_kind.list_showpieces(library, night, passes);
  std::erase_if(passes, [](const Showpiece& one) { return one.target != satellite_target(25544); });
  ASSERT_GE(passes.size(), 1U);
  for (int minute = 0; minute < 1440 * (night.until_utc_days - night.from_utc_days); ++minute) {
    const double days = night.from_utc_days + minute / 1440.0;
    Observer observer{.time = astro::Instant::from_utc(days), .anchor = earth_target(library)};
    const Ground ground(library, observer);
    observer.offset_m = ground.point_m({night.latitude_deg, night.longitude_deg});
    const System system(library, observer);
    const auto altitude_deg = [&](const Target& target) {
      return 90 -
             truth::degrees_between(system.sightline_m(target), ground.icrf_from_enu(observer.offset_m)[2]);
    };
    const bool is_seen = altitude_deg(satellite_target(25544)) > 10 && altitude_deg(sun_target) < -6 &&
                         traveller("iss")->magnitude(system);
    const auto is_listed = [&](double slack_s) {
      return std::ranges::any_of(passes, [&](const Showpiece& one) {
        return days >= one.pass->from_utc_days - slack_s / astro::day_s &&
               days <= one.pass->until_utc_days + slack_s / astro::day_s;
      });
    };
    if (is_listed(-3) == is_listed(10)) {
      EXPECT_EQ(is_seen, is_listed(0)) << astro::iso_text(days);
    }
  }
  passes.clear();
  satellite_kind.list_showpieces(
      library, {48.86, 2.35, 0, night.from_utc_days + 25, night.until_utc_days + 25}, passes);
  EXPECT_TRUE(passes.empty());
}

}  // namespace
}  // namespace orrery::sky
