#include "tests/pictures/studio.hpp"

namespace orrery::studio {
namespace {

Shot sunset_at(const std::string& time, const std::string& aim = "look=310,0.5;fov=6") {
  return shoot("sun@51.38,-2.39,2m;from=earth;terrain=0;" + aim + ";t=2025-06-09T" + time + "Z" + bare, 640,
               720);
}

/// The box of the pixels that the Sun's disc alone covers: left, top, right, bottom.
glm::dvec4 box_of_disc(picture::Picture picture) {
  std::erase_if(picture.drawings, [](const auto& one) {
    return !std::holds_alternative<picture::StarDisc>(one) && !std::holds_alternative<picture::Globe>(one);
  });
  picture.labels.clear();
  for (picture::Drawing& drawing : picture.drawings) {
    if (auto* disc = std::get_if<picture::StarDisc>(&drawing)) disc->light = glm::vec3(1000);
  }
  const Shot shot = draw(std::move(picture));
  glm::dvec4 box{1e9, 1e9, -1e9, -1e9};
  for (int y = 0; y < shot.image.height; ++y) {
    for (int x = 0; x < shot.image.width; ++x) {
      if (shot.pixel(x, y).b > 150)
        box = {glm::min(glm::dvec2(box), {x, y}), glm::max(glm::dvec2(box.z, box.w), {x + 1, y + 1})};
    }
  }
  return box;
}

TEST(Sunset, ComesWhenTheAlmanacSays) {
  // The upper limb is level with the eye at 20:24:12. From 2 m up the horizon is 25 seconds lower.
  const Shot level = sunset_at("20:24:12");
  const double level_y = 360 + level.picture.camera.focal * std::tan(glm::radians(0.5));
  const double px_a_second = level.picture.camera.focal * glm::radians(6.0 / 3600);
  EXPECT_NEAR(box_of_disc(level.picture).y, level_y, 8 * px_a_second);
  EXPECT_FALSE(level.object("sun").hidden);

  const Shot set = sunset_at("20:24:50");
  EXPECT_GT(box_of_disc(set.picture).y, 720) << "none of it shows";
  EXPECT_TRUE(set.object("sun").hidden);
}

TEST(Sunset, FlattensTheSunRoundThePlaceThatItsObjectGives) {
  const Shot shot = sunset_at("20:19:00", "look=309.2,0.3;fov=2");
  const glm::dvec4 box = box_of_disc(shot.picture);
  const picture::Object& sun = shot.object("sun");
  // By Bennett's (1982) formula the limbs, at about 0.05 and 0.5 degrees, are lifted by 33.9′ and 28.8′.
  EXPECT_NEAR((box.w - box.y) / (box.z - box.x), 1 - 5.1 / 31.5, 0.015);
  EXPECT_NEAR(box.z - box.x, 2 * sun.radius, 2);
  EXPECT_LT(glm::distance(glm::dvec2(box.x + box.z, box.y + box.w) / 2.0, sun.at), 1.5);
}

TEST(Sunset, NeverComesToKuusamoAtMidsummer) {
  for (int minute = 0; minute < 60; minute += 5) {
    const Shot shot{picture_of(fmt::format(
                        "sun@66.02,29.14,2m;from=earth;terrain=0;look=0,0;t=2015-06-21T22:{:02}Z", minute)),
                    {}};
    EXPECT_FALSE(shot.object("sun").hidden) << minute;
  }
  EXPECT_LT(
      box_of_disc(picture_of("sun@66.02,29.14,2m;from=earth;terrain=0;look=0,0;fov=3;t=2015-06-21T22:05Z")).y,
      320);
}

TEST(Refraction, LiftsAStarWithItsLinesAndItsName) {
  // Sirius is 1.3 degrees up.
  const std::string view =
      "hip:32349@51.48,0,2m;from=earth;terrain=0;look=119,2;fov=12;t=2024-01-01T19:34Z;s=";
  const Shot shot = shoot(view + "U", 720, 720);
  const glm::dvec2 sirius = shot.object("hip:32349").at;
  ASSERT_TRUE(shot.picture.camera.sees(sirius));
  const auto grey = [&](glm::dvec2 at) { return shot.colour(at, 1).r; };
  EXPECT_LT(glm::distance(best_place(sirius, 7, 1, grey), sirius), 1.5);
  EXPECT_GT(grey(sirius), grey(sirius + glm::dvec2(-15, 0)) + 40);
  EXPECT_GT(lines_ending_near(shot.picture, sirius, 6), 0);
  const auto name = std::ranges::find(shot.picture.labels, picture::Text("Sirius"), &picture::Label::text);
  ASSERT_NE(name, shot.picture.labels.end());
  EXPECT_NEAR(name->box.y + name->box.w / 2, sirius.y, 0.5);
}

TEST(Refraction, LiftsTheGridWithTheStars) {
  // Mintaka is 0.299 degrees south of the equator. From the South Pole both lie along the horizon, where
  // heights shrink by an eighth.
  const Shot shot{picture_of("hip:25930@-89.9999,0,2m;from=earth;terrain=0;t=-180.00000;fov=4;s=alpoULe"),
                  {}};
  const glm::dvec2 star = shot.object("hip:25930").at;
  double gap_px = 0;
  for (const picture::Segment& line : segments_of(shot.picture)) {
    if (line.from_colour.a > 0.5 && (line.from.x - star.x) * (line.to.x - star.x) <= 0)
      gap_px = line.from.y - star.y;
  }
  EXPECT_NEAR(glm::degrees(gap_px / shot.picture.camera.focal), 0.299 * 0.87, 0.01);
}

}  // namespace
}  // namespace orrery::studio
