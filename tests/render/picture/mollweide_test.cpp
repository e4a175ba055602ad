#include "render/picture/mollweide.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <random>

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <gtest/gtest.h>

#include "render/picture/mapped_globe.hpp"
#include "render/picture/mollweide_rows.hpp"

namespace orrery::picture {
namespace {

constexpr double pi = std::numbers::pi;

GlobePoint at(double latitude_deg, double longitude_deg) {
  return {glm::radians(latitude_deg), glm::radians(longitude_deg)};
}

std::vector<GlobePoint> scattered_points() {
  std::mt19937 random(1805);
  std::uniform_real_distribution<double> share(-1, 1);
  std::vector<GlobePoint> points(500);
  for (GlobePoint& point : points) point = at(89.5 * share(random), 179.9 * share(random));
  return points;
}

TEST(Mollweide, GivesPublishedValues) {
  // Snyder (1987), Map Projections: A Working Manual, appendix A: 50 S, 15 degrees east of the middle.
  const glm::dvec2 snyder = to_mollweide(at(-50, 15)) * mollweide_axes;
  EXPECT_NEAR(snyder.x, 0.1788845, 1e-7);
  EXPECT_NEAR(snyder.y, -0.9208758, 1e-7);
  // PROJ's test of +proj=moll +a=6400000.
  const glm::dvec2 proj_m = to_mollweide(at(1, 2)) * mollweide_axes * 6.4e6;
  EXPECT_NEAR(proj_m.x, 201113.698641813, 1e-4);
  EXPECT_NEAR(proj_m.y, 124066.283433860, 1e-4);
}

TEST(Mollweide, ThePolesArePointsAndTheDateLineIsTheOutline) {
  EXPECT_EQ(to_mollweide(at(90, 123)), glm::dvec2(0, 1));
  EXPECT_EQ(to_mollweide(at(-90, -40)), glm::dvec2(0, -1));
  for (const double latitude : {-89.9999, -60.0, 0.0, 33.0, 89.99}) {
    EXPECT_NEAR(glm::length(to_mollweide(at(latitude, 180))), 1, 1e-12);
  }
  EXPECT_FALSE(from_mollweide({0.8, 0.61}));
}

TEST(Mollweide, KeepsAreasAndCanBeUndone) {
  constexpr double step = 1e-5;
  for (const GlobePoint& point : scattered_points()) {
    const auto slope = [&](double north, double east) {
      return (to_mollweide({point.latitude_rad + north, point.longitude_rad + east}) -
              to_mollweide({point.latitude_rad - north, point.longitude_rad - east})) *
             mollweide_axes / (2 * step);
    };
    const double area = slope(0, step).x * slope(step, 0).y - slope(0, step).y * slope(step, 0).x;
    EXPECT_NEAR(area / std::cos(point.latitude_rad), 1, 1e-5);
    EXPECT_LT(glm::distance(from_mollweide(to_mollweide(point))->direction(), point.direction()), 1e-9);
  }
}

TEST(GlobeShape, UnrollsFromTheSphereToTheMapWithoutAJump) {
  GlobeShape shape{.centre = {0, 0}, .radius = 1, .middle = at(35, 0), .roll_rad = 0.4};
  for (const GlobePoint& point : scattered_points()) {
    shape.flatness = 0;
    const glm::dvec3 eye = point.direction() * shape.body_from_eye();
    glm::dvec2 last = shape.project(point).at;
    EXPECT_LT(glm::distance(last, {eye.x, -eye.y}), 1e-9);
    EXPECT_NEAR(shape.project(point).facing, eye.z, 1e-9);
    for (int step = 1; step <= 50; ++step) {
      shape.flatness = step / 50.0;
      EXPECT_LT(glm::distance(shape.project(point).at, last), 0.15);
      last = shape.project(point).at;
    }
    EXPECT_LT(glm::distance(last, to_mollweide(point) * mollweide_axes * glm::dvec2(1, -1)), 1e-5);
  }
}

/// Grey. `inside` is given the place; the pixels that the outline crosses are blended with `outside`.
Image drawn_map(int width, int height, int outside, const std::function<double(const GlobePoint&)>& inside) {
  Image map{width, height, 1, {}};
  for (int pixel = 0; pixel < width * height; ++pixel) {
    const int row = pixel / width;
    double sum = 0;
    for (const glm::dvec2 part : {glm::dvec2{0.1, 0.1}, {0.9, 0.1}, {0.1, 0.9}, {0.9, 0.9}}) {
      const auto point =
          from_mollweide({2 * (pixel % width + part.x) / width - 1, 1 - 2 * (row + part.y) / height});
      sum += point ? inside(*point) : outside;
    }
    map.bytes.push_back(static_cast<std::uint8_t>(std::lround(sum / 4)));
  }
  return map;
}

TEST(MollweideRows, NothingOutsideTheEllipseGetsIn) {
  for (const glm::ivec2 size : {glm::ivec2{256, 128}, {255, 127}, {202, 100}, {28, 14}}) {
    const Image rows =
        rows_of_mollweide(drawn_map(size.x, size.y, 255, [](const GlobePoint&) { return 40; }));
    EXPECT_EQ(std::ranges::count(rows.bytes, 40), size.x * size.y) << size.x;
  }
}

TEST(MollweideRows, EachColumnIsOneLongitude) {
  const auto shade = [](const GlobePoint& point) { return 128 + 100 * point.direction().y; };
  const Image rows = rows_of_mollweide(drawn_map(512, 256, 0, shade));
  for (int row = 8; row < 248; row += 7) {
    for (const int column : {0, 1, 60, 255, 400, 510, 511}) {
      const double latitude = from_mollweide({0, 1 - (row + 0.5) / 128})->latitude_rad;
      EXPECT_NEAR(rows.bytes[rows.offset(column, row)], shade({latitude, ((column + 0.5) / 256 - 1) * pi}),
                  3);
    }
  }
}

TEST(MollweideRows, TheSmallestMapsAreRead) {
  for (const glm::ivec2 size : {glm::ivec2{1, 1}, {2, 1}, {3, 2}, {4, 2}, {6, 3}}) {
    const Image map{size.x, size.y, 4, std::vector<std::uint8_t>(std::size_t{4} * size.x * size.y, 77)};
    EXPECT_EQ(rows_of_mollweide(map).bytes, map.bytes);
    EXPECT_EQ(rows_of_equirectangular(map, map.height).bytes, map.bytes);
  }
}

}  // namespace
}  // namespace orrery::picture
