#include "tests/server/assets/overlay.hpp"

#include "server/assets/descriptor.hpp"

namespace orrery::assets {
namespace {

using testing::HasSubstr;

TEST_F(Overlay, AddsACometFromJplsElements) {
  write("Halley.JSON", "\xEF\xBB\xBF" + changed(halley(), "\n", "\r\n"));
  const Body& comet = load("halley");
  EXPECT_EQ(comet.id, "sun/halley");
  EXPECT_NEAR(comet.period_days / astro::year_days, 76.0, 0.1);
  EXPECT_EQ(loaded.bodies[loaded.bodies[0].children[2]].slug, "earth");
}

TEST_F(Overlay, ChangesOnlyTheFieldsGiven) {
  write("bodies/mars.json", R"({"maps": {"color": "My Maps\\mars.jpg"}, "atmosphere": null})");
  write("My Maps/mars.jpg", read_file("data/maps/venus.jpg", 1));
  const Body& mars = load("mars");
  EXPECT_EQ(mars.maps.colour, folder / "My Maps/mars.jpg");
  EXPECT_FALSE(mars.atmosphere);
  EXPECT_EQ(mars.radii_m, body("mars").radii_m);
  EXPECT_EQ(mars.children.size(), 2U);
}

TEST_F(Overlay, ReplacesAMapOfTheSameName) {
  write("maps/mars.jpg", read_file("data/maps/venus.jpg", 1));
  EXPECT_EQ(load("mars").maps.colour, folder / "maps/mars.jpg");
}

TEST_F(Overlay, AddsALockedMoonWhosePeriodFollowsFromItsPlanet) {
  write("relay.json", R"({"format": "orrery.body/1", "name": "Relay", "type": "moon", "parent": "Sun/Earth",
    "radiiKm": 1, "rotation": "locked",
    "orbit": {"ellipse": {"poleRaDeg": 0, "poleDecDeg": 90, "semiMajorAxisKm": 42164}}})");
  const Body& relay = load("relay");
  EXPECT_NEAR(relay.period_days * astro::day_s, 86164, 1);
  EXPECT_LT(truth::degrees_between(astro::icrf_from_body(relay.rotation, {5.3, 5.3})[0],
                                   -astro::position_m(relay.orbit, 5.3)),
            1e-6);
}

TEST_F(Overlay, RefusesBadMaps) {
  write("mars.json", R"({"maps": {"colour": "m.png"}})");
  EXPECT_THAT(load_refusal(), HasSubstr("mars.json: maps.colour: there is no file"));
  write("m.png", "GIF89a");
  EXPECT_THAT(load_refusal(), HasSubstr("neither a JPEG nor a PNG"));
  write("m.png", read_file("data/maps/venus.jpg", 1).substr(0, 5000));
  EXPECT_THAT(load_refusal(), HasSubstr("damaged JPEG"));
  std::string huge = read_file("data/maps/venus.jpg", 1);
  huge.replace(std::min(huge.find("\xFF\xC0"), huge.find("\xFF\xC2")) + 5, 4, "\x27\x10\x4E\x20");
  write("m.png", huge);
  EXPECT_THAT(load_refusal(), HasSubstr("is 20000 x 10000 pixels, and the limit is"));
  write("m.png", read_file("data/maps/saturn-rings.png", 1));
  EXPECT_THAT(load_refusal(), HasSubstr("twice as wide"));
}

/// The Venus map, with an EXIF block that holds only that orientation.
std::string map_turned(char orientation) {
  using namespace std::string_literals;
  return read_file("data/maps/venus.jpg", 1)
      .insert(2,
              "\xFF\xE1\0\x22"
              "Exif\0\0MM\0*\0\0\0\x08\0\1\1\x12\0\3\0\0\0\1\0"s +
                  orientation + "\0\0\0\0\0\0"s);
}

TEST_F(Overlay, TurnsAMapAsItsExifSays) {
  const auto stored = read_image("data/maps/venus.jpg", 1);
  const int right = stored.width - 1;
  const int bottom = stored.height - 1;
  for (int x = 0; x < 3; ++x) {
    const int y = 100 + 50 * x;
    const int along = 31 + 160 * x;
    // Where the EXIF standard puts the stored pixel (along, y), for orientations 1 to 8.
    const std::vector<std::pair<int, int>> shown_at{
        {along, y}, {right - along, y},  {right - along, bottom - y}, {along, bottom - y},
        {y, along}, {bottom - y, along}, {bottom - y, right - along}, {y, right - along}};
    for (char orientation = 1; orientation <= 8; ++orientation) {
      write("m.jpg", map_turned(orientation));
      const auto shown = read_image(folder / "m.jpg", 1);
      const auto [column, row] = shown_at[orientation - 1];
      EXPECT_EQ(shown.width, orientation < 5 ? stored.width : stored.height);
      EXPECT_EQ(shown.bytes.at(row * shown.width + column), stored.bytes.at(y * stored.width + along))
          << int{orientation};
    }
  }
  write("mars.json", R"({"maps": {"colour": "m.jpg"}})");
  EXPECT_THAT(load_refusal(), HasSubstr("once it is turned as its EXIF rotation says"));
}

TEST_F(Overlay, TakesCommentsTrailingCommasAndUtf16) {
  std::string text = "\xFF\xFE";
  for (const char letter : std::string("{\"radiiKm\": [3, 2, 1,], // In km.\r\n}")) text += {letter, '\0'};
  write("mars.json", text);
  EXPECT_EQ(load("mars").radii_m, glm::dvec3(3e3, 2e3, 1e3));
}

TEST_F(Overlay, RefusesBrokenFamilies) {
  write("halley.json", changed(halley(), "\"sun\"", "\"vulcan\""));
  EXPECT_THAT(load_refusal(), HasSubstr("halley.json: parent: there is no body called vulcan"));
  write("halley.json", changed(halley(), "\"sun\"", "\"halley\""));
  EXPECT_THAT(load_refusal(), HasSubstr("halley.json: parent: leads round in a circle"));
  write("bodies/Halley.json", halley());
  EXPECT_THAT(load_refusal(), HasSubstr("describes the same body"));
}

TEST_F(Overlay, RefusesAMissingFolder) {
  fs::remove_all(folder);
  EXPECT_THAT(load_refusal(), HasSubstr("cannot be read as a folder"));
}

TEST(Descriptor, IsRefusedWithItsFileFieldAndReason) {
  struct Case {
    std::string_view from, to, reason;
  };
  for (const auto& [from, to, reason] :
       {Case{"orrery.body/1", "orrery.body/2", "format: must be one of: orrery.body/1"},
        {"radiiKm", "radius", "radius: is not a known field"},
        {"7.5", "-7.5", "radiiKm[0]: must be from"},
        {"7.5", "\"big\"", "radiiKm[0]: must be a number"},
        {"\"comet\"", "\"spaceship\"", "type: must be one of"},
        {"0.967", "-0.967", "orbit.jpl.e: must be from 0"},
        {"2446470", "46470", "orbit.jpl.tp: must be from"},
        {"\"type\"", R"("name": "Twice", "type")", "name: is given twice"},
        {"\"comet\",", "\"comet\"", "is not valid JSON: parse error at line 5"}}) {
    const std::string text = changed(halley(), from, to);
    EXPECT_THAT(refusal([&] { parse_descriptor(text, "halley.json"); }),
                HasSubstr("halley.json: " + std::string(reason)));
  }
  EXPECT_THAT(refusal([] { parse_descriptor(std::string(5000, '['), "a.json"); }), HasSubstr("nested"));
  EXPECT_THAT(refusal([] { parse_descriptor(halley(), "a;b.json"); }), HasSubstr("goes into links"));
}

}  // namespace
}  // namespace orrery::assets
