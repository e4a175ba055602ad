#include <cmath>
#include <random>

#include "server/astro/units.hpp"
#include "server/terrain/patch.hpp"
#include "server/terrain/selection.hpp"
#include "server/terrain/sight.hpp"
#include "tests/server/terrain/support.hpp"

namespace orrery::terrain {
namespace {

glm::dvec3 up_at_deg(double latitude, double longitude) {
  return up_at(latitude * astro::degree, longitude * astro::degree);
}

std::shared_ptr<const Plot> plot_at(const Land& land, const glm::dvec3& up, int level,
                                    const Looks& looks = {}) {
  return make_plot(land, looks, PatchId::holding(FacePoint::on(FacePoint::face_of(up), up), level));
}

glm::ivec4 texel_at(const Land& land, double latitude, double longitude, int level, const Looks& looks = {}) {
  const glm::dvec3 up = up_at_deg(latitude, longitude);
  const auto plot = plot_at(land, up, level, looks);
  const glm::ivec2 at = plot->id.share_of(FacePoint::on(plot->id.face, up)) * 64.0 + 0.5;
  const std::uint8_t* texel = &plot->maps.bytes[plot->maps.offset(at.x, at.y)];
  return {texel[0], texel[1], texel[2], texel[3]};
}

TEST(Heights, AreThoseOfWellKnownPlaces) {
  struct Known {
    std::string body, name;
    double latitude, longitude, metres, within;
  };
  // Towns by their airports and squares. The Moon's sites are from the Apollo retroreflectors' radii, and
  // Mars's are MOLA's against the ellipsoid.
  for (const auto& [body, name, latitude, longitude, metres, within] :
       std::vector<Known>{{"earth", "Denver", 39.74, -104.99, 1609, 60},
                          {"earth", "Mexico City", 19.43, -99.13, 2240, 60},
                          {"earth", "Lake Titicaca", -15.8, -69.4, 3812, 60},
                          {"earth", "the South Pole", -90, 0, 2835, 120},
                          {"earth", "the Pacific", 0, 180, 0, 0.01},
                          {"moon", "Apollo 11", 0.674, 23.473, -1928, 300},
                          {"moon", "Apollo 14", -3.644, -17.479, -1064, 300},
                          {"mars", "the rim of Olympus Mons", 17.4, -133.5, 22500, 1500},
                          {"mars", "Hellas", -40, 60, -7000, 1000}}) {
    EXPECT_NEAR(shipped(body).height_m(latitude, longitude), metres, within) << name;
  }
}

TEST(Heights, HaveNoStepAtTheDateLineThePolesOrTheEdgesOfTheCube) {
  constexpr double hair = 1e-7;
  const Land& moon = shipped("moon");
  for (int latitude = -80; latitude < 80; latitude += 17) {
    EXPECT_NEAR(moon.height_m(latitude, 180 - hair), moon.height_m(latitude, hair - 180), 0.03);
    EXPECT_NEAR(moon.height_m(latitude / 3.0, 45 - hair), moon.height_m(latitude / 3.0, 45 + hair), 0.03);
    for (const double pole : {90 - hair, hair - 90})
      EXPECT_NEAR(moon.height_m(pole, 2 * latitude), moon.height_m(pole, 0), 0.03);
  }
}

TEST(Patches, AreTheGroundThatACameraStandsOn) {
  std::mt19937 random(17);
  std::uniform_real_distribution<double> spread(-1, 1);
  for (const auto& [body, latitude, longitude] :
       {std::tuple{"earth", 28.0, 86.9}, {"moon", -89.5, 0.0}, {"mars", -13.0, -60.0}}) {
    for (int round = 0; round < 5; ++round) {
      const double north = latitude + 0.4 * spread(random);
      const double east = longitude + spread(random);
      const glm::dvec3 up = up_at_deg(north, east);
      const auto plot = plot_at(shipped(body), up, 21);
      EXPECT_NEAR(plot->height_m(plot->id.share_of(FacePoint::on(plot->id.face, up))),
                  shipped(body).height_m(north, east), 0.15)
          << body;
    }
  }
}

TEST(Patches, ShareTheirEdgesAcrossFaces) {
  // Both touch longitude 45.
  for (const int level : {2, 9, 16}) {
    const int row = (1 << level) / 3;
    const auto west = make_plot(shipped("moon"), {}, {0, level, (1 << level) - 1, row});
    const auto east = plot_at(shipped("moon"), west->id.point({1.01, 0.5}).up(), level);
    ASSERT_NE(east->id.face, west->id.face);
    for (int y = 0; y <= Plot::cells; ++y) {
      const glm::dvec3 edge_m =
          west->origin_m + glm::dvec3(west->vertices[y * (Plot::cells + 1) + Plot::cells]);
      double nearest_m = 1e9;
      for (const glm::vec4& vertex : east->vertices)
        nearest_m = std::min(nearest_m, glm::distance(edge_m, east->origin_m + glm::dvec3(vertex)));
      EXPECT_LT(nearest_m, 0.02 * west->texel_m) << level;
    }
  }
}

TEST(Patches, ShowCoastsLakesAndRiversFromNearBy) {
  constexpr int level = 11;
  const auto is_water = [](double latitude, double longitude) {
    return texel_at(shipped("earth"), latitude, longitude, level).a < 20;
  };
  EXPECT_TRUE(is_water(35.96, -5.55)) << "the Strait of Gibraltar";
  EXPECT_TRUE(is_water(46.45, 6.55)) << "Lake Geneva";
  EXPECT_TRUE(is_water(45.6, 10.65)) << "Lake Garda";
  EXPECT_FALSE(is_water(35.88, 14.44)) << "Malta";
  EXPECT_FALSE(is_water(45.437, 12.333)) << "Venice";
  int nile = 0;
  for (int step = 0; step < 50; ++step) nile += is_water(24.8, 32.8 + 0.004 * step) ? 1 : 0;
  EXPECT_GE(nile, 1);
  EXPECT_LE(nile, 6);
}

TEST(Patches, HaveSnowInWinterOnly) {
  const Land& earth = shipped("earth");
  const auto blue = [&](double days) { return texel_at(earth, 51, 70, 5, earth.looks(days, false)).b; };
  EXPECT_GT(blue(9146), 170) << "the Kazakh steppe on 15 January 2025";
  EXPECT_LT(blue(9327), 110) << "and on 15 July";
}

TEST(Skylines, OfTownsOnPlainsAreLevel) {
  const Land& earth = shipped("earth");
  for (const auto& [latitude, longitude] :
       {std::pair{48.853, 2.349}, {32.783, -96.807}, {52.524, 13.411}, {30.063, 31.25}}) {
    const glm::dvec3 up = up_at_deg(latitude, longitude);
    Skyline skyline(earth, earth.point_m(up, earth.height_m(latitude, longitude) + 2), 0.1);
    const glm::dvec3 east = glm::normalize(glm::cross({0, 0, 1}, up));
    for (int step = 0; step < 21; ++step) {
      const double bearing = 0.3 * step;
      const glm::dvec3 level = east * std::cos(bearing) + glm::cross(up, east) * std::sin(bearing);
      EXPECT_GT(skyline.clearance_rad(level), -1.5 * astro::degree) << latitude;
    }
  }
}

TEST(Skylines, OfDenverHaveTheRockiesInTheWestAlone) {
  const Land& earth = shipped("earth");
  const glm::dvec3 up = up_at_deg(39.74, -104.99);
  const glm::dvec3 eye_m = earth.point_m(up, earth.height_m(39.74, -104.99) + 50);
  const glm::dvec3 east = glm::normalize(glm::cross({0, 0, 1}, up));
  const auto hit = [&](double side) {
    return distance_to_ground_m(earth, eye_m, glm::normalize(east * side + up * 0.017));
  };
  EXPECT_FALSE(hit(1));
  EXPECT_NEAR(hit(-1).value_or(0), 35e3, 20e3);
}

TEST(Selections, CostFollowsThePixelsAndShadowsFallAwayFromTheSun) {
  const Land& moon = shipped("moon");
  // Straight down on Copernicus, with the Sun 4 degrees up in the east.
  const glm::dvec3 up = up_at_deg(9.62, -20.08);
  const glm::dvec3 east = glm::normalize(glm::cross({0, 0, 1}, up));
  const glm::dvec3 north = glm::cross(up, east);
  const auto seen_from = [&](double height_m) {
    Outlook outlook{.eye_m = moon.point_m(up, moon.height_m(9.62, -20.08) + height_m),
                    .pixel_rad = 1.0 / 300,
                    .to_sun = glm::normalize(east + up * 0.07),
                    .sun_radius_rad = 0.0046};
    for (int side = 0; side < 4; ++side)
      outlook.sides[side] =
          glm::normalize((side < 2 ? east : north) * (side % 2 == 0 ? 1.0 : -1.0) - up * 0.4);
    const Selection selection = select_all(moon, outlook);
    selection.load();
    return selection.list;
  };
  for (const double height_m : {30.0, 3e3, 3e5})
    EXPECT_LT(seen_from(height_m)->patches.size(), 130) << height_m;

  const auto list = seen_from(2e5);
  const auto sunlit_at = [&](double east_m) {
    const glm::dvec3 place = glm::normalize(up + east * (east_m / moon.radii_m().x));
    int level = -1;
    int sunlit = -1;
    for (const picture::ShownPatch& shown : list->patches) {
      const PatchId id = static_cast<const Plot&>(*shown.patch).id;
      const glm::ivec2 at = glm::floor(id.share_of(FacePoint::on(id.face, place)) * 64.0);
      if (std::min(at.x, at.y) < 0 || std::max(at.x, at.y) > 64 || id.level < level) continue;
      level = id.level;
      sunlit = shown.sunlit.at(at.y * 65 + at.x);
    }
    return sunlit;
  };
  EXPECT_EQ(sunlit_at(25e3), 0) << "the floor below the eastern wall";
  EXPECT_EQ(sunlit_at(-42e3), 255) << "the western wall";
}

}  // namespace
}  // namespace orrery::terrain
