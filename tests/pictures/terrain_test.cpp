#include "tests/pictures/studio.hpp"

namespace orrery::studio {
namespace {

/// How many pixels of the lower part show a background that no ground has.
int holes_below(const std::string& link, double share, picture::Detail detail) {
  picture::Picture picture;
  // Each moving picture makes the patches that the next one needs.
  for (bool lacks = true; lacks;) {
    picture = picture_of(link + bare, 240, 160, detail);
    std::erase_if(picture.drawings,
                  [](const auto& one) { return !std::holds_alternative<picture::Terrain>(one); });
    auto& terrain = std::get<picture::Terrain>(picture.drawings.at(0));
    lacks = terrain.load && detail == picture::Detail::motion;
    if (lacks) terrain.load();
  }
  picture.background = {1, 0, 1};
  const Shot shot = draw(std::move(picture));
  int holes = 0;
  for (auto y = static_cast<int>(160 * share); y < 160; ++y) {
    for (int x = 0; x < 240; ++x) holes += shot.pixel(x, y).b > shot.pixel(x, y).g + 70 ? 1 : 0;
  }
  return holes;
}

TEST(Terrain, HasNoCracksAtThePolesTheDateLineOrInAnyProjection) {
  for (const picture::Detail detail : {picture::Detail::still, picture::Detail::motion}) {
    for (const char* link : {"moon@-90,0,5km;look=0,-20", "mars@35.26,180,20km;look=90,-20",
                             "earth@28,86.9,3km;look=0,-20", "moon@0.674,23.473;look=0,-20"})
      EXPECT_EQ(holes_below(link + std::string(";t=2025-06-10T06:00Z"), 0.4, detail), 0) << link;
    EXPECT_EQ(holes_below("moon@0.674,23.473;t=2025-06-10;look=0,0;proj=panorama;fov=100deg", 0.6, detail),
              0);
    EXPECT_EQ(
        holes_below("moon@0.674,23.473;t=2025-06-10;look=0,0;proj=stereographic;fov=120deg", 0.6, detail), 0);
  }
}

TEST(Terrain, LeavesTheWholeSkyRoundAndClear) {
  // London is flat, and by day its sky is bluer than any ground.
  const auto covered = [](const Shot& shot) {
    const picture::Camera& camera = shot.picture.camera;
    int count = 0;
    for (int y = 0; y < 160; ++y) {
      for (int x = 0; x < 160; ++x) {
        const bool is_sky = glm::dot(glm::normalize(camera.ray({x, y})), camera.forward()) > 0.05;
        count += is_sky && shot.pixel(x, y).b < 90 ? 1 : 0;
      }
    }
    return count;
  };
  for (const std::string lens : {"stereographic", "fisheye"}) {
    const std::string link = "earth/london;t=2027-01-20T12:00Z;s=alop;fov=240deg;proj=" + lens;
    // Each moving picture has finer patches than the one before.
    for (int frame = 0; frame < 30; ++frame)
      ASSERT_EQ(covered(shoot(link, 160, 160, picture::Detail::motion)), 0) << lens << frame;
    EXPECT_EQ(covered(shoot(link, 160, 160)), 0) << lens;
  }
}

TEST(Terrain, OlympusMonsStandsOnTheLimb) {
  // From 200 km up the limb is 19.2 degrees down and 1,140 km away. The summit is 22 km high, or 1.1 degrees.
  const Shot shot =
      shoot("mars@-0.6,-133.8,200km;t=2025-06-10T12:00Z;look=0,-19;fov=30deg;atmosphere=0;mag=-5" + bare);
  const auto top_of = [&](int x) {
    int y = 0;
    while (shot.grey(x, y) < 30) ++y;
    return y;
  };
  const auto& view = std::get<picture::Terrain>(shot.picture.drawings.back()).globe.view;
  const auto above_floor_deg = [&](int x) {
    return glm::degrees(view.clearance_rad(shot.picture.camera.ray({x, top_of(x)})));
  };
  EXPECT_NEAR(above_floor_deg(240) - above_floor_deg(5), 1.1, 0.3);
}

TEST(Terrain, MountainsHideTheSun) {
  // The Sun is 4 degrees up in the east. Zermatt has high mountains there, and the plain of the Po has none.
  const auto is_hidden = [](const std::string& place) {
    return Shot{picture_of("sun@" + place + ";from=earth;t=2025-03-20T06:00Z", 320, 240), {}}
        .object("sun")
        .hidden;
  };
  EXPECT_TRUE(is_hidden("46.02,7.75"));
  EXPECT_FALSE(is_hidden("46.02,7.75,3km"));
  EXPECT_FALSE(is_hidden("45.2,8.4"));
}

TEST(Terrain, CloudsAndBordersHaveSwitches) {
  const auto changed = [](const std::string& link, const std::string& key) {
    const Shot usual = shoot(link + bare, 320, 240);
    const Shot other = shoot(link + key + bare, 320, 240);
    int count = 0;
    for (int y = 0; y < 240; ++y) {
      for (int x = 0; x < 320; ++x) count += std::abs(usual.grey(x, y) - other.grey(x, y)) > 30 ? 1 : 0;
    }
    return count;
  };
  EXPECT_GT(changed("earth@50,-20,9Mm;t=2025-06-10T13:00Z", ";clouds=0"), 3000);
  EXPECT_EQ(changed("earth@50,-20,300km;t=2025-06-10T13:00Z", ";clouds=0"), 0);
  // The 49th parallel crosses the picture.
  EXPECT_NEAR(changed("earth@49,-108,300km;t=2025-06-10T19:00Z", ";borders=1"), 550, 300);
}

}  // namespace
}  // namespace orrery::studio
