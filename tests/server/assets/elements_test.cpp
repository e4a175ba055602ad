#include <fmt/format.h>

#include "server/astro/calendar.hpp"
#include "tests/server/assets/overlay.hpp"

namespace orrery::assets {
namespace {

using testing::HasSubstr;

double days_at(std::string_view iso) {
  return astro::Instant::from_utc(astro::read_iso(iso).value()).tdb_days;
}

class JplElements : public Overlay {
 protected:
  void describe(std::string_view members,
                std::string_view kind = R"("type": "comet", "parent": "sun")") const {
    write("visitor.json", fmt::format(R"({{"format": "orrery.body/1", "name": "Visitor", {}, "radiiKm": 1,
                                          "orbit": {{"jpl": {{{}}}}}}})",
                                      kind, members));
  }
  astro::Orbit orbit(std::string_view members) {
    describe(members);
    return load("visitor").orbit;
  }
  static glm::dvec3 from_earth_au(const astro::Orbit& orbit, double days) {
    const glm::dvec3 earth_m = astro::position_m(body("earth").orbit, days);
    const double light_days =
        glm::distance(astro::position_m(orbit, days), earth_m) / astro::light_m_s / astro::day_s;
    return (astro::position_m(orbit, days - light_days) - earth_m) / astro::au_m;
  }
};

TEST_F(JplElements, PutTheManualsHalleyWhereHorizonsHasIt) {
  write("halley.json", halley());
  EXPECT_LT(truth::degrees_between(from_earth_au(load("halley").orbit, days_at("1986-03-15")),
                                   truth::direction(300.218, -22.457)),
            0.01);
}

TEST_F(JplElements, GiveOneOrbitInEveryFormThatJplPrints) {
  // By Kepler's laws, this orbit has a = 2 au, n = 0.348465 degrees a day, and so M = 34.8465 at the epoch.
  const std::string plane = R"("IN": 10, "OM": 20, "W": 30, )";
  const auto clean = orbit(R"("e": 0.5, "q": 1, "i": 10, "node": 20, "peri": 30, "tp": 2460310.75)");
  for (
      const std::string& form :
      {plane + R"("EC": .5, "QR": 1., "TP": "2024-Jan-01.25",)",
       plane + R"("EC": ".5", "A": "2 au", "TP": "A.D. 2024-Jan-01 06:00:00.0000 TDB")",
       plane +
           R"("EPOCH": "2460410.75", "EC": ".5", "QR": "1", "TP": "2460310.75 (2024-Jan-01.25) ", "A": "2", "MA": "34.8465",
                      "ADIST": "3", "PER": "2.8285", "N": ".348465", "ANGMOM": ".021", "MOID": ".1")",
       plane +
           R"("JDTDB": 2460410.75, "EC": 5.0E-01, "QR": 1.495978707E+08, "Tp": 2460310.75, "N": 4.03316E-06,
                      "MA": 3.48465E+01, "TA": 8.96E+01, "A": 2.991957414E+08, "AD": 4.487936121E+08, "PR": 8.926E+07)",
       plane + R"("e": 0.5, "a": 2, "M": 34.8465, "epoch": "2024-04-10.25")",
       plane + R"("e": 0.5, "a": 2, "TA": 0, "epoch_mjd": 60310.25)",
       std::string(
           R"("orbit": {"epoch": "2460410.75", "equinox": "J2000", "moid": ".1", "elements": [{"name": "e", "value": ".5", "sigma": "1e-9"},
               {"name": "a", "value": "2"}, {"name": "i", "value": "10"}, {"name": "om", "value": "20"}, {"name": "w", "value": "30"},
               {"name": "ma", "value": "34.8465"}, {"name": "per", "value": "1033.1"}]}, "signature": {})"),
       std::string(R"("fields": ["full_name", "e", "q", "i", "om", "w", "tp"], "count": 1,
               "data": [["Visitor", ".5", "1", "10", "20", "30", "2460310.75"]])")}) {
    EXPECT_LT(glm::distance(astro::position_m(orbit(form), 9000), astro::position_m(clean, 9000)),
              1e-5 * astro::au_m)
        << form;
  }
}

