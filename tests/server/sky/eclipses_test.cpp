// Eclipses as an observer sees them, light time included. Every limit is within twice docs/data.md's figure.
#include <glm/matrix.hpp>

#include "tests/server/assets/support.hpp"
#include "tests/server/assets/truth.hpp"
#include "tests/server/sky/systems.hpp"

namespace orrery::sky {
namespace {

using Eclipses = truth::BothSources;
using PublishedEclipses = truth::Test;

/// The point on the axis of a body's shadow that is nearest the anchor's centre.
glm::dvec3 nearest_on_axis_m(const System& system, std::string_view shading) {
  const glm::dvec3 from_m = system.body(body_index(shading)).position_m;
  const glm::dvec3 along = glm::normalize(from_m - system.body(0).position_m);
  return from_m - along * glm::dot(from_m, along);
}

/// The TDB near `tdb_days` at which that point is nearest. The shadow moves almost in a straight line.
double greatest_eclipse(std::string_view shaded, std::string_view shading, double tdb_days) {
  constexpr double step_days = 1e-3;
  for (int round = 0; round < 3; ++round) {
    const auto at = [&](double days) {
      return nearest_on_axis_m(system_at(shaded, astro::Instant::from_tdb(days)), shading);
    };
    const glm::dvec3 velocity = (at(tdb_days + step_days) - at(tdb_days - step_days)) / (2 * step_days);
    tdb_days -= glm::dot(at(tdb_days), velocity) / glm::dot(velocity, velocity);
  }
  return tdb_days;
}

/// The vertical, in the Earth's own axes, where the axis of the Moon's shadow meets the ground.
glm::dvec3 vertical_under_shadow(const System& system) {
  const ApparentState& earth = system.body(body_index("earth"));
  const auto on_sphere = [&](int body) {
    return glm::transpose(earth.icrf_from_body) * system.body(body).position_m / earth.radii_m;
  };
  const glm::dvec3 moon = on_sphere(body_index("moon"));
  const glm::dvec3 along = glm::normalize(moon - on_sphere(0));
  const glm::dvec3 nearest = moon - along * glm::dot(moon, along);
  return (nearest - along * std::sqrt(1 - glm::dot(nearest, nearest))) / earth.radii_m;
}

TEST_P(Eclipses, OfTheSunComeWhenAndWhereTheyAreListed) {
  truth::Errors errors;
  for (const auto& row : table("solar_eclipses.csv")) {
    const double tt_days = utc_of(row.text("tt"));
    errors.check("seconds", std::abs(greatest_eclipse("earth", "moon", tt_days) - tt_days) * astro::day_s,
                 is_baked() ? 10 : 1);
    const System system = system_at("earth", astro::Instant{utc_of(row.text("utc")), tt_days});
    errors.check(
        "gamma",
        std::abs(glm::length(nearest_on_axis_m(system, "moon")) / 6378137 - std::abs(row.number("gamma"))),
        is_baked() ? 0.0008 : 0.0002);
    if (std::abs(row.number("gamma")) > 0.99) continue;
    errors.check("degrees",
                 truth::degrees_between(vertical_under_shadow(system),
                                        truth::direction(row.number("lng"), row.number("lat"))),
                 0.12);
  }
  EXPECT_EQ(errors.names(), 3U);
}

INSTANTIATE_TEST_SUITE_P(, Eclipses, truth::both_sources, [](const auto& info) { return info.param; });

TEST(LunarEclipses, ComeWhenAnotherProgramFindsThem) {
  truth::Errors errors;
  for (const auto& row : truth::rows_of("lunar_eclipses.csv", truth::baked_folder)) {
    const double tt_days = utc_of(row.text("tt"));
    errors.check("seconds", std::abs(greatest_eclipse("moon", "earth", tt_days) - tt_days) * astro::day_s,
                 10);
  }
  EXPECT_EQ(errors.names(), 1U);
}

TEST_F(PublishedEclipses, OfTheMoonComeWhenNasaSays) {
  truth::Errors errors;
  // The catalogue has whole minutes of UT by its own forecast of Delta T, which the solar one lists.
  std::map<double, double> delta_t_s;
  for (const auto& row : truth::rows_of("solar_eclipses.csv"))
    delta_t_s[utc_of(row.text("utc"))] = row.number("delta_t_s");
  for (const auto& row : truth::rows_of("lunar_eclipses.csv")) {
    const double utc_days = utc_of(row.text("utc"));
    const astro::Instant time{utc_days,
                              utc_days + delta_t_s.lower_bound(utc_days - 200)->second / astro::day_s};
    errors.check("seconds",
                 std::abs(greatest_eclipse("moon", "earth", time.tdb_days) - time.tdb_days) * astro::day_s,
                 60);
    const double gamma = glm::length(nearest_on_axis_m(system_at("moon", time), "earth")) / 6378137;
    errors.check("gamma", std::abs(gamma - std::abs(row.number("gamma"))), 0.0018);
  }
  EXPECT_EQ(errors.names(), 2U);
}

TEST(SkyEvents, TotalityInDallasStartsAndEndsWithinFifteenSeconds) {
  const auto is_total = [](double utc_days) {
    const System system = system_at("earth", utc_days);
    const ApparentState& earth = system.body(body_index("earth"));
    const glm::dvec3 eye_m = earth.icrf_from_body * surface_point_m(earth.radii_m, true, 32.78, -96.80, 200);
    const auto radius_deg = [&](const ApparentState& seen) {
      return std::asin(seen.radii_m.x / glm::distance(seen.position_m, eye_m)) / astro::degree;
    };
    const ApparentState& moon = system.body(body_index("moon"));
    return truth::degrees_between(moon.position_m - eye_m, system.body(0).position_m - eye_m) <
           radius_deg(moon) - radius_deg(system.body(0));
  };
  constexpr double margin_days = 15 / astro::day_s;
  EXPECT_FALSE(is_total(utc_of("2024-04-08T18:40:39Z") - margin_days));
  EXPECT_TRUE(is_total(utc_of("2024-04-08T18:40:39Z") + margin_days));
  EXPECT_TRUE(is_total(utc_of("2024-04-08T18:44:35Z") - margin_days));
  EXPECT_FALSE(is_total(utc_of("2024-04-08T18:44:35Z") + margin_days));
}

TEST(SkyEvents, TheUmbraCrossesMexico) {
  EXPECT_LT(truth::degrees_between(vertical_under_shadow(system_at("earth", utc_of("2024-04-08T18:17:15Z"))),
                                   truth::direction(-104.1, 25.3)),
            0.5);
}

// The published peak is 08:14 UT, with a gamma of 0.2715. Delta T is uncertain by minutes so long ago.
TEST(SkyEvents, TheAssyrianEclipseOf763BCComesOnTime) {
  constexpr double noon_days = -1008642;
  const double peak_days =
      greatest_eclipse("earth", "moon", astro::Instant::from_utc(noon_days - 0.2).tdb_days);
  const auto peak = astro::Instant::from_tdb(peak_days);
  EXPECT_NEAR(12 * 60 + (peak.utc_days - noon_days) * 1440, 8 * 60 + 14, 4);
  RecordProperty("minuteOfDay", std::to_string(12 * 60 + (peak.utc_days - noon_days) * 1440));
  EXPECT_NEAR(glm::length(nearest_on_axis_m(system_at("earth", peak), "moon")) / 6378137, 0.2715, 0.01);
}

}  // namespace
}  // namespace orrery::sky
