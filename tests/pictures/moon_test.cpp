#include <numbers>

#include "tests/pictures/studio.hpp"

namespace orrery::studio {
namespace {

const std::string moon = "sun/earth/moon";

struct Framing {
  double fov_deg;
  int width;
  int height;
};
constexpr auto framings = std::to_array<Framing>(
    {{110, 480, 270}, {60, 800, 450}, {45, 1280, 720}, {45, 1920, 1080}, {8, 640, 480}, {2, 640, 480}});

Shot moon_from(const std::string& place_and_time, const Framing& framing) {
  return shoot(fmt::format("moon;from=earth/{};fov={}{}", place_and_time, framing.fov_deg, bare),
               framing.width, framing.height);
}

/// The light that a square has over the sky just outside it.
double light_round(const Shot& shot, const glm::dvec2& at, int reach) {
  const double sky = (shot.brightness(at + glm::dvec2(3 * reach + 30, 0)) +
                      shot.brightness(at - glm::dvec2(3 * reach + 30, 0))) /
                     2;
  return (shot.brightness(at, reach) - sky) * std::pow(2 * reach + 1, 2);
}

TEST(Moon, IsAThinBrightCrescentAtEverySize) {
  for (const Framing& framing : framings) {
    SCOPED_TRACE(fmt::format("{} degrees in {} pixels", framing.fov_deg, framing.height));
    // It is an eighth lit, and the Sun has set below it to the right.
    const Shot shot = moon_from("edinburgh;t=2027-01-11T17:30Z", framing);
    const glm::dvec2 at = shot.object(moon).at;
    // It is never drawn much under ten pixels across.
    const double radius = std::max(shot.object(moon).radius, 5.0);
    const int bright = shot.pixels_above(170, at, radius + 2);
    EXPECT_GE(bright, 4);
    EXPECT_LT(bright, 0.25 * std::numbers::pi * radius * radius);
    const auto grey = [&](glm::dvec2 point) { return shot.brightness(point, 0); };
    const glm::dvec2 brightest = best_place(at, static_cast<int>(radius) + 2, 1, grey);
    EXPECT_GT(shot.colour(brightest, 0).r, 245);
    EXPECT_GT(glm::dot(brightest - at, glm::normalize(glm::dvec2(1))), 0.3 * radius);
    EXPECT_LT(grey(at), 0.5 * grey(brightest)) << "its night side";
  }
}

TEST(Moon, OutshinesEveryPlanetAndStarAtEverySize) {
  for (const Framing& framing : framings) {
    SCOPED_TRACE(fmt::format("{} degrees in {} pixels", framing.fov_deg, framing.height));
    // A crescent, three degrees from Venus at its brightest.
    const Shot shot = moon_from("edinburgh;t=2025-02-01T19:00Z", framing);
    const picture::Object& crescent = shot.object(moon);
    const double light = light_round(shot, crescent.at, static_cast<int>(crescent.radius) + 7);
    int rivals = 0;
    for (const picture::Object& other : shot.picture.objects) {
      if (other.hidden || other.radius > 3 || glm::distance(other.at, crescent.at) < crescent.radius + 20)
        continue;
      ++rivals;
      EXPECT_GT(light, 1.2 * light_round(shot, other.at, 7)) << other.id;
    }
    EXPECT_TRUE(rivals > 0 || framing.fov_deg < 5);
  }
}

TEST(Moon, IsRoundWhenFullAndHalfAtItsQuarter) {
  const auto bright = [](const std::string& time) {
    const Shot shot = moon_from("edinburgh;t=" + time, {60, 800, 450});
    return shot.pixels_above(190, shot.object(moon).at, 8);
  };
  EXPECT_NEAR(1.0 * bright("2025-01-06T21:00Z") / bright("2025-01-13T22:27Z"), 0.5, 0.15);
}

TEST(Moon, SeenFromAboveTheAirIsStillBrighterThanSaturn) {
  const Shot shot = shoot("moon;from=earth;t=2025-01-05T12:00Z;fov=60" + bare, 800, 450);
  EXPECT_GT(light_round(shot, shot.object(moon).at, 8),
            2 * light_round(shot, shot.object("sun/saturn").at, 8));
}

TEST(Moon, KeepsABrightEdgeInAPartialEclipse) {
  const Shot shot = moon_from("dallas;t=2025-03-14T05:45Z", {12, 640, 480});
  const double radius = shot.object(moon).radius;
  const double share =
      shot.pixels_above(170, shot.object(moon).at, radius) / (std::numbers::pi * radius * radius);
  EXPECT_GT(share, 0.1);
  EXPECT_LT(share, 0.5) << "half of it is in the umbra";
}

TEST(Moon, IsDimAndRedInAWideViewOfAnEclipse) {
  const Shot shot = moon_from("dallas;t=2025-03-14T06:59Z", {60, 800, 450});
  const glm::dvec3 colour = shot.colour(shot.object(moon).at, 1);
  EXPECT_GT(colour.r, 1.5 * colour.g);
  EXPECT_GT(colour.r, 60);
  EXPECT_LT(colour.g, 120);
}

}  // namespace
}  // namespace orrery::studio
