#include <cstdlib>
#include <fstream>

#include "protocol/error.hpp"
#include "server/assets/descriptor.hpp"
#include "server/assets/loaders.hpp"
#include "tests/server/assets/support.hpp"
#include "tests/server/assets/truth.hpp"

namespace orrery::assets {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

/// The first JSON example in the manual, so that it cannot go stale.
std::string halley() {
  const std::string manual = read_file("docs/data.md", 1);
  const auto start = manual.find("```json\n") + 8;
  return manual.substr(start, manual.find("```", start) - start);
}

std::string changed(std::string text, std::string_view from, std::string_view to) {
  return text.replace(text.find(from), from.size(), to);
}

template <typename Action>
std::string refusal(const Action& action) {
  try {
    action();
  } catch (const protocol::Error& error) {
    EXPECT_EQ(error.code(), "bad_data");
    return error.what();
  }
  return "nothing was refused";
}

class Overlay : public testing::Test {
 protected:
  Overlay() {
    std::string name = testing::TempDir() + "orrery-XXXXXX";
    folder = mkdtemp(name.data());
  }
  ~Overlay() override { fs::remove_all(folder); }

  void write(const fs::path& name, const std::string& text) const {
    fs::create_directories((folder / name).parent_path());
    std::ofstream(folder / name, std::ios::binary) << text;
  }
  const Body& load(std::string_view slug) {
    loaded.bodies = load_bodies("data", folder);
    return loaded.bodies[loaded.find_body(slug).value()];
  }
  std::string load_refusal() {
    return refusal([&] { load("sun"); });
  }

  fs::path folder;
  Library loaded;
};

TEST_F(Overlay, AddsACometFromJplsElements) {
  write("Halley.JSON", "\xEF\xBB\xBF" + changed(halley(), "\n", "\r\n"));
  const Body& comet = load("halley");
  EXPECT_EQ(comet.id, "sun/halley");
  EXPECT_NEAR(comet.period_days / astro::year_days, 75.3, 0.1);
  // It passed aphelion, at 35.1 au, late in 2023, and stood in Hydra.
  const glm::dvec3 position_m = astro::position_m(comet.orbit, 8743);
  EXPECT_NEAR(glm::length(position_m) / astro::au_m, 35.1, 0.1);
  EXPECT_LT(truth::degrees_between(position_m, truth::direction(125.3, 2.5)), 1);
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

TEST_F(Overlay, ReadsPlacesAsASpreadsheetSavesThem) {
  write("venus.json", R"({"places": "ours.tsv"})");
  write("ours.tsv",
        "\xEF\xBB\xBFLongitude_deg\tName \tlatitude_deg\tnotes\tdiameter_m\r\n"
        "350\tÉcole d'Été\t+10.5\t\t5\r\n\t\t\t\t\r\n"
        "−20\t\"Camp \"\"B\"\", North\"\t0\tcold\r\n");
  const auto& places = load("venus").places;
  ASSERT_EQ(places.size(), 2U);
  EXPECT_EQ(places[0].name, "Camp \"B\", North");
  EXPECT_EQ(places[0].longitude_deg, -20);
  EXPECT_EQ(places[1].slug, "ecole-dete");
  EXPECT_EQ(places[1].latitude_deg, 10.5);
  EXPECT_EQ(places[1].longitude_deg, -10);
}

TEST_F(Overlay, RefusesBadPlacesByLineAndColumn) {
  write("earth.json", R"({"places": "ours.tsv"})");
  const std::string header = "name\tlatitude_deg\tlongitude_deg\n";
  for (const auto& [text, reason] : std::vector<std::pair<std::string, std::string>>{
           {header + "A\x1B\t1\t0", "line 2, name: holds a control character"},
           {header + "A\t91\t0", "line 2, latitude_deg: must be from -90 to 90"},
           {header + "A\t1,5\t0", "line 2, latitude_deg: must be a number"},
           {header + "A\t1\t0\nA\t2\t0", "line 3, slug"},
           {header + "A\t1\t0\t7", "line 2: has 4 columns"},
           {header + "\xE9\t1\t0", "is not UTF-8"},
           {"name,latitude_deg,longitude_deg\n", "line 1: has no column called name"}}) {
    write("ours.tsv", text);
    EXPECT_THAT(load_refusal(), HasSubstr("ours.tsv: " + reason));
  }
}

TEST_F(Overlay, RefusesBadMaps) {
  write("mars.json", R"({"maps": {"colour": "m.png"}})");
  EXPECT_THAT(load_refusal(), HasSubstr("mars.json: maps.colour: there is no file"));
  write("m.png", "GIF89a");
  EXPECT_THAT(load_refusal(), HasSubstr("neither a JPEG nor a PNG"));
  write("m.png", read_file("data/maps/venus.jpg", 1).substr(0, 5000));
  EXPECT_THAT(load_refusal(), HasSubstr("damaged JPEG"));
  write("m.png", read_file("data/maps/saturn-rings.png", 1));
  EXPECT_THAT(load_refusal(), HasSubstr("twice as wide"));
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
  fs::remove(folder);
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
        {"0.967", "1.967", "orbit.jpl.e: must be below 1"},
        {"2446467", "46467", "orbit.jpl.tp: must be from"},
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
