#include "server/assets/landscapes/landscapes.hpp"

#include <functional>

#include <gmock/gmock.h>
#include <png.h>

#include "tests/server/assets/overlay.hpp"

namespace orrery::assets {
namespace {

class OwnLandscape : public Overlay {
 protected:
  /// `is_solid` takes shares of the picture from its top left.
  void write_picture(const std::string& name, const std::function<bool(double u, double v)>& is_solid) const {
    constexpr int side = 200;
    std::vector<std::uint8_t> bytes;
    for (int y = 0; y < side; ++y) {
      for (int x = 0; x < side; ++x)
        bytes.insert(bytes.end(), 4, is_solid((x + 0.5) / side, (y + 0.5) / side) ? 255 : 0);
    }
    fs::create_directories(folder / "landscapes/Our School");
    png_image png{.version = PNG_IMAGE_VERSION, .width = side, .height = side, .format = PNG_FORMAT_RGBA};
    png_image_write_to_file(&png, (folder / "landscapes/Our School" / name).c_str(), 0, bytes.data(), 0,
                            nullptr);
  }

  const Landscape& school(const std::string& ini) {
    write("landscapes/Our School/landscape.ini", ini);
    own.emplace(Library{.folder = "data",
                        .users_folder = folder,
                        .bodies = {body("sun"), body("earth"), body("moon"), body("mars")}});
    const auto& landscapes = own->derived<Landscapes>();
    landscapes.check_users();
    return landscapes.all()[landscapes.with_slug("our-school").value()];
  }

  static double skyline_deg(const Landscape& landscape, double azimuth_deg) {
    double elevation_deg = 89;
    while (elevation_deg > -89 && landscape.cover(azimuth_deg, elevation_deg) < 0.5F) elevation_deg -= 0.1;
    return elevation_deg;
  }

  std::optional<Library> own;
};

// Stellarium puts a panorama's left edge in the east, and angle_rotatez turns it on through south.
TEST_F(OwnLandscape, SphericalHasItsTowerWhereStellariumPutsIt) {
  write_picture("Yard.PNG", [](double u, double v) { return v > (u < 0.1 ? 0.25 : 0.75); });
  const Landscape& yard = school(
      "\xEF\xBB\xBF[Landscape]\r\nname=Caf\xC3\xA9\r\nType = Spherical\r\nmaptex = yard.png\r\nmaptex_top = "
      "60\r\n"
      "maptex_bottom = -20\r\nangle_rotatez = 40,0 ; measured\r\n[location]\r\nname = Town\r\nlatitude = "
      "-33d52'12\"\r\n"
      "longitude = 70d30'W\r\n");
  EXPECT_NEAR(skyline_deg(yard, 90 + 40 + 18), 40, 0.5);
  EXPECT_NEAR(skyline_deg(yard, 90 + 40 - 5), 0, 0.5);
  EXPECT_EQ(yard.cover(0, -60), 1);
  EXPECT_EQ(yard.plan.name, "Café");
  EXPECT_LT(glm::distance(yard.plan.site.value(), glm::dvec2(-33.87, -70.5)), 1e-9);
}

TEST_F(OwnLandscape, FisheyeHasSouthAtTheTopAndEastAtTheRight) {
  write_picture("eye.png", [](double u, double v) {
    return u > 0.75 || v < 0.125 || std::hypot(u - 0.5, v - 0.5) > 0.45;
  });
  const Landscape& eye = school("[landscape]\nname=Caf\xE9\ntype=fisheye\nmaptex=eye.png\ntexturefov=200");
  EXPECT_NEAR(skyline_deg(eye, 90), 40, 1);
  EXPECT_NEAR(skyline_deg(eye, 180), 15, 1);
  EXPECT_NEAR(skyline_deg(eye, 0), 0, 1);
  EXPECT_EQ(eye.plan.name, "Café");
}

TEST_F(OwnLandscape, StripsFollowTheirAnglesOnlyWhenCalibrated) {
  write_picture("low.png", [](double, double v) { return v > 0.75; });
  write_picture("high.png", [](double, double) { return true; });
  const std::string ini =
      "[landscape]\ntype=old_style\nnbsidetex=2\ntex0=low.png\ntex1=high.png\nnbside=2\nside0=tex0:0:0:1:1\n"
      "side1=tex1:0:0:1:1\ngroundtex=high.png\ndecor_alt_angle=60\ndecor_angle_shift=-15\nground_angle_shift="
      "-15\n";
  EXPECT_NEAR(skyline_deg(school(ini + "calibrated=true"), 180), 0, 0.5);
  EXPECT_NEAR(skyline_deg(school(ini + "calibrated=true"), 0), 45, 0.5);
  EXPECT_NEAR(skyline_deg(school(ini), 0), 31.3, 0.5);  // atan(sin 60° - sin 15°)
  EXPECT_EQ(school(ini).cover(180, -50), 1);
}

TEST_F(OwnLandscape, PolygonJoinsItsPointsAcrossNorth) {
  for (const char* text :
       {"# Roofs\n90 10\n180 2.0\n270 30\n", "270;30\r\n90;10\r\n180;2,0", "90, 10\n180,2\n-90,30\n"}) {
    write("landscapes/Our School/line.txt", text);
    const Landscape& line = school("[landscape]\ntype=polygonal\npolygonal_horizon_list=line.txt");
    EXPECT_NEAR(skyline_deg(line, 0), 20, 0.4) << text;
    EXPECT_NEAR(skyline_deg(line, 135), 6, 0.4) << text;
  }
}

TEST_F(OwnLandscape, IsRefusedWithItsCause) {
  write_picture("solid.png", [](double, double) { return true; });
  write("landscapes/Our School/line.txt", "0 1\n90 tall\n");
  for (const auto& [ini, reason] : std::map<std::string, std::string>{
           {"type=cube", "landscape.ini: type: must be spherical"},
           {"type=spherical", "maptex: is missing"},
           {"type=spherical\nmaptex=gone.png", "gone.png: cannot be read"},
           {"type=spherical\nmaptex=solid.png", "solid.png: hides the whole sky"},
           {"type=spherical\nmaptex=solid.png\n[location]\nplanet=Krypton", "planet: names no planet"},
           {"type=polygonal\npolygonal_horizon_list=line.txt", "line.txt: line 2: must be an azimuth"}}) {
    EXPECT_THAT(refusal([&, &keys = ini] { school("[landscape]\n" + keys); }), testing::HasSubstr(reason));
  }
}

TEST(Landscapes, ThatAreBuiltInHaveGroundBelowAndSkyAbove) {
  const auto& all = library().derived<Landscapes>().all();
  EXPECT_EQ(all.size(), 6U);
  for (const Landscape& landscape : all) {
    for (int azimuth_deg = 0; azimuth_deg < 360; azimuth_deg += 7) {
      EXPECT_GT(landscape.cover(azimuth_deg, -25), 0.9F) << landscape.slug << azimuth_deg;
      EXPECT_EQ(landscape.cover(azimuth_deg, 50), 0) << landscape.slug << azimuth_deg;
    }
  }
}

}  // namespace
}  // namespace orrery::assets
