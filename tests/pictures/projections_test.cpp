#include <numbers>

#include <gmock/gmock.h>

#include "tests/pictures/studio.hpp"

namespace orrery::studio {
namespace {

/// Without air, so that nothing is refracted.
const std::string airless_night = "earth/london;t=2027-01-15T21:00:00Z;atmosphere=0";

/// Where a star stands in that sky, in radians, from a pinhole picture that is aimed at it.
struct Bearing {
  double azimuth;
  double altitude;
};

Bearing bearing_of(const std::string& star) {
  const picture::Camera north = picture_of(airless_night + ";look=0,0", 64, 64).camera;
  const glm::dvec3 towards = picture_of(star + ";from=" + airless_night, 64, 64).camera.forward();
  return {std::atan2(glm::dot(towards, north.right()), glm::dot(towards, north.forward())),
          std::asin(glm::dot(towards, north.up()))};
}

glm::dvec2 brightest_near(const Shot& shot, const glm::dvec2& at) {
  return best_place(at, 4, 1, [&](glm::dvec2 point) { return shot.brightness(point, 1); });
}

void expect_star_at(const Shot& shot, const std::string& name, const glm::dvec2& expected) {
  const auto object = std::ranges::min(
      shot.picture.objects, {}, [&](const picture::Object& one) { return glm::distance(one.at, expected); });
  EXPECT_LT(glm::distance(object.at, expected), 0.05) << name;
  EXPECT_GT(shot.brightness(expected, 1), 60) << name;
  EXPECT_LT(glm::distance(brightest_near(shot, expected), expected), 1.5) << name;
}

TEST(Projections, PutStarsWhereTheirFormulasDo) {
  constexpr double quarter = std::numbers::pi / 2;
  const Shot disc = shoot(airless_night + ";proj=stereographic;fov=180;look=180,90" + bare, 600, 600);
  const Shot dome = shoot(airless_night + ";proj=fisheye" + bare, 700, 600);
  const Shot band = shoot(airless_night + ";proj=panorama" + bare, 1200, 600);
  for (const char* name : {"sirius", "capella", "deneb", "regulus"}) {
    const auto [azimuth, altitude] = bearing_of(name);
    // Looking up with north at the top, east is to the left.
    const glm::dvec2 outwards{-std::sin(azimuth), -std::cos(azimuth)};
    expect_star_at(disc, name, disc.centre() + outwards * (300 * std::tan((quarter - altitude) / 2)));
    expect_star_at(dome, name, dome.centre() + outwards * (300 * (1 - altitude / quarter)));
    expect_star_at(band, name, {std::fmod(azimuth / quarter + 4, 4) * 300, 300 * (1 - altitude / quarter)});
  }
}

TEST(Projections, EndTheSkyAtTheHorizonAndADomeAtItsRim) {
  const std::string noon = "earth/london;t=2027-06-15T12:00:00Z";
  const Shot dome = shoot(noon + ";proj=fisheye;tilt=30" + bare, 480, 360);
  const auto is_sky = [&](const glm::dvec2& at) { return dome.colour(at, 0).b > dome.colour(at, 0).r + 10; };
  // Leaning forward by a third of a right angle, it has the southern horizon a third of the way in.
  EXPECT_TRUE(is_sky({240, 290}));
  EXPECT_FALSE(is_sky({240, 304}));
  EXPECT_TRUE(is_sky({240, 4}));
  EXPECT_EQ(dome.brightness({56, 180}), 0);
  EXPECT_EQ(dome.brightness({100, 40}), 0);
  // No crack between the triangles shows.
  for (int y = 20; y < 280; ++y) {
    for (int x = 170; x < 310; ++x) ASSERT_GT(dome.grey(x, y), 60) << x << "," << y;
  }
}

TEST(Projections, APanoramaJoinsAtItsEdges) {
  // The Sun is on the meridian, and so on the seam, with the grid's lines running through it.
  const Shot band = shoot("earth/london;t=2027-06-13T12:00:25Z;proj=panorama;look=0,0;s=alpoe", 800, 400);
  EXPECT_GT(band.brightness({0, 62}, 1), 240);
  for (int y = 2; y < 398; y += 3)
    EXPECT_NEAR(band.brightness({0, y}, 0), band.brightness({799, y}, 0), 22) << y;
  for (const picture::Segment& line : segments_of(band.picture))
    EXPECT_LT(std::abs(line.from.x - line.to.x), 120);
}

TEST(Projections, ShowWhatIsBehindTheCamera) {
  const Shot all =
      shoot("earth@0,0,2000km;t=2027-03-20T12:07:00Z;look=0,90;proj=fisheye;fov=360" + bare, 400, 400);
  // From 2,000 km the Earth's limb is 49.6 degrees from the nadir, so its disc is a ring at the rim.
  const double limb_px = 200 * (180 - 49.6) / 180;
  EXPECT_LT(all.brightness(all.centre() + glm::dvec2(limb_px - 6, 0), 1), 12);
  EXPECT_GT(all.brightness(all.centre() + glm::dvec2(limb_px + 4, 0), 1), 40);
}

TEST(Projections, HaveGroundUpToTheRimOfAWholeSphere) {
  const Shot all = shoot("earth/london;t=2027-06-15T12:00:00Z;proj=fisheye;fov=360" + bare, 400, 400);
  for (int turn = 0; turn < 44; ++turn)  // Whole radians fall evenly round the circle.
    EXPECT_GT(all.brightness(all.centre() + 196.0 * glm::dvec2(std::cos(turn), std::sin(turn)), 0), 25);
}

TEST(Chart, IsBlackOnWhiteWithStarsSizedByMagnitude) {
  const Shot chart = shoot("earth/london;t=2027-01-15T21:00:00Z;style=chart;s=al", 760, 1000);
  int coloured = 0;
  for (int y = 0; y < 1000; y += 2) {
    for (int x = 0; x < 760; x += 2) coloured += chart.pixel(x, y).r != chart.pixel(x, y).b ? 1 : 0;
  }
  EXPECT_EQ(coloured, 0);
  EXPECT_GT(chart.pixels_above(200, chart.centre(), 2000), 0.96 * 760 * 1000);
  const auto ink = [&](const char* star) {
    const glm::dvec3 towards =
        picture_of(std::string(star) + ";from=earth/london;t=2027-01-15T21:00:00Z", 64, 64).camera.forward();
    return 255 - chart.brightness(chart.picture.camera.project(towards).value(), 5);
  };
  // Magnitudes -1.5, 0.4 and 2.0.
  EXPECT_GT(ink("sirius"), 1.3 * ink("procyon"));
  EXPECT_GT(ink("procyon"), 1.3 * ink("polaris"));
  for (const char* text :
       {"London, United Kingdom", "15 January 2027, 21:00 Europe/London", "N", "E", "S", "W", "Magnitude"})
    EXPECT_EQ(chart.label_opacity(text), 1) << text;
}

TEST(Chart, KeepsItsLayoutAtAPrintersResolution) {
  const std::string link = "earth/sydney;t=2027-01-15T11:00:00Z;style=chart";
  const picture::Picture page = picture_of(link, 2480, 3508);
  // 300 dots an inch: nothing is under 7 points.
  for (const picture::Label& label : page.labels)
    EXPECT_GT(label.size * 72 / 300, 7) << std::string_view(label.text);
  EXPECT_THAT(page.labels, testing::Contains(testing::Field(&picture::Label::text,
                                                            "15 January 2027, 22:00 Australia/Sydney")));
  EXPECT_THAT(page.labels, testing::Contains(testing::Field(&picture::Label::text, "Orion")));
}

}  // namespace
}  // namespace orrery::studio
