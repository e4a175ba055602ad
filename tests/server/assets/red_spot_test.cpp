#include "server/astro/calendar.hpp"
#include "tests/server/assets/overlay.hpp"

namespace orrery::assets {
namespace {

/// The middle of the orange pixels in the map's southern tropics.
double spot_on_map_deg() {
  const auto map = read_image(body("jupiter").maps.colour, 4);
  double sum = 0;
  int count = 0;
  for (int x = 0, y = map.height * 112 / 180; x < map.width; ++x) {
    const std::uint8_t* pixel = &map.bytes.at(4 * (static_cast<std::size_t>(y) * map.width + x));
    if (pixel[0] - pixel[2] < 65) continue;
    sum += 360.0 * x / map.width - 180;
    ++count;
  }
  return sum / count;
}

/// How far east of the middle of the disc the spot is, as seen from the Earth.
double spot_from_middle_deg(const Body& jupiter, std::string_view iso) {
  static const double on_map_deg = spot_on_map_deg();
  const auto now = astro::Instant::from_utc(astro::read_iso(iso).value());
  const glm::dvec3 to_earth_m =
      astro::position_m(body("earth").orbit, now.tdb_days) - astro::position_m(jupiter.orbit, now.tdb_days);
  const auto then = now.earlier_by(glm::length(to_earth_m) / astro::light_m_s);
  const glm::dvec3 middle = to_earth_m * astro::icrf_from_body(jupiter.rotation, then);
  return std::remainder(
      on_map_deg + (jupiter.drift.east_rad(then.tdb_days) - std::atan2(middle.y, middle.x)) / astro::degree,
      360);
}

TEST(RedSpot, IsCentralAtItsPublishedTransits) {
  // A degree is 100 seconds.
  EXPECT_NEAR(spot_from_middle_deg(body("jupiter"), "2014-01-12T12:26Z"), 0, 3);
  EXPECT_NEAR(spot_from_middle_deg(body("jupiter"), "2026-04-18T03:17Z"), 0, 3);
}

TEST_F(Overlay, AddsToTheRedSpotsTable) {
  write("jupiter.json", R"({"spot": {"westLongitudesDeg": {"2030-01-01": 200}}})");
  const Body& jupiter = load("jupiter");
  const auto moved_deg = [&](std::string_view iso) {
    return spot_from_middle_deg(jupiter, iso) - spot_from_middle_deg(body("jupiter"), iso);
  };
  EXPECT_NEAR(moved_deg("2014-01-12"), 0, 1e-6);
  // The same table with the new row 10 degrees on.
  const double before_deg = moved_deg("2030-01-01");
  write("jupiter.json", R"({"spot": {"westLongitudesDeg": {"2030-01-01": -150}}})");
  EXPECT_NEAR(std::remainder(spot_from_middle_deg(load("jupiter"), "2030-01-01") -
                                 spot_from_middle_deg(body("jupiter"), "2030-01-01") - before_deg,
                             360),
              -10, 0.01);
  write("jupiter.json", R"({"spot": {"westLongitudesDeg": {"soon": 1}}})");
  EXPECT_THAT(load_refusal(), testing::HasSubstr("jupiter.json: spot.westLongitudesDeg.soon: is not a date"));
}

}  // namespace
}  // namespace orrery::assets
