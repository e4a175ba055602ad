#include "tests/pictures/studio.hpp"

namespace orrery::studio {
namespace {

TEST(Stars, SiriusLandsAtItsEclipticPlace) {
  // Facing ecliptic longitude 90 at J2000, when Sirius was at longitude 104.08 and latitude -39.605.
  const Shot shot = shoot("sun@0,90,9Tm;t=0.00000;cq=0,0,0,1;fov=90" + bare, 720, 720);
  const double longitude = glm::radians(104.08);
  const double latitude = glm::radians(-39.605);
  const glm::dvec2 expected = glm::dvec2(360) + 360.0 * glm::dvec2(1 / std::tan(longitude),
                                                                   -std::tan(latitude) / std::sin(longitude));
  const glm::dvec2 brightest =
      best_place({360, 500}, 200, 2, [&](glm::dvec2 at) { return shot.brightness(at, 2); });
  EXPECT_LT(glm::distance(brightest, expected), 2.5);
  EXPECT_LT(glm::distance(shot.object("hip:32349").at, expected), 0.5);
}

TEST(Stars, OrionHasItsColoursAndOrderOfBrightness) {
  const Shot shot = shoot("asterism:orion;t=9000.00000" + bare, 640, 640);
  const glm::dvec3 betelgeuse = shot.colour(shot.object("hip:27989").at, 3);
  const glm::dvec3 rigel = shot.colour(shot.object("hip:24436").at, 3);
  EXPECT_GT(betelgeuse.r, 1.2 * betelgeuse.b);
  EXPECT_GT(rigel.b, 1.1 * rigel.r);
  const auto light = [&](const char* id) { return shot.brightness(shot.object(id).at, 3); };
  EXPECT_GT(light("hip:24436"), light("hip:26311")) << "Rigel, 0.2, and Alnilam, 1.7";
  EXPECT_GT(light("hip:26311"), light("hip:26207")) << "Alnilam and Meissa, 3.4";
}

TEST(Stars, TheSunIsAFirstMagnitudeStarFromAlphaCentauri) {
  const Shot shot = shoot("sun@0,0,1Tm;from=hip:71683;t=9000.00000" + bare);
  const Shot rigel = shoot("hip:24436@0,0,1Tm;from=sun;t=9000.00000" + bare);
  // Magnitudes 0.5 and 0.2.
  EXPECT_NEAR(shot.brightness(shot.centre(), 3) / rigel.brightness(rigel.centre(), 3), 0.95, 0.2);
}

TEST(Stars, ASurfaceHasItsColourAndADarkerLimb) {
  const Shot sun = shoot("sun@0,0,2Gm;t=9000.00000" + bare);
  const double radius = sun.object("sun").radius;
  EXPECT_LT(sun.brightness(sun.centre() + glm::dvec2(0.96 * radius, 0)),
            0.85 * sun.brightness(sun.centre(), 10));
  const Shot betelgeuse = shoot("hip:27989;t=9000.00000" + bare);
  const Shot rigel = shoot("hip:24436;t=9000.00000" + bare);
  EXPECT_GT(betelgeuse.colour(betelgeuse.centre(), 10).r, 2 * betelgeuse.colour(betelgeuse.centre(), 10).b);
  EXPECT_GT(rigel.colour(rigel.centre(), 10).b, rigel.colour(rigel.centre(), 10).r);
}

TEST(Stars, AnOStarBehindDustIsBlue) {
  const Shot shot = shoot("hip:26221;t=9000.00000" + bare);
  EXPECT_GT(shot.colour(shot.centre(), 10).b, 1.4 * shot.colour(shot.centre(), 10).r);
}

TEST(Stars, MoveAndTakeTheirFiguresWithThem) {
  const auto bootes = [](const char* year) {
    return shoot(fmt::format("asterism:bootes;t={}-01-01;s=U", year), 720, 720);
  };
  const auto from_izar_deg = [](const Shot& shot) {
    const auto ray = [&](const char* id) {
      return glm::normalize(shot.picture.camera.ray(shot.object(id).at));
    };
    return glm::degrees(std::acos(glm::dot(ray("hip:69673"), ray("hip:72105"))));
  };
  // Arcturus goes 0.63 degrees in a thousand years, almost straight away from Izar.
  const Shot later = bootes("5000");
  EXPECT_NEAR(from_izar_deg(later) - from_izar_deg(bootes("2000")), 3 * 0.63, 0.1);
  const glm::dvec2 arcturus = later.object("hip:69673").at;
  EXPECT_GT(later.brightness(arcturus, 0), 200);
  EXPECT_GE(lines_ending_near(later.picture, arcturus, 6), 3);
}

TEST(MilkyWay, IsBrightestInSagittariusAndDarkAtItsPole) {
  const auto glow = [](const char* constellation) {
    const Shot shot = shoot(fmt::format("asterism:{};t=9000.00000;s=alpo;mag=-5", constellation), 160, 120);
    return shot.brightness(shot.centre(), 59);
  };
  EXPECT_GT(glow("sagittarius"), 4 * glow("coma-berenices"));
}

TEST(MilkyWay, FromOutsideItIsASpiralWithTheSunMarkedAndItTurns) {
  const Shot now = shoot("milkyway;t=9000.00000");
  const Shot later = shoot("milkyway;t=19000.00000");
  EXPECT_GT(now.brightness(now.centre()), 200) << "the bulge";
  EXPECT_GT(now.label_opacity("Sun"), 0.9);
  EXPECT_FALSE(now.object("sun").hidden);
  EXPECT_NE(now.image.bytes, later.image.bytes);
}

TEST(MilkyWay, TheWayOutHasNoJumpInBrightness) {
  double last = -1;
  for (int step = 0; step < 60; ++step) {
    const double distance_m = 1e17 * std::pow(1.17, step);
    const Shot shot = shoot(fmt::format("sun@10,90,{:.0f}Tm;t=9000.00000;s=alpo", distance_m / 1e12), 96, 96);
    const double mean = shot.brightness(shot.centre(), 47);
    EXPECT_LT(last < 0 ? 0 : std::abs(mean - last), 12) << distance_m << " m";
    last = mean;
  }
}

}  // namespace
}  // namespace orrery::studio
