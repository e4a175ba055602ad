// The direction in which things are seen: proper motion, aberration and refraction.
#include "server/astro/calendar.hpp"
#include "server/astro/refraction.hpp"
#include "server/scene/space/model/view_state.hpp"
#include "server/sky/system.hpp"
#include "tests/server/assets/support.hpp"
#include "tests/server/assets/truth.hpp"

namespace orrery::scene::space {
namespace {

using Horizons = truth::Test;
constexpr double arcminute = astro::degree / 60;

Target body_target(std::string_view slug) {
  return sky::body_target(assets::library().find_body(slug).value());
}
Target star_target(std::uint32_t hip) { return sky::star_target(assets::library().find_star(hip).value()); }

struct Observer {
  ViewState view;
  glm::dmat3 icrf_from_enu;

  Observer(std::string_view iso, double latitude_deg, double longitude_deg, double height_m)
      : view{.time = astro::Instant::from_utc(astro::read_iso(iso).value()), .anchor = body_target("earth")} {
    const ApparentState earth = system().apparent(view.anchor);
    view.offset_m = earth.icrf_from_body *
                    sky::surface_point_m(earth.radii_m, true, latitude_deg, longitude_deg, height_m);
    view.layers.set();
    const glm::dvec3 up = truth::direction(longitude_deg, latitude_deg);
    const glm::dvec3 east = truth::direction(longitude_deg + 90, 0);
    icrf_from_enu = earth.icrf_from_body * glm::dmat3(east, glm::cross(up, east), up);
  }

  System system() const { return {assets::library(), view}; }
  double lift_deg(const Target& target) const {
    return truth::degrees_between(system().sightline_m(target), system().position_m(target) - view.offset_m);
  }
};

TEST_F(Horizons, AgreesOnRefractedAltitudes) {
  truth::Errors errors;
  for (const auto& row : truth::rows_of("apparent.csv")) {
    const Observer observer(row.text("utc"), row.number("lat"), row.number("lng"), 10);
    const glm::dvec3 enu =
        observer.system().sightline_m(body_target(row.text("body"))) * observer.icrf_from_enu;
    // UT1 is taken for UTC, which may turn the sky by 0.004 degrees.
    errors.check("degrees",
                 truth::degrees_between(
                     enu, truth::direction(90 - row.number("azimuth_deg"), row.number("altitude_deg"))),
                 0.005);
  }
  EXPECT_EQ(errors.names(), 1U);
}

TEST(Refraction, AgreesWithBennettsFormulaForTheWayBack) {
  for (const double seen_deg : {0.0, 0.5, 2.0, 5.0, 10.0, 45.0, 90.0}) {
    const double seen_rad = seen_deg * astro::degree;
    EXPECT_NEAR((seen_rad - astro::Refraction{}.true_altitude_rad(seen_rad)) / arcminute,
                1 / std::tan((seen_deg + 7.31 / (seen_deg + 4.4)) * astro::degree), 0.1)
        << seen_deg;
  }
}

TEST(Refraction, KeepsTheOrderOfAltitudesAndCanBeUndone) {
  const astro::Refraction air{.strength = 3, .dip_rad = 0.05};
  double last_rad = -2;
  for (int step = -9000; step <= 9000; ++step) {
    const double true_rad = step * astro::degree / 100;
    const double seen_rad = air.seen_altitude_rad(true_rad);
    ASSERT_GT(seen_rad, last_rad);
    ASSERT_NEAR(air.true_altitude_rad(seen_rad), true_rad, 1e-11);
    last_rad = seen_rad;
  }
}

TEST(Refraction, FadesWithNoJumpAsTheCameraRises) {
  double last_deg = Observer("2025-06-09T20:19Z", 51.38, -2.39, 0).lift_deg(body_target("sun"));
  EXPECT_GT(last_deg, 0.5);
  for (int height_m = 100; height_m <= 101'000; height_m += 100) {
    const double lift_deg =
        Observer("2025-06-09T20:19Z", 51.38, -2.39, height_m).lift_deg(body_target("sun"));
    ASSERT_LE(lift_deg, last_deg + 1e-12) << height_m;
    ASSERT_LE(last_deg - lift_deg, 0.013 * last_deg + 1e-7) << height_m;
    last_deg = lift_deg;
  }
  EXPECT_EQ(last_deg, 0);
}

TEST(Refraction, GoesWithTheAtmosphereLayer) {
  Observer observer("2025-06-09T20:22Z", 51.38, -2.39, 2);
  EXPECT_FALSE(observer.system().is_below_horizon(body_target("sun")));
  observer.view.layers.reset(static_cast<std::size_t>(Layer::atmosphere));
  EXPECT_EQ(observer.lift_deg(body_target("sun")), 0);
  EXPECT_TRUE(observer.system().is_below_horizon(body_target("sun")));
}

TEST(Aberration, TheMoonCoversSpicaOnTime) {
  const auto covered = [](std::string_view iso) {
    const Observer chicago(iso, 41.88, -87.63, 180);
    const System system = chicago.system();
    const ApparentState moon = system.apparent(body_target("moon"));
    const glm::dvec3 moon_m = moon.position_m - chicago.view.offset_m;
    return truth::degrees_between(moon_m, system.position_m(star_target(65474)) - chicago.view.offset_m) <
           std::asin(moon.radii_m.x / glm::length(moon_m)) / astro::degree;
  };
  EXPECT_FALSE(covered("2024-11-27T10:28:49Z"));
  EXPECT_TRUE(covered("2024-11-27T10:28:59Z"));
}

TEST(ProperMotion, CarriesTheNearStarsAcrossTheSky) {
  const auto moved_deg = [](const Target& target, double years) {
    const auto at = [&](double days) {
      return System(assets::library(), {.time = astro::Instant::from_tdb(days)}).position_m(target);
    };
    return truth::degrees_between(at(0), at(years * astro::year_days));
  };
  EXPECT_NEAR(moved_deg(star_target(69673), 1000), 0.63, 0.01) << "Arcturus";
  EXPECT_NEAR(moved_deg(star_target(87937), 1000), 3.05, 0.03) << "Barnard's Star";
  EXPECT_NEAR(moved_deg(star_target(70890), 20) * 3600, 78, 1.5) << "Proxima";
}

TEST(ProperMotion, AStarStaysUnderItsRider) {
  const ViewState view{
      .time = astro::Instant::from_tdb(1e6), .anchor = star_target(87937), .offset_m = {1e9, 0, 0}};
  EXPECT_EQ(System(assets::library(), view).apparent(view.anchor).position_m, glm::dvec3(0));
}

}  // namespace
}  // namespace orrery::scene::space
