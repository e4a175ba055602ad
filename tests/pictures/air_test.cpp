#include "tests/pictures/studio.hpp"

namespace orrery::studio {
namespace {

/// Greenwich on the equinox, when the Sun sets due west at 18:13 UTC.
Shot from_greenwich(const std::string& time, const std::string& look) {
  return shoot("earth@51.48,0,50m;fov=60;s=alpoU;t=2024-03-20T" + time + ":00Z;look=" + look);
}

/// How far the brightest pixel stands out from those round it.
double brightest_point(const Shot& shot) {
  double most = 0;
  for (int y = 4; y < 300; ++y) {
    for (int x = 4; x < 476; ++x) most = std::max(most, shot.grey(x, y) - shot.grey(x + 4, y));
  }
  return most;
}

TEST(Sky, IsBlueAtNoonAndHidesTheStars) {
  const Shot noon = from_greenwich("12:00", "0,40");
  const glm::dvec3 sky = noon.colour(noon.centre());
  EXPECT_GT(sky.b, 140);
  EXPECT_GT(sky.b, 1.5 * sky.r);
  EXPECT_LT(brightest_point(noon), 4);
  EXPECT_GT(brightest_point(from_greenwich("23:00", "0,40")), 100);
}

TEST(Sky, IsRedRoundTheSettingSun) {
  const Shot sunset = from_greenwich("18:05", "270,1");
  const glm::dvec3 glow = sunset.colour(sunset.centre() + glm::dvec2(25, 0));
  EXPECT_GT(glow.r, 2 * glow.b);
  EXPECT_GT(sunset.colour({240, 5}).b, sunset.colour({240, 5}).r);
}

TEST(Sky, DarkensSteadilyThroughTwilight) {
  double last = 255;
  for (const char* time : {"17:00", "18:13", "18:45", "19:25", "20:10"}) {
    const Shot shot = from_greenwich(time, "0,50");
    EXPECT_LT(shot.brightness(shot.centre(), 30), last) << time;
    last = shot.brightness(shot.centre(), 30);
  }
  EXPECT_LT(last, 25);
}

TEST(Sky, OfMarsIsButterscotch) {
  glm::dvec3 noon{0};
  for (int step = 0; step < 8; ++step) {
    const Shot shot = shoot(fmt::format("mars@0,0,2m;look=0,30;t={:.5f}{}", 9000 + step / 8.0, bare), 64, 64);
    noon = glm::max(noon, shot.colour(shot.centre()));
  }
  EXPECT_GT(noon.r, 100);
  EXPECT_GT(noon.r, 1.15 * noon.b);
}

TEST(Limb, OfTheEarthIsBlueFromOrbit) {
  // From 400 km the horizon dips 19.8 degrees, and 25 km of air span 0.6.
  const Shot shot = shoot("earth@0,0,400km;t=2024-03-20T12:00:00Z;look=0,-19.2;fov=10" + bare);
  const glm::dvec3 air = shot.colour(shot.centre());
  EXPECT_GT(air.b, 80);
  EXPECT_GT(air.b, 1.4 * air.r);
  EXPECT_LT(shot.brightness({240, 20}, 10), 8);
}

}  // namespace
}  // namespace orrery::studio
