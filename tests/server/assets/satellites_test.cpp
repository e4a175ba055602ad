#include <fmt/format.h>
#include <gmock/gmock.h>

#include "server/assets/satellites/store.hpp"
#include "server/assets/scanning.hpp"
#include "tests/server/assets/overlay.hpp"

namespace orrery::assets {
namespace {

using astro::sgp4::Propagator;
using testing::HasSubstr;

const std::string iss_first = "1 25544U 98067A   22166.98291539  .00007389  00000+0  13721-3 0  9996";
const std::string iss_second = "2 25544  51.6447 342.5501 0004194 242.9750 255.0959 15.50021518344998";
const std::string iss_tle = "ISS (ZARYA)             \r\n" + iss_first + "\r\n" + iss_second + "\r\n";

const std::vector<std::pair<std::string, std::string>> iss_keywords = {
    {"OBJECT_NAME", "ISS (ZARYA)"},
    {"OBJECT_ID", "1998-067A"},
    {"EPOCH", "2022-06-15T23:35:23.889696"},
    {"MEAN_MOTION", "15.50021518"},
    {"ECCENTRICITY", ".0004194"},
    {"INCLINATION", "51.6447"},
    {"RA_OF_ASC_NODE", "342.5501"},
    {"ARG_OF_PERICENTER", "242.975"},
    {"MEAN_ANOMALY", "255.0959"},
    {"NORAD_CAT_ID", "25544"},
    {"BSTAR", ".13721E-3"}};

/// Each keyword as {0} and its value as {1}.
std::string iss_as(const char* pattern, const char* between) {
  std::vector<std::string> parts;
  parts.reserve(std::size(iss_keywords));
  for (const auto& [keyword, value] : iss_keywords)
    parts.push_back(fmt::format(fmt::runtime(pattern), keyword, value));
  return fmt::format("{}", fmt::join(parts, between));
}

const std::string iss_csv = iss_as("{0}", ",") + "\n" + iss_as("{1}", ",") + "\n";
const std::string iss_json = "[{" + iss_as(R"("{0}":"{1}")", ",") + "}]";
const std::string iss_xml = "<?xml version=\"1.0\"?>\n<ndm>\n<omm id=\"x\"><header/><body>" +
                            iss_as("<{0}>{1}</{0}>", "\n") + "</body></omm>\n</ndm>";
const std::string iss_kvn = "CCSDS_OMM_VERS = 2.0\nCOMMENT x\n\n" + iss_as("{0} = {1}", "\n") + "\n";

std::string sets_refusal(const std::string& text) {
  return refusal([&] { read_element_sets(text, "in"); });
}

TEST(Sgp4, IsWithinAMetreOfValladosVectors) {
  const std::string text = read_file("tests/reference/sgp4_vectors.txt", 1);
  const auto lines = lines_in(text);
  truth::Errors errors;
  std::optional<Propagator> orbit;
  int checked = 0;
  for (std::size_t i = 0; !lines[i].empty(); ++i) {
    if (lines[i].starts_with("1 ")) {
      // Some of the made-up cases have wrong check digits.
      orbit.emplace(
          read_element_sets(fmt::format("{:.68}\n{:.68}", lines[i], lines[i + 1]), "cases")[0].elements);
      ++i;
      continue;
    }
    // For the case that is meant to fail, the table repeats the row before.
    if (orbit->elements().revolutions_a_day < 1e-4) {
      EXPECT_FALSE(orbit->state(1));
      continue;
    }
    std::vector<double> row;
    for (const auto word : words_in(lines[i])) row.push_back(number_in(word).value());
    SCOPED_TRACE(fmt::format("line {}", i + 1));
    const auto state = orbit->state(row[0]);
    ASSERT_TRUE(state);
    errors.check("metres", glm::distance(state->position_m, 1e3 * glm::dvec3(row[1], row[2], row[3])), 1);
    errors.check("metres a second",
                 glm::distance(state->velocity_m_s, 1e3 * glm::dvec3(row[4], row[5], row[6])), 1e-3);
    ++checked;
  }
  EXPECT_GT(checked, 660);
}

TEST(Sgp4, KeepsAFallenSatelliteDown) {
  astro::sgp4::Elements elements = read_element_sets(iss_tle, "in")[0].elements;
  elements.drag = 0.05;
  const Propagator orbit(elements);
  ASSERT_TRUE(orbit.state(60));
  for (int day = 10; day < 300; ++day) EXPECT_FALSE(orbit.state(day * 1440.0)) << day;
}

TEST(Sgp4, HasARoughPositionWithinItsStatedError) {
  truth::Errors errors;
  for (const Satellite& satellite : library().satellites->current()->all) {
    for (const double minutes : {-43000.0, 777.0, 43000.0}) {
      const auto exact = satellite.orbits[0].state(minutes);
      const auto rough = satellite.orbits[0].rough_position_m(minutes);
      ASSERT_EQ(exact.has_value(), rough.has_value()) << satellite.name;
      if (exact) errors.check("metres", glm::distance(*rough, exact->position_m), Propagator::rough_error_m);
    }
  }
}

TEST(ElementSets, AreTheSameInEveryFormat) {
  const glm::dvec3 expected_m =
      Propagator(read_element_sets(iss_tle, "in")[0].elements).state(1000)->position_m;
  for (const std::string& text :
       {iss_tle, "\ufeff0 " + iss_tle + "\n\n", iss_csv, iss_json, iss_xml, iss_kvn}) {
    SCOPED_TRACE(text);
    const auto sets = read_element_sets(text, "in");
    ASSERT_EQ(sets.size(), 1U);
    EXPECT_EQ(sets[0].number, 25544);
    EXPECT_EQ(sets[0].name, "ISS (ZARYA)");
    EXPECT_EQ(sets[0].launch, "1998-067A");
    EXPECT_NEAR(sets[0].elements.epoch_utc_days, 8201.48291539, 1e-8);
    EXPECT_LT(glm::distance(Propagator(sets[0].elements).state(1000)->position_m, expected_m), 1e-3);
  }
  EXPECT_EQ(read_element_sets(iss_kvn + iss_kvn, "in").size(), 2U);
}

TEST(ElementSets, TakeNumbersPastFiveDigits) {
  const std::string lettered = changed(iss_first, "25544", "E8493").substr(0, 68) + "\n" +
                               changed(iss_second, "25544", "E8493").substr(0, 68);
  EXPECT_EQ(read_element_sets(lettered, "in")[0].number, 148493);
  EXPECT_EQ(read_element_sets(changed(iss_csv, "25544", "799500001"), "in")[0].number, 799500001);
}

TEST(ElementSets, NameTheBadLine) {
  EXPECT_EQ(sets_refusal(iss_tle + changed(iss_tle, "51.6447", "51.6448")),
            "in: line 6: is damaged: its check digit should be 9");
  EXPECT_THAT(sets_refusal(iss_tle + changed(iss_tle, "  51.6447", " 51.6")),
              HasSubstr("line 6: has 65 characters"));
  EXPECT_THAT(sets_refusal(iss_tle + "HST\n" + iss_first), HasSubstr("line 5: is the first line"));
  EXPECT_THAT(sets_refusal(iss_tle + "HS"), HasSubstr("line 4: is not followed"));
  EXPECT_THAT(sets_refusal(iss_csv + "HST,1990-037B\n"), HasSubstr("line 3: has 2 columns, not 11"));
  EXPECT_THAT(sets_refusal(changed(iss_kvn, "51.6447", "steep")),
              HasSubstr("line 9: INCLINATION must be a number"));
  EXPECT_THAT(sets_refusal(changed(iss_xml, "2022-06", "2022-13")),
              HasSubstr("line 5: EPOCH must be a time"));
  EXPECT_THAT(sets_refusal(changed(iss_xml, "</ndm>", "")), HasSubstr("in the middle of the XML"));
  EXPECT_THAT(sets_refusal(changed(iss_json, ".0004194", "1.2")), HasSubstr("record 1: the eccentricity"));
  EXPECT_THAT(sets_refusal(iss_json.substr(0, 200)), HasSubstr("is not valid JSON"));
  for (const char* text : {"", "No GP data found", "<html>\n<p>Sign in</p>\n</html>"})
    EXPECT_THAT(sets_refusal(text), HasSubstr("holds no satellites"));
}

TEST(SatelliteStore, KeepsThePackagedSetBesideFreshOnes) {
  SatelliteStore store("data/sky");
  constexpr double june_2022 = 8201.5;
  constexpr double june_2026 = june_2022 + 1461;
  EXPECT_EQ(store.near(june_2026), nullptr);
  const auto before = store.current();
  for (const Satellite& satellite : before->all) {
    for (const double days : {-fresh_days, fresh_days})
      ASSERT_NE(store.near(satellite.orbits[0].elements().epoch_utc_days + days), nullptr) << satellite.name;
  }

  store.update(read_element_sets(changed(iss_csv, "2022", "2026"), "in"));
  const std::size_t first_revision = store.revision();
  store.update(read_element_sets(changed(changed(iss_csv, "2022", "2026"), "25544", "100001"), "in"));
  EXPECT_NE(store.revision(), first_revision);
  const auto after = store.near(june_2026);
  ASSERT_NE(after, nullptr);
  EXPECT_EQ(after->all.size(), before->all.size() + 1);
  const Satellite& iss = *after->find(25544);
  EXPECT_NE(iss.fresh_orbit(june_2022), nullptr);
  EXPECT_NE(iss.fresh_orbit(june_2026 + 29.9), nullptr);
  EXPECT_EQ(iss.fresh_orbit(june_2026 + 30.1), nullptr);
  EXPECT_EQ(before->find(25544)->fresh_orbit(june_2026), nullptr);
}

}  // namespace
}  // namespace orrery::assets
