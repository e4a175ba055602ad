#include <algorithm>
#include <set>

#include <fnmatch.h>

#include "tests/server/assets/support.hpp"
#include "tests/server/assets/truth.hpp"

namespace orrery::assets {
namespace {

using testing::ElementsAre;
using truth::degrees_between;
using truth::direction;

/// The mean of one channel over a square of about so many degrees.
double level(const picture::Image& map, double latitude_deg, double longitude_deg, double size_deg,
             int channel = 0) {
  double sum = 0;
  for (int row = -3; row <= 3; ++row) {
    for (int column = -3; column <= 3; ++column) {
      const int x =
          static_cast<int>((longitude_deg + column * size_deg / 6 + 540) / 360 * map.width) % map.width;
      const int y = static_cast<int>((90 - latitude_deg - row * size_deg / 6) / 180 * map.height);
      sum += map.bytes.at((y * map.width + x) * map.channels + channel);
    }
  }
  return sum / 49;
}

TEST(Bodies, AreTheSunItsPlanetsAndTwentyFourMoons) {
  std::vector<std::string> planets;
  for (const int child : body("sun").children) planets.push_back(library().bodies[child].slug);
  EXPECT_THAT(planets, ElementsAre("mercury", "venus", "earth", "mars", "jupiter", "saturn", "uranus",
                                   "neptune", "pluto"));
  EXPECT_EQ(std::ranges::count(library().bodies, BodyType::moon, &Body::type), 24);
  EXPECT_EQ(body("titan").id, "sun/saturn/titan");
  for (const Body& each : library().bodies) {
    EXPECT_EQ(each.atmosphere.has_value(),
              std::set<std::string>({"venus", "earth", "mars", "titan"}).contains(each.slug));
    EXPECT_TRUE(std::ranges::is_sorted(each.children, {}, [](int i) {
      return library().bodies[i].mean_distance_m;
    })) << each.name;
  }
}

TEST(Constellations, AreEightyEightWithNoStarThrownAcrossTheGalaxy) {
  EXPECT_EQ(library().constellations.size(), 88U);
  for (const Constellation& figure : library().constellations) {
    for (const auto& [from, to] : figure.lines) {
      EXPECT_LT(degrees_between(library().stars[from].position_m, library().stars[to].position_m), 35)
          << figure.name;
      for (const int end : {from, to})
        EXPECT_LT(glm::length(library().stars[end].position_m), 3000 * astro::parsec_m) << figure.name;
    }
  }
}

TEST(Maps, HaveTheirLandmarksTheRightWayRound) {
  struct Landmark {
    std::string body, name;
    double latitude_deg, longitude_deg, size_deg;
    int brighter;
  };
  const std::vector<Landmark> landmarks = {
      {"earth", "Libyan Desert", 24, 22, 6, 1},   {"moon", "Tycho", -43.31, -11.36, 2, 1},
      {"mars", "Syrtis Major", 9, 69, 8, -1},     {"mercury", "Debussy", -34, 12.5, 3, 1},
      {"io", "Babbar Patera", -39.8, 88, 3, -1},  {"ganymede", "Osiris", -38, -166.3, 3, 1},
      {"callisto", "Asgard", 32.2, -139.9, 8, 1}, {"iapetus", "Cassini Regio", 0, -90, 30, -1},
      {"rhea", "Inktomi", -14.1, -112.1, 4, 1},   {"pluto", "Cthulhu", -8, 110, 10, -1}};
  for (const auto& [slug, name, latitude, longitude, size, brighter] : landmarks) {
    const auto map = read_image(body(slug).maps.colour, 1);
    const double here = level(map, latitude, longitude, size);
    EXPECT_GT(brighter * (here - level(map, latitude, -longitude, size)), 8) << name << " is mirrored";
    EXPECT_GT(brighter * (here - level(map, latitude, longitude + 180, size)), 8)
        << name << " is half a turn out";
  }
}

TEST(Maps, ReliefLeansAwayFromMountains) {
  const auto earth = read_image(body("earth").maps.normals, 4);
  EXPECT_LT(level(earth, -20, -69.3, 0.5, 0), 122);  // The Andes' western slope faces west.
  EXPECT_LT(level(earth, 27.8, 85.5, 0.5, 1), 122);  // The Himalayas' southern slope faces south.
  // Theophilus is 100 km wide: its walls face its centre.
  const auto moon = read_image(body("moon").maps.normals, 4);
  EXPECT_GT(level(moon, -11.45, 25.0, 0.5, 0), level(moon, -11.45, 27.55, 0.5, 0) + 10);
  EXPECT_GT(level(moon, -12.7, 26.28, 0.5, 1), level(moon, -10.2, 26.28, 0.5, 1) + 10);
}

TEST(Maps, TheMilkyWayIsBrightestInSagittarius) {
  const auto sky = read_image(library().milky_way, 1);
  EXPECT_GT(level(sky, -29, 271 - 360, 6), 2 * level(sky, -29, 360 - 271, 6));
  EXPECT_GT(level(sky, -29, 271 - 360, 6), 2 * level(sky, 29, 271 - 360, 6));
}

TEST(Maps, SaturnsRingsHaveTheirGaps) {
  const Rings& rings = body("saturn").rings.value();
  const auto profile = read_image(rings.profile, 4);
  const auto opacity = [&](double km) {
    return profile.bytes.at(
        4 * static_cast<int>((km * 1e3 - rings.inner_m) / (rings.outer_m - rings.inner_m) * profile.width) +
        3);
  };
  EXPECT_GT(opacity(107000), 240);  // The B ring
  EXPECT_LT(opacity(119400), 50);   // The Cassini Division
  EXPECT_GT(opacity(130000), 80);   // The A ring
  EXPECT_LT(opacity(133590), 5);    // The Encke gap
}

TEST(Data, IsAllCreditedAndWithinNinetyMegabytes) {
  std::vector<std::string> patterns;
  const std::string credits = read_file("data/CREDITS.md", 1);
  for (const auto line : split(credits, '\n')) {
    if (!line.starts_with("| `")) continue;
    const auto parts = split(split(line, '|')[1], '`');
    for (std::size_t i = 1; i < parts.size(); i += 2) patterns.emplace_back(parts[i]);
  }
  std::uintmax_t bytes = 0;
  for (const auto& file : std::filesystem::recursive_directory_iterator("data")) {
    const std::string name = file.path().lexically_relative("data");
    if (!file.is_regular_file() || name.starts_with("tools/") || name.starts_with("lessons/") ||
        name == "CREDITS.md")
      continue;
    bytes += file.file_size();
    EXPECT_TRUE(std::ranges::any_of(patterns, [&](const auto& pattern) {
      return fnmatch(pattern.c_str(), name.c_str(), 0) == 0;
    })) << name;
  }
  EXPECT_LT(bytes, 90'000'000U);
}

}  // namespace
}  // namespace orrery::assets
