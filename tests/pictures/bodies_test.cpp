#include <filesystem>
#include <fstream>
#include <numbers>
#include <ranges>

#include "render/encode/still.hpp"
#include "tests/pictures/studio.hpp"

namespace orrery::studio {
namespace {

constexpr double radians = std::numbers::pi / 180;

/// The time within one turn of a body at which the ground in the middle of a view is brightest.
double noon(const std::string& view, double start, double turn_days) {
  constexpr int tries = 24;
  double best = start;
  double brightest = 0;
  for (int step = 0; step < tries; ++step) {
    const double time = start + turn_days * step / tries;
    const picture::Picture picture = picture_of(fmt::format("{};t={:.5f}", view, time), 64, 64);
    for (const picture::Drawing& drawing : picture.drawings) {
      const auto* globe = std::get_if<picture::Globe>(&drawing);
      if (globe == nullptr || globe->view.distance > 10) continue;
      const double height = -glm::dot(glm::dvec3(globe->to_sun), globe->view.body_from_axis[2]);
      if (height > brightest) best = time;
      brightest = std::max(brightest, height);
    }
  }
  return best;
}

/// How many degrees of the ground lie between the middle of the picture and a point near it.
double degrees_from_middle(const Shot& shot, const glm::dvec2& at, double altitude_in_radii) {
  return glm::distance(at, shot.centre()) / shot.picture.camera.focal * altitude_in_radii / radians;
}

TEST(Terminator, LiesNinetyDegreesFromTheSubsolarPoint) {
  // At 12:00 UTC on 2024-03-20 the equation of time is -7.3 minutes, so the Sun is over 1.83 E.
  const std::string view = "earth@0,91.83,3000km;t=2024-03-20T12:00:00Z;fov=20" + bare;
  const Shot shot = shoot_white(view);
  int edge = 0;
  while (edge < shot.image.width && shot.grey(edge, 180) > 2) ++edge;
  EXPECT_LT(degrees_from_middle(shot, {edge, 180}, 3000 / 6378.0), 0.1);
  EXPECT_GT(shot.brightness({20, 180}), 60) << "the west has day";
}

TEST(Earth, CitiesShineOnlyAtNight) {
  const Shot night = shoot("earth@30.05,31.25,2000km;t=2024-01-10T23:00:00Z" + bare);
  const glm::dvec3 cairo = night.colour(night.centre());
  EXPECT_GT(cairo.r, 100);
  EXPECT_GT(cairo.r, 1.2 * cairo.b);
  EXPECT_LT(night.brightness(night.centre() + glm::dvec2(-100, 80)), 25) << "the Western Desert";
}

TEST(Earth, TheSeaGlintsUnderTheSun) {
  // Noon on the equinox at 120 W, in the open Pacific.
  const auto sea = [](const char* time) {
    const Shot shot =
        shoot(fmt::format("earth@0,-120,3000km;t=2024-03-20T{}:00Z;fov=1{}", time, bare), 64, 64);
    return shot.colour(shot.centre(), 20).r;
  };
  EXPECT_GT(sea("20:07"), 1.15 * sea("22:30"));
}

TEST(Maps, EastIsOnTheRightAndNorthOnTop) {
  const std::filesystem::path folder = std::filesystem::path(testing::TempDir()) / "orrery-test-map";
  std::filesystem::create_directories(folder / "maps");
  picture::Image map{360, 180, 4, std::vector<std::uint8_t>(std::size_t{360} * 180 * 4, 0)};
  const auto paint = [&](int latitude, int longitude, int channel) {
    for (int y = 80 - latitude; y < 100 - latitude; ++y) {
      for (int x = 165 + longitude; x < 195 + longitude; ++x) map.bytes[map.offset(x, y) + channel] = 255;
    }
  };
  paint(0, 0, 0);
  paint(0, 80, 1);
  paint(60, 0, 2);
  std::ofstream(folder / "maps/pluto.jpg", std::ios::binary) << encode::jpeg(map);
  const scene::Registry scenes(assets::load_library("data", folder));

  const std::string view = "pluto@0,0,9000km;fov=16" + bare;
  const double time = noon("pluto@0,35,9000km", -4700, 6.387);  // near Pluto's equinox
  const auto opened = scenes.open(fmt::format("{};t={:.5f}", view, time), {viewport(480, 360), 0});
  const Shot shot = draw(opened.view->picture(viewport(480, 360), picture::Detail::still));
  std::filesystem::remove_all(folder);

  const double radius = shot.object("sun/pluto").radius;
  const auto is_pure = [&](const glm::dvec2& offset, int channel) {
    const glm::dvec3 colour = shot.colour(shot.centre() + offset * radius);
    return colour[channel] > 60 && colour[channel] > 3 * (colour.r + colour.g + colour.b - colour[channel]);
  };
  EXPECT_TRUE(is_pure({0, 0}, 0));
  EXPECT_TRUE(is_pure({0.975, 0}, 1));
  EXPECT_TRUE(is_pure({0, -0.9}, 2));
}

TEST(Maps, TychoIsWhereTheGazetteerHasIt) {
  const Shot shot = shoot("moon@-43.31,-11.36,1737km;t=2024-01-25T18:00:00Z" + bare);
  // A bright crater 85 km wide, in a dark collar.
  const glm::dvec2 crater = best_place(
      shot.centre(), 90, 3, [&](glm::dvec2 at) { return shot.brightness(at, 7) - shot.brightness(at, 16); });
  EXPECT_LT(degrees_from_middle(shot, crater, 1), 2);
}

TEST(Maps, OlympusMonsIsWhereTheGazetteerHasIt) {
  const std::string view = "mars@18.65,-133.8,3396km" + bare;
  const Shot shot = shoot(fmt::format("{};t={:.5f}", view, noon(view, 9000, 1.0275)));
  // It is ringed by a cliff, some 280 km from the middle.
  const double cliff_px = 280.0 / 3396 * shot.picture.camera.focal;
  const glm::dvec2 middle = best_place(shot.centre(), 80, 4, [&](glm::dvec2 at) {
    double edges = 0;
    for (int angle = 0; angle < 360; angle += 10) {
      const glm::dvec2 way{std::cos(angle * radians), std::sin(angle * radians)};
      double steepest = 0;
      for (int step = -6; step < 6; step += 2) {
        const glm::dvec2 here = at + way * (cliff_px + step);
        steepest =
            std::max(steepest, std::abs(shot.brightness(here, 0) - shot.brightness(here + 2.0 * way, 0)));
      }
      edges += std::sqrt(steepest);
    }
    return edges;
  });
  EXPECT_LT(degrees_from_middle(shot, middle, 1), 2);
}

TEST(Maps, PlutosHeartIsInTheMiddleFromAboveIt) {
  const std::string view = "pluto@20,175,3000km" + bare;
  const Shot shot = shoot(fmt::format("{};t={:.5f}", view, noon(view, 5670, 6.387)));
  const double radius = shot.object("sun/pluto").radius;
  const double heart = shot.brightness(shot.centre(), 15);
  EXPECT_GT(heart, 2 * shot.brightness(shot.centre() + radius * glm::dvec2(-0.65, 0.4), 10))
      << "the dark Belton Regio";
  EXPECT_GT(heart, shot.brightness(shot.centre() + radius * glm::dvec2(-0.6, -0.2), 10));
  EXPECT_GT(heart, shot.brightness(shot.centre() + radius * glm::dvec2(0.7, 0.3), 10));
}

TEST(Maps, TheRedSpotIsCentralAtItsPublishedTransits) {
  const glm::dvec3 pole =
      astro::icrf_from_body(library()->bodies[*library()->find_body("jupiter")].rotation, {})[2];
  for (const char* time : {"2026-04-18T03:17Z", "2014-01-12T12:26Z"}) {
    const Shot shot = shoot(fmt::format("jupiter;from=earth;fov=0.013;t={}{}", time, bare));
    const picture::Camera& camera = shot.picture.camera;
    const glm::dvec2 south =
        glm::normalize(glm::dvec2(-glm::dot(pole, camera.right()), glm::dot(pole, camera.up())));
    const double radius = shot.object("sun/jupiter").radius;
    const auto redness = [&](int degrees) {
      const glm::dvec2 way =
          0.36 * south + 0.93 * std::sin(degrees * radians) * glm::dvec2(south.y, -south.x);
      const glm::dvec3 colour = shot.colour(shot.centre() + radius * way, 6);
      return colour.r / colour.b;
    };
    EXPECT_LE(std::abs(std::ranges::max(std::views::iota(-50, 51), {}, redness)), 6) << time;
  }
}

TEST(Precision, PlutoHoldsStillUnderItsRider) {
  const scene::Context context{viewport(160, 120), 0};
  const std::string view = "pluto@50,0,4753km" + bare + ";mag=-5";
  const auto opened = registry().open(fmt::format("{};t={:.5f}", view, noon(view, 9000, 6.387)), context);
  const auto centre = [&] {
    const Shot shot = draw(opened.view->picture(context.viewport, picture::Detail::motion));
    return shot.centroid([](double grey) { return grey; });
  };
  const glm::dvec2 first = centre();
  for (int frame = 0; frame < 120; ++frame) {
    opened.view->advance(1.0 / 60, context);
    ASSERT_LT(glm::distance(centre(), first), 0.1) << "frame " << frame;
  }
}

TEST(Precision, TheHorizonIsLevelAndInPlaceFromOneMetreUp) {
  const Shot shot = shoot("moon@0,0,1m;t=2024-01-25T18:00:00Z;look=90,0;fov=2;mag=-5;terrain=0" + bare);
  const double dip_px = std::sqrt(2 / 1737.4e3) * shot.picture.camera.focal;
  for (int x = 0; x < shot.image.width; x += 40) {
    int y = 0;
    while (y < shot.image.height && shot.grey(x, y) < 20) ++y;
    EXPECT_NEAR(y, 180 + dip_px, 1) << "column " << x;
  }
}

TEST(Limb, IsSmooth) {
  const Shot shot = shoot("moon@0,0,6000km;t=2024-01-25T18:00:00Z;mag=-5" + bare);
  const double radius = shot.object("sun/earth/moon").radius;
  EXPECT_NEAR(radius, shot.picture.camera.focal * std::tan(std::asin(1737.4 / 7737.4)), 0.2);
  int partly_covered = 0;
  for (int y = 120; y < 240; ++y) {
    int x = 0;
    while (shot.grey(x, y) < 4) ++x;
    partly_covered += shot.grey(x, y) < 0.7 * shot.grey(x + 1, y) ? 1 : 0;
  }
  EXPECT_GT(partly_covered, 60);
}

TEST(Detail, MotionLooksLikeTheStill) {
  for (const char* link : {"earth@15,20,12Mm;t=9233.1234", "moon@0,0,3.3Mm;t=9233.1234", "saturn;t=6071.5",
                           "earth@32.78,-96.8,200m;t=8864.53;look=270,15"}) {
    const Shot still = shoot(link);
    const Shot motion = shoot(link, 480, 360, picture::Detail::motion);
    double worst = 0;
    for (int y = 20; y < 360; y += 40) {
      for (int x = 20; x < 480; x += 40)
        worst = std::max(worst, glm::distance(still.colour({x, y}, 8), motion.colour({x, y}, 8)));
    }
    EXPECT_LT(worst, 20) << link;
  }
}

}  // namespace
}  // namespace orrery::studio
