#include <numbers>

#include "tests/pictures/studio.hpp"

namespace orrery::studio {
namespace {

const std::string dallas = "sun@32.78,-96.80,200m;from=earth;t=2024-04-08T";

bool is_total(const std::string& time) {
  const Shot shot{picture_of(dallas + time + "Z;fov=2;s=L"), {}};
  const picture::Object& sun = shot.object("sun");
  const picture::Object& moon = shot.object("sun/earth/moon");
  return glm::distance(sun.at, moon.at) + sun.radius < moon.radius;
}

TEST(SolarEclipse, IsTotalInDallasWithinFifteenSecondsOfTheTables) {
  EXPECT_FALSE(is_total("18:40:24"));
  EXPECT_TRUE(is_total("18:40:54"));
  EXPECT_TRUE(is_total("18:44:20"));
  EXPECT_FALSE(is_total("18:44:50"));
}

TEST(SolarEclipse, DarkensTheSkyAndBringsOutVenusAndTheCorona) {
  const Shot before = shoot(dallas + "17:00:00Z;fov=60;s=alpoUL");
  const Shot during = shoot(dallas + "18:42:37Z;fov=60;s=alpoUL");
  const double sky = during.brightness({60, 60});
  EXPECT_LT(sky, 0.35 * before.brightness({60, 60}));
  EXPECT_GT(during.brightness(during.object("sun/venus").at, 0), sky + 100);

  const Shot close = shoot(dallas + "18:42:37Z;fov=3;s=alpoUL");
  const double radius = close.object("sun/earth/moon").radius;
  EXPECT_GT(close.brightness(close.centre() + glm::dvec2(1.15 * radius, 0), 1),
            2 * close.brightness(close.centre()));
}

TEST(SolarEclipse, ShowsTheMoonOnlyAsABiteWhilePartial) {
  const Shot shot = shoot(dallas + "17:50:00Z;fov=2;s=alpoUL");
  const glm::dvec2 to_moon = shot.object("sun/earth/moon").at - shot.centre();
  const glm::dvec2 aside{-to_moon.y, to_moon.x};
  EXPECT_NEAR(shot.brightness(shot.centre() + 1.4 * to_moon), shot.brightness(shot.centre() + 1.4 * aside),
              2);
  const glm::dvec3 face = shot.colour(shot.centre() - 0.3 * to_moon);
  EXPECT_GT(face.g, 1.1 * face.b) << "gold, and not pink with the sky's blue";
}

TEST(SolarEclipse, PutsTheUmbraWhereTheTablesDo) {
  const Shot shot = shoot_white("earth@25.3,-104.1,2000km;t=2024-04-08T18:17:15Z" + bare);
  const glm::dvec2 umbra = shot.centroid([](double grey) { return grey < 14 ? 1 : 0; });
  const double km_per_px = 2000 / shot.picture.camera.focal;
  EXPECT_LT(glm::distance(umbra, shot.centre()) * km_per_px, 0.5 * 111);
  EXPECT_GT(shot.brightness({5, 5}), 2 * shot.brightness(shot.centre())) << "the penumbra";
}

/// The brightest pixel near the Sun's limb, at each of 36 angles.
std::vector<double> round_the_limb(const Shot& shot) {
  const picture::Object& sun = shot.object("sun");
  std::vector<double> greys;
  for (int degrees = 0; degrees < 360; degrees += 10) {
    const glm::dvec2 way{std::cos(glm::radians<double>(degrees)), std::sin(glm::radians<double>(degrees))};
    const auto grey = [&](glm::dvec2 at) { return shot.brightness(at, 0); };
    greys.push_back(grey(best_place(sun.at + way * sun.radius, 2, 1, grey)));
  }
  return greys;
}

TEST(SolarEclipse, TheLastSliverIsADiamondThatOutshinesTheCorona) {
  const std::string luxor = "sun;from=earth/luxor;fov=1.5;s=alpoU;t=2027-08-02T";
  const Shot before = shoot(luxor + "10:01:45Z");
  const Shot total = shoot(luxor + "10:05:00Z");
  const picture::Object& sun = before.object("sun");
  const glm::dvec2 to_moon = glm::normalize(before.object("sun/earth/moon").at - sun.at);
  EXPECT_GT(before.brightness(sun.at - to_moon * sun.radius), 250);
  EXPECT_LT(before.brightness(sun.at + to_moon * (1.25 * sun.radius)), 130) << "the corona";
  EXPECT_GT(before.brightness(sun.at + to_moon * (1.25 * sun.radius)), before.brightness({5, 5}) + 15);
  EXPECT_LT(before.brightness({5, 5}), 45) << "the sky";
  EXPECT_EQ(total.pixels_above(250, sun.at, 2 * sun.radius), 0);
}

TEST(SolarEclipse, ARingThinnerThanAPixelIsWholeAndDrownsTheCorona) {
  const Shot shot = shoot("sun@39.2,26.4,2m;from=earth;t=1966-05-20T09:38:25Z;fov=1deg" + bare);
  const std::vector<double> limb = round_the_limb(shot);
  EXPECT_GT(std::ranges::count_if(limb, [](double grey) { return grey > 220; }), 27);
  const double radius = shot.object("sun").radius;
  EXPECT_LT(shot.brightness(shot.centre() + glm::dvec2(1.2 * radius, 0)), shot.brightness({5, 5}) + 15);
}

TEST(Titan, IsEclipsedOnlyByTheFlattenedShadowOfSaturn) {
  const auto lit_share = [](const std::string& time) {
    const Shot shot = shoot_white("titan;from=earth;fov=0.0005deg;mag=-5;t=" + time + bare);
    const double radius = 0.95 * shot.object("sun/saturn/titan").radius;
    return shot.pixels_above(60, shot.centre(), radius) / (std::numbers::pi * radius * radius);
  };
  EXPECT_GT(lit_share("2024-10-11T22:55Z"), 0.99);
  EXPECT_GT(lit_share("2024-10-27T22:08Z"), 0.05);
  EXPECT_LT(lit_share("2024-10-27T22:08Z"), 0.95);
}

TEST(Titan, HasNoRingOfLitAirInATotalEclipse) {
  const auto lit_pixels = [](const std::string& time) {
    const Shot shot = shoot("titan@0,0,9Mm;mag=-5;t=" + time + bare);
    return shot.pixels_above(20, shot.centre(), 1.2 * shot.object("sun/saturn/titan").radius);
  };
  EXPECT_GT(lit_pixels("2025-04-21T06:00Z"), 10000);
  EXPECT_EQ(lit_pixels("2025-04-21T12:30Z"), 0);
}

TEST(LunarEclipse, LeavesTheMoonDimAndRed) {
  const Shot eclipsed = shoot("moon@0,0,5Mm;t=2025-03-14T06:59:00Z" + bare);
  const Shot full = shoot("moon@0,0,5Mm;t=2025-03-14T02:00:00Z" + bare);
  for (const glm::dvec2 offset : {glm::dvec2{0, 0}, {95, 0}, {-95, 0}, {0, 95}, {0, -95}}) {
    const glm::dvec3 colour = eclipsed.colour(eclipsed.centre() + offset);
    EXPECT_GT(colour.r, 20);
    EXPECT_GT(colour.r, 1.4 * colour.g);
    EXPECT_LT(eclipsed.brightness(eclipsed.centre() + offset), 0.5 * full.brightness(full.centre() + offset));
  }
}

/// The number of separate black spots well inside Jupiter's disc, seen from the Earth.
int spots_on_jupiter(const std::string& time) {
  const Shot shot = shoot_white("jupiter@0,0,50Mm;from=earth;fov=0.014;t=" + time + bare, 480, 480);
  const double radius = shot.object("sun/jupiter").radius;
  std::vector<glm::dvec2> spots;
  for (int y = 0; y < 480; ++y) {
    for (int x = 0; x < 480; ++x) {
      const glm::dvec2 at{x, y};
      if (glm::distance(at, shot.centre()) > 0.92 * radius || shot.grey(x, y) > 70) continue;
      if (std::ranges::none_of(spots, [&](glm::dvec2 spot) { return glm::distance(spot, at) < 25; }))
        spots.push_back(at);
    }
  }
  return static_cast<int>(spots.size());
}

TEST(Jupiter, CarriesTheShadowsThatHubbleSaw) {
  // The triple eclipse of Io, Ganymede and Callisto on 2004-03-28.
  EXPECT_EQ(spots_on_jupiter("2004-03-28T08:09:00Z"), 3);
  EXPECT_EQ(spots_on_jupiter("2004-03-28T20:00:00Z"), 0);
}

TEST(Saturn, ShadesItsRingsOnTheSideAwayFromTheSun) {
  const Shot shot = shoot("saturn@89.9,0,400Mm;t=2016-08-16T00:00:00Z" + bare);
  const auto rings = std::ranges::find_if(
      shot.picture.drawings, [](const auto& one) { return std::holds_alternative<picture::Rings>(one); });
  ASSERT_NE(rings, shot.picture.drawings.end());
  EXPECT_NEAR(glm::degrees(std::asin(std::get<picture::Rings>(*rings).to_sun.z)), 26.41, 0.05);

  const double radius = shot.object("sun/saturn").radius;
  // The lit side of the globe tells where the Sun is.
  glm::dvec2 sunwards{0};
  for (int angle = 0; angle < 360; angle += 10) {
    const glm::dvec2 way{std::cos(glm::radians<double>(angle)), std::sin(glm::radians<double>(angle))};
    sunwards += way * shot.brightness(shot.centre() + way * 0.8 * radius);
  }
  const glm::dvec2 b_ring = glm::normalize(sunwards) * 1.7 * radius;
  EXPECT_GT(shot.brightness(shot.centre() + b_ring), 100);
  EXPECT_LT(shot.brightness(shot.centre() - b_ring), 20);
}

TEST(Saturn, IsShadedByItsRingsInTheWinterHemisphere) {
  // With the Sun 26 degrees north, the B ring's shadow covers 30 S at noon. Seven years on it does not.
  const auto brightest_of_a_day = [](double start) {
    double brightest = 0;
    for (int step = 0; step < 8; ++step) {
      const Shot shot =
          shoot(fmt::format("saturn@-27,0,5Mm;t={:.5f};fov=5{}", start + 0.444 * step / 8, bare), 32, 32);
      brightest = std::max(brightest, shot.brightness(shot.centre()));
    }
    return brightest;
  };
  EXPECT_LT(brightest_of_a_day(6071.5), 0.35 * brightest_of_a_day(9213.25));
}

TEST(Saturn, RingsAreSteadyEdgeOn) {
  double last = -1;
  for (int frame = 0; frame < 20; ++frame) {
    const Shot shot = shoot(fmt::format("saturn@0,0,50Mm;from=earth;fov=0.012;mag=-5;t={:.7f}{}",
                                        9213.25 + frame / 86400.0, bare),
                            240, 240, picture::Detail::motion);
    const double mean = shot.brightness(shot.centre(), 119);
    EXPECT_LT(last < 0 ? 0 : std::abs(mean - last), 0.02);
    const double radius = shot.object("sun/saturn").radius;
    ASSERT_LT(shot.brightness(shot.centre() + glm::dvec2(1.7 * radius, 0), 20), 1) << "the rings vanish";
    last = mean;
  }
}

}  // namespace
}  // namespace orrery::studio
