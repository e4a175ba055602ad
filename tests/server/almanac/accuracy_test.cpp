#include "server/almanac/observe.hpp"
#include "tests/server/almanac/support.hpp"
#include "tests/server/assets/truth.hpp"

namespace orrery::almanac {
namespace {

class Almanac : public truth::BothSources {
 protected:
  static std::string place_in(const truth::Row& row) { return row.text("lat") + "," + row.text("lng"); }
  static nlohmann::json observed(const truth::Row& row, const std::string& at) {
    const Watcher watcher = inquiry_of({{"at", at}}).watcher();
    return observe_json(watcher, watcher.body(row.text("body")), days_of(row.text("utc")));
  }
  /// The nearest one, which must be there.
  Event expect_event(const std::string& name, const std::string& utc, double limit_s, Parameters given) {
    const std::vector<Event> events = events_around(utc, 0.2, std::move(given));
    const auto miss_s = [&](const Event& event) { return seconds_between(event.utc_days, days_of(utc)); };
    if (events.empty()) throw std::runtime_error(fmt::format("no {} at {}", name, utc));
    const Event nearest = std::ranges::min(events, {}, miss_s);
    errors.check(name, miss_s(nearest), limit_s);
    return nearest;
  }

  truth::Errors errors;
};
INSTANTIATE_TEST_SUITE_P(Sources, Almanac, truth::both_sources);

TEST_P(Almanac, RisesAndSetsWithinAMinuteAndMissesNoneAtThePoles) {
  for (const auto& row : table("rise_set.csv")) {
    const bool polar = std::abs(row.number("lat")) > 65;
    expect_event(polar ? "polar_s" : "rise_s", row.text("utc"), polar ? 120 : 60,
                 {{"at", place_in(row)}, {"target", row.text("body")}, {"kinds", row.text("event")}});
  }
}

TEST_P(Almanac, TimesPhasesAndSeasonsWithinAMinute) {
  for (const auto& row : table("moon_phases.csv"))
    expect_event("phase_s", row.text("utc"), 60, {{"kinds", row.text("phase")}});
  for (const auto& row : table("seasons.csv"))
    expect_event("season_s", row.text("utc"), 60, {{"kinds", row.text("event")}});
}

TEST_P(Almanac, TimesLocalContactsWithinTenSeconds) {
  for (const auto& row : table("local_eclipses.csv")) {
    const Event event = expect_event("greatest_s", row.text("greatest"), 10,
                                     {{"at", place_in(row)}, {"kinds", "solar-eclipse"}});
    EXPECT_EQ(event.type, row.text("type"));
    EXPECT_NEAR(figure_of(event, "altitudeDeg"), row.number("sun_altitude_deg"), 0.5);
    for (const char* contact : {"c1", "c2", "c3", "c4"}) {
      ASSERT_EQ(contact_of(event, contact).has_value(), !row.text(contact).empty());
      if (const auto days = contact_of(event, contact))
        errors.check("contact_s", seconds_between(*days, days_of(row.text(contact))), 10);
    }
  }
}

TEST_P(Almanac, ListsEverySolarEclipseOfACentury) {
  const auto events = events_of({{"kinds", "solar-eclipse"}, {"from", "1950-01-01"}, {"to", "2051-01-01"}});
  const auto rows = table("solar_eclipses.csv");
  ASSERT_EQ(events.size(), rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const double tt_days = astro::Instant::from_utc(events[i].utc_days).tdb_days;
    errors.check("greatest_s", seconds_between(tt_days, days_of(rows[i].text("tt"))), 15);
    if (is_baked()) continue;
    EXPECT_EQ(events[i].type, rows[i].text("kind")) << rows[i].text("utc");
    errors.check("magnitude", std::abs(figure_of(events[i], "magnitude") - rows[i].number("magnitude")),
                 0.001);
  }
}

TEST_P(Almanac, ListsEveryLunarEclipseOfACentury) {
  EXPECT_EQ(events_of({{"kinds", "lunar-eclipse"}, {"from", "1950-01-01"}, {"to", "2051-01-01"}}).size(),
            230U);
  for (const auto& row : table("lunar_eclipses.csv")) {
    // The three that only graze the penumbra depend on the model of the shadow.
    if (!is_baked() && row.number("penumbral_mag") < 0.02 && row.number("umbral_mag") < -0.97 &&
        events_around(row.text("utc"), 1, {{"kinds", "lunar-eclipse"}}).empty())
      continue;
    // Both tables forecast a Delta T that is up to 25 s larger, and one is rounded to the minute.
    const Event event = expect_event("greatest_s", row.text("utc"), 90, {{"kinds", "lunar-eclipse"}});
    if (!is_baked()) {
      EXPECT_EQ(event.type, row.text("kind")) << row.text("utc");
    }
  }
}

TEST_P(Almanac, TimesTransits) {
  for (const auto& row : table("transits.csv")) {
    // Astronomy Engine's planets are good to a few arcseconds, which is a minute or two.
    const double limit_s = is_baked() ? 300 : 90;
    const Event event = expect_event("greatest_s", row.text("greatest_utc"), limit_s,
                                     {{"kinds", "solar-transit"}, {"target", row.text("body")}});
    for (const auto& [contact, column] :
         {std::pair("c1", "first_contact_ut"), std::pair("c4", "last_contact_ut")}) {
      const double apart_days = *contact_of(event, contact) - days_of("2000-01-01T" + row.text(column));
      errors.check("contact_s", std::abs(std::remainder(apart_days, 1)) * 86400, 2 * limit_s);
    }
  }
  EXPECT_EQ(events_of({{"kinds", "solar-transit"}, {"from", "1950-01-01"}, {"to", "2051-01-01"}}).size(),
            17U);
}

TEST_P(Almanac, PointsWithinFiveThousandthsOfADegree) {
  for (const auto& row : table("apparent.csv")) {
    const nlohmann::json seen = observed(row, place_in(row) + ",10");
    const auto miss_deg = [&](const char* key, const char* column) {
      return std::abs(std::remainder(seen[key].get<double>() - row.number(column), 360));
    };
    const double limit_deg = row.number("altitude_deg") > 5 ? 0.005 : 0.05;
    errors.check("altitude", miss_deg("altitudeDeg", "altitude_deg"), limit_deg);
    errors.check("azimuth", miss_deg("azimuthDeg", "azimuth_deg"), limit_deg);
    // Astronomy Engine's Moon has no astrometric place: it is 20″ from one.
    if (is_baked() && row.text("body") == "moon") continue;
    errors.check("ra", miss_deg("raDeg", "ra_deg"), 0.005);
    errors.check("dec", miss_deg("decDeg", "dec_deg"), 0.005);
  }
}

TEST_P(Almanac, GivesMagnitudesWithinThreeTenths) {
  for (const auto& row : table("magnitudes.csv")) {
    const nlohmann::json seen = observed(row, "");
    errors.check(row.text("body"), std::abs(seen["magnitude"].get<double>() - row.number("magnitude")), 0.3);
    EXPECT_NEAR(seen["illuminatedFraction"].get<double>(),
                (1 + std::cos(row.number("phase_angle_deg") * astro::degree)) / 2, 0.002);
  }
}

}  // namespace
}  // namespace orrery::almanac
