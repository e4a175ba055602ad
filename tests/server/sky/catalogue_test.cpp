#include <algorithm>
#include <random>

#include <nlohmann/json.hpp>

#include "protocol/error.hpp"
#include "server/astro/calendar.hpp"
#include "server/sky/answers.hpp"
#include "server/sky/kinds/body_facts.hpp"
#include "server/sky/search/lookup.hpp"
#include "server/sky/search/search.hpp"
#include "server/sky/wording.hpp"
#include "tests/server/assets/support.hpp"

namespace orrery::sky {
namespace {

using assets::library;
using testing::ContainsRegex;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;
using Pairs = std::vector<std::pair<std::string, std::string>>;

std::vector<std::string> found_ids(std::string_view query, std::string_view within = {},
                                   std::size_t limit = 10) {
  static const SearchIndex index(library());
  std::vector<std::string> ids;
  for (const Target& target : index.find(query, within, limit)) ids.push_back(id_of(library(), target));
  return ids;
}

void expect_first(const Pairs& cases) {
  for (const auto& [query, id] : cases) EXPECT_THAT(found_ids(query, "", 1), ElementsAre(id)) << query;
}

std::string fact(std::string_view id, std::string_view label, std::string_view iso = "2024-04-08T18:00:00Z") {
  const auto time = astro::Instant::from_utc(astro::read_iso(iso).value());
  for (const Fact& row : object_of(library(), target_named(library(), id))->facts(time).facts) {
    if (row.label == label) return row.value;
  }
  return "none";
}

template <typename Action>
std::string error_code(const Action& action) {
  try {
    action();
  } catch (const protocol::Error& error) {
    return error.code();
  }
  return "none";
}

TEST(Search, PutsTheObviousAnswerFirst) {
  expect_first({{"mars", "sun/mars"},
                {"paris", "sun/earth/paris"},
                {"jupiter", "sun/jupiter"},
                {"io", "sun/jupiter/io"},
                {"moon", "sun/earth/moon"},
                {"sun", "sun"},
                {"titan", "sun/saturn/titan"},
                {"london", "sun/earth/london"},
                {"vega", "hip:91262"},
                {"leo", "asterism:leo"},
                {"orion", "asterism:orion"},
                {"tycho", "sun/earth/moon/tycho"},
                {"copernicus", "sun/earth/moon/copernicus"},
                {"olympus", "sun/mars/olympus-mons"},
                {"milky way", "milkyway"},
                {"apollo 11", "sun/earth/moon/apollo-11"},
                {"proxima", "hip:70890"},
                {"rio", "sun/earth/rio-de-janeiro"}});
}

TEST(Search, AnswersFromTheFirstLetters) {
  expect_first({{"sa", "sun/saturn"},
                {"sat", "sun/saturn"},
                {"satu", "sun/saturn"},
                {"j", "sun/jupiter"},
                {"mar", "sun/mars"},
                {"moo", "sun/earth/moon"},
                {"ven", "sun/venus"},
                {"betel", "hip:27989"},
                {"new yo", "sun/earth/new-york"},
                {"ursa ma", "asterism:ursa-major"},
                {"siri", "hip:32349"},
                {"ori", "asterism:orion"}});
}

TEST(Search, ForgivesTypos) {
  expect_first({{"satrun", "sun/saturn"},
                {"satern", "sun/saturn"},
                {"jupitor", "sun/jupiter"},
                {"jupter", "sun/jupiter"},
                {"marz", "sun/mars"},
                {"erth", "sun/earth"},
                {"moom", "sun/earth/moon"},
                {"neptoon", "sun/neptune"},
                {"sirus", "hip:32349"},
                {"betelguese", "hip:27989"},
                {"beetlejuice", "hip:27989"},
                {"pairs", "sun/earth/paris"},
                {"ganimede", "sun/jupiter/ganymede"},
                {"casiopia", "asterism:cassiopeia"},
                {"alpha centuri", "hip:71683"},
                {"olimpus mons", "sun/mars/olympus-mons"},
                {"tokio", "sun/earth/tokyo"}});
}

TEST(Search, ForgivesCaseAccentsAndPunctuation) {
  expect_first({{"  SATURN ", "sun/saturn"},
                {"sao paulo", "sun/earth/sao-paulo"},
                {"SÃO PAULO", "sun/earth/sao-paulo"},
                {"Sa\u0303o Paulo", "sun/earth/sao-paulo"},
                {"lodz", "sun/earth/lodz"},
                {"tromso", "sun/earth/tromso"},
                {"bootes", "asterism:bootes"},
                {"newyork", "sun/earth/new-york"},
                {"St. Petersburg", "sun/earth/saint-petersburg"},
                {"Barnard’s Star", "hip:87937"},
                {"ｍａｒｓ", "sun/mars"},
                {"mars?", "sun/mars"},
                {"new\u00a0york", "sun/earth/new-york"}});
}

TEST(Search, KnowsStarsByDesignation) {
  expect_first({{"alpha Cen", "hip:71683"},
                {"Alpha Centauri", "hip:71683"},
                {"α Cen", "hip:71683"},
                {"α² Cen", "hip:71681"},
                {"alpha centauri b", "hip:71681"},
                {"beta orionis", "hip:24436"},
                {"alpha crucis", "hip:60718"},
                {"61 Cygni", "hip:104214"},
                {"tau ceti", "hip:8102"},
                {"HIP 32349", "hip:32349"},
                {"hip46635", "hip:46635"},
                {"hip:1", "hip:1"},
                {"32349", "hip:32349"}});
}

TEST(Search, TakesOtherNamesAndWordsAboutAName) {
  expect_first({{"the moon", "sun/earth/moon"},
                {"planet mars", "sun/mars"},
                {"moons of jupiter", "sun/jupiter/ganymede"},
                {"saturn moon", "sun/saturn/titan"},
                {"france", "sun/earth/paris"},
                {"everest", "sun/earth/mount-everest"},
                {"Paris, Texas", "sun/earth/paris-texas"},
                {"paris france", "sun/earth/paris"},
                {"london uk", "sun/earth/london"},
                {"new york city", "sun/earth/new-york"},
                {"copernicus crater on mars", "sun/mars/copernicus"},
                {"mount olympus", "sun/mars/olympus-mons"},
                {"big dipper", "pattern:plough"},
                {"southern cross", "asterism:crux"},
                {"north star", "hip:11767"},
                {"sea of tranquility", "sun/earth/moon/mare-tranquillitatis"},
                {"sun/saturn/titan", "sun/saturn/titan"}});
}

TEST(Search, FindsTownsByTheirRegionsInAnyOfTheirNames) {
  expect_first({{"Toronto, Ontario", "sun/earth/toronto"},
                {"Toronto, Ohio", "sun/earth/toronto-ohio"},
                {"Leeds, Yorkshire", "sun/earth/leeds"},
                {"Burgos, España", "sun/earth/burgos"},
                {"München, Bayern, Deutschland", "sun/earth/munich"},
                {"Paris, TX", "sun/earth/paris-texas"},
                {"London, ON", "sun/earth/london-canada"},
                {"Perth, Scotland", "sun/earth/perth-united-kingdom"},
                {"Newcastle NSW", "sun/earth/newcastle-australia"},
                {"Newcastle, UK", "sun/earth/newcastle-upon-tyne"},
                {"Whitby", "sun/earth/whitby"},
                {"Peebles", "sun/earth/peebles"},
                {"Peebels", "sun/earth/peebles"},
                {"España", "sun/earth/madrid"},
                {"Ontario, Canada", "sun/earth/toronto"}});
  EXPECT_THAT(found_ids("Newcastle", "", 4),
              ElementsAre("sun/earth/newcastle", "sun/earth/newcastle-australia",
                          "sun/earth/newcastle-upon-tyne", "sun/earth/newcastle-under-lyme"));
}

TEST(Search, TakesCoordinates) {
  const SearchIndex index(library());
  const auto first = [&](std::string_view query, std::string_view within = {}) {
    return search_json(library(), index, query, within, 10)["results"].at(0);
  };
  EXPECT_EQ(first("48.8584, 2.2945")["id"], "sun/earth@48.8584,2.2945");
  EXPECT_EQ(first("48°51'N 2°21'E")["name"], "48.8500° N, 2.3500° E");
  EXPECT_EQ(first("53.8,-1.55")["detail"], "Near Leeds, England, United Kingdom");
  EXPECT_EQ(first("18.65N 226.2E", "mars")["id"], "sun/mars@18.65,-133.8");
  EXPECT_EQ(first("apollo 11")["id"], "sun/earth/moon/apollo-11");
  EXPECT_THAT(found_ids("99.8,-1.5"), Each(Not(StartsWith("hip:"))));
  EXPECT_THAT(facts_json(library(), "sun/earth@53.8,-1.5", {}).dump(), HasSubstr("Europe/London"));
}

TEST(Search, FindsEveryBodyConstellationAndAliasByItsName) {
  Pairs cases;
  for (const auto& body : library().bodies) cases.emplace_back(body.name, body.id);
  for (const auto& figure : library().constellations)
    cases.emplace_back(figure.name, "asterism:" + figure.slug);
  for (const auto& [id, name] : library().aliases) cases.emplace_back(name, id);
  expect_first(cases);
}

TEST(Search, KeepsWithinAScope) {
  EXPECT_EQ(found_ids("copernicus", "sun/mars").at(0), "sun/mars/copernicus");
  EXPECT_EQ(found_ids("jupiter", "earth").at(0), "sun/earth/jupiter-florida");
  EXPECT_EQ(found_ids("t", "sun/saturn").at(0), "sun/saturn/titan");
  EXPECT_THAT(found_ids("t", "sun/saturn", 100), Each(StartsWith("sun/saturn/")));
  EXPECT_EQ(found_ids("alpha", "asterism:orion").at(0), "hip:27989");
  EXPECT_THAT(found_ids("sirius", "sun"), Each(StartsWith("sun")));
}

TEST(Search, GivesNothingOrARefusalForNonsense) {
  for (const char* query : {"", "  ", "?!", "zzzzqqqq", "hip 999999999999999999999"})
    EXPECT_THAT(found_ids(query), IsEmpty()) << query;
  EXPECT_EQ(found_ids("a", "", 5000).size(), most_results);
  EXPECT_EQ(error_code([] { found_ids(std::string(201, 'a')); }), "bad_query");
  EXPECT_EQ(error_code([] { found_ids("caf\xE9"); }), "bad_query");
  EXPECT_EQ(error_code([] { found_ids("io", "krypton"); }), "unknown_target");
}

TEST(Targets, AreFoundAsLinksWriteThem) {
  for (const auto& [text, id] : Pairs{{"saturn", "sun/saturn"},
                                      {"Sun/Earth/Moon/", "sun/earth/moon"},
                                      {"mars/io", "sun/jupiter/io"},
                                      {"earth/New York", "sun/earth/new-york"},
                                      {"earth/jupiter", "sun/jupiter"},
                                      {"earth/Łódź", "sun/earth/lodz"},
                                      {"HIP:32349", "hip:32349"},
                                      {"sirius", "hip:32349"},
                                      {"asterism:Ursa Major", "asterism:ursa-major"},
                                      {"milkyway", "milkyway"},
                                      {"paris", "sun/earth/paris"},
                                      {"pleiades", "m45"},
                                      {"north-star", "hip:11767"},
                                      {"big-dipper", "pattern:plough"},
                                      {"alpha-centauri", "hip:71683"},
                                      {"becklins-star", "hip:26221"},
                                      {"θ¹ Orionis C", "hip:26221"},
                                      {"tycho", "sun/earth/moon/tycho"},
                                      {"moon/sea-of-rains", "sun/earth/moon/mare-imbrium"},
                                      {"whitby", "sun/earth/whitby"},
                                      {"earth/cadiz", "sun/earth/cadiz"},
                                      {"earth/Cádiz, España", "sun/earth/cadiz-spain"}}) {
    EXPECT_EQ(id_of(library(), target_named(library(), text)), id);
  }
  for (const char* text : {"", "/", "krypton", "satrun", "france", "earth/pleiades", "mars/paris",
                           "hip:", "hip:0", "hip:-1", "hip:4294967297", "asterism:", "\xFF"}) {
    EXPECT_EQ(error_code([&] { target_named(library(), text); }), "unknown_target") << text;
  }
}

TEST(Targets, ComeBackFromTheirIdsAndHaveFacts) {
  std::mt19937 random(4);
  std::vector<Target> targets = {target_named(library(), "milkyway")};
  for (int i = 0; i < std::ssize(library().bodies); ++i) {
    targets.push_back(body_target(i));
    const auto& places = library().bodies[i].places;
    for (int n = 0; n < 10 && !places.empty(); ++n)
      targets.push_back(place_target(i, static_cast<int>(random() % places.size())));
  }
  for (int i = 0; i < 88; ++i) {
    targets.push_back(constellation_target(i));
    targets.push_back(star_target(static_cast<int>(random() % library().stars.size())));
  }
  for (const Target& target : targets) {
    const std::string id = id_of(library(), target);
    EXPECT_EQ(find_target(library(), id), target) << id;
    const auto answer = facts_json(library(), id, astro::Instant::from_utc(9000));
    EXPECT_GE(answer["facts"].size(), 2U) << id;
    EXPECT_THAT(answer["facts"].dump(), Not(ContainsRegex("[ \"-](nan|inf)[ \"°]"))) << id;
  }
}

TEST(Facts, AgreeWithTheTextbooks) {
  EXPECT_EQ(fact("earth", "Width"), "12,760 km");
  EXPECT_EQ(fact("earth", "One turn"), "23 hours 56 minutes");
  EXPECT_EQ(fact("earth", "Tilt"), "23.4°");
  EXPECT_EQ(fact("earth", "Distance from the Sun"), "150 million km; light takes 8.3 minutes");
  EXPECT_EQ(fact("mars", "Gravity"), "38% of the Earth's");
  EXPECT_EQ(fact("jupiter", "Mass"), "318 times the Earth's");
  EXPECT_EQ(fact("saturn", "One orbit"), "29.5 years");
  EXPECT_EQ(fact("venus", "Tilt"), "177.4°, so it turns backwards");
  EXPECT_EQ(fact("moon", "One turn"), "27.3 days, the same as one orbit");
  EXPECT_EQ(fact("phobos", "Width"), "26 × 22.8 × 18.2 km");
  EXPECT_EQ(fact("sirius", "Distance"), "8.6 light years");
  EXPECT_EQ(fact("orion", "Brightest star"), "Rigel");
  EXPECT_EQ(fact("orion", "Highest in the evening"), "January");
  EXPECT_EQ(fact("earth/dallas", "The Sun"), "64° above the horizon");
}

TEST(Facts, SayWhenAPositionIsApproximate) {
  EXPECT_THAT(fact("janus", "Position"), HasSubstr("mean orbital elements"));
  EXPECT_THAT(fact("io", "Position", "2500-01-01"),
              HasSubstr("approximate at this date: the orbit of Io is accurate from 1930 to 2070"));
  for (const auto& body : library().bodies) {
    if (body.slug == "janus") continue;
    EXPECT_EQ(fact(body.id, "Position", "1950-01-01"), "none");
    EXPECT_EQ(fact(body.id, "Position", "2046-12-31"), "none");
  }
}

TEST(Facts, RoundWithoutOverflowingAUnit) {
  EXPECT_EQ(number_in_words(999.96), "1,000");
  EXPECT_EQ(number_in_words(999960), "1 million");
  EXPECT_EQ(number_in_words(0.03849), "0.0385");
  EXPECT_EQ(length_in_words(999.7), "1 km");
  EXPECT_EQ(duration_in_words(12 * 3600 + 59 * 60 + 59.7), "13 hours");
  EXPECT_EQ(duration_in_words(1), "1 second");
}

TEST(Answers, GiveABodysVectorsAndPole) {
  const auto time = astro::Instant::from_tdb(0);
  const auto earth = body_json(library(), "Earth", time);
  const auto moon = body_json(library(), "moon", time);
  // JPL's DE405 at J2000.
  EXPECT_NEAR(earth["heliocentricKm"][0], -26499030, 200);
  EXPECT_NEAR(earth["heliocentricKm"][2], 57556717, 200);
  EXPECT_NEAR(moon["parentRelativeKm"][0], -291608, 10);
  EXPECT_NEAR(moon["heliocentricKm"][0], -26499030 - 291608, 200);
  EXPECT_EQ(moon["parent"], "sun/earth");
  EXPECT_NEAR(body_json(library(), "uranus", time)["pole"]["raDeg"], 257.311, 1e-3);
  EXPECT_NEAR(body_json(library(), "uranus", time)["pole"]["decDeg"], -15.175, 1e-3);
  EXPECT_EQ(error_code([&] { body_json(library(), "earth/paris", time); }), "unknown_target");
}

TEST(Answers, ListBodiesCountsAndCredits) {
  EXPECT_EQ(bodies_json(library())["bodies"].size(), 34U);
  EXPECT_EQ(results_json(library(), {}).dump(), R"({"results":[]})");
  const auto about = about_json(library());
  EXPECT_THAT(about["counts"].dump(), HasSubstr(R"({"label":"Moons","value":24})"));
  EXPECT_THAT(about["credits"].dump(), HasSubstr("Axel Mellinger"));
}

}  // namespace
}  // namespace orrery::sky