TEST_F(JplElements, TakeAMoonsKilometres) {
  describe(R"("EC": 0, "QR": 42164, "IN": 0, "OM": 0, "W": 0, "Tp": 2460310.75)",
           R"("type": "moon", "parent": "earth")");
  EXPECT_NEAR(load("visitor").period_days * astro::day_s, 86164, 1);
}

TEST_F(JplElements, PreferThePerihelionDistanceToARoundedAxis) {
  const auto neowise =
      orbit(R"("e": 0.999, "a": 358, "q": 0.295, "i": 128.9, "node": 61, "peri": 37.3, "tp": 2459034)");
  EXPECT_NEAR(glm::length(astro::position_m(neowise, 2459034 - astro::j2000_jd)) / astro::au_m, 0.295, 1e-6);
  EXPECT_NEAR(loaded.bodies[loaded.find_body("visitor").value()].mean_distance_m / astro::au_m, 358, 0.01);
}

TEST_F(JplElements, FollowOpenOrbitsPastTheEarth) {
  // Their published closest approaches: Tsuchinshan-ATLAS, and 'Oumuamua by its time and by its anomaly.
  const auto atlas = orbit(
      R"("e": 1.000063, "q": 0.391417, "i": 139.1105, "peri": 308.4884, "node": 21.5595, "tp": 2460581.2417)");
  EXPECT_NEAR(glm::length(from_earth_au(atlas, days_at("2024-10-12T15:00Z"))), 0.472, 0.001);
  for (const std::string_view when :
       {R"("q": 0.255912, "tp": 2458006.0073)", R"("a": -1.27234, "M": 51.1576, "epoch": 2458080.5)"}) {
    const auto visitor =
        orbit(fmt::format(R"("e": 1.201134, "i": 122.7417, "node": 24.5969, "peri": 241.8105, {})", when));
    EXPECT_NEAR(glm::length(from_earth_au(visitor, days_at("2017-10-14T18:00Z"))), 0.1618, 0.0005);
    EXPECT_NEAR(glm::length(astro::state(visitor, 2e6).velocity_m_s), 26400, 100);
    EXPECT_TRUE(std::isinf(loaded.bodies[loaded.find_body("visitor").value()].period_days));
  }
}

TEST_F(JplElements, AreRefusedWhereTheyDisagreeOrAreUnclear) {
  for (const auto& [members, reason] : std::vector<std::pair<std::string, std::string>>{
           {R"("e": 0.967, "a": 17.8, "q": 0.9, "tp": 2460310)", "a: disagrees with the other elements"},
           {R"("e": 0.5, "q": 1, "Q": 9, "tp": 2460310)", "Q: disagrees"},
           {R"("e": 0.5, "q": 1, "tp": 2460310, "epoch": 2460410, "M": 200)",
            "M: disagrees with tp and epoch"},
           {R"("e": 0.5, "a": -2, "tp": 2460310)", "a: must put the perihelion"},
           {R"("e": 0.5, "q": 1, "tp": "01/02/2024")", "tp: must be a Julian date"},
           {R"("e": 0.5, "q": 1, "tp": "2023-Feb-29.5")", "tp: must be a Julian date"},
           {R"("e": 0.5, "q": 1, "tp": 2460310, "equinox": "B1950")", "equinox: must be one of"},
           {R"("e": 0.5, "qq": 1, "tp": 2460310)", "qq: is not a known field"}}) {
    describe(members + R"(, "i": 10, "node": 20, "peri": 30)");
    EXPECT_THAT(load_refusal(), HasSubstr("visitor.json: orbit.jpl." + reason));
  }
}

}  // namespace
}  // namespace orrery::assets
