#include <gmock/gmock.h>

#include "tests/pictures/studio.hpp"

namespace orrery::studio {
namespace {

const std::string winter_night = ";t=2025-01-25T05:00Z";

std::vector<picture::SkyImage> sky_images_of(const picture::Picture& picture) {
  std::vector<picture::SkyImage> all;
  for (const picture::Drawing& drawing : picture.drawings) {
    if (const auto* some = std::get_if<picture::SkyImages>(&drawing))
      all.insert(all.end(), some->images.begin(), some->images.end());
  }
  return all;
}

Shot without_points(picture::Picture picture) {
  std::erase_if(picture.drawings,
                [](const auto& one) { return std::holds_alternative<picture::Sprites>(one); });
  return draw(std::move(picture));
}

TEST(DeepSky, StarsInAPhotographLieOnTheCatalogues) {
  const std::vector<std::pair<std::string, std::vector<std::string>>> fields{
      {"m45;fov=1.6", {"hip:17702", "hip:17847", "hip:17499", "hip:17531", "hip:17608"}},
      {"m44;fov=1.2", {"hip:42556"}}};
  for (const auto& [field, stars] : fields) {
    // From the ground, so that the air and aberration must move both alike.
    const Shot shot =
        without_points(picture_of(fmt::format("{};from=sedona{}{}", field, winter_night, bare), 640, 640));
    for (const std::string& star : stars) {
      const glm::dvec2 at = shot.object(star).at;
      const glm::dvec2 brightest =
          best_place(at, 12, 1, [&](glm::dvec2 there) { return shot.brightness(there, 5); });
      EXPECT_LT(glm::distance(brightest, at), 3) << star;
      EXPECT_GT(shot.brightness(at, 1), 170) << star;
    }
  }
}

TEST(DeepSky, AGalaxyLiesAtItsAngleWithOrWithoutAPhotograph) {
  // North is up and east is to the left. The angles are 35 and 135 degrees.
  for (const auto& [link, along] : {std::pair("m31;fov=3.5", glm::dvec2(-0.574, -0.819)),
                                    std::pair("ngc4565;fov=0.3", glm::dvec2(-0.707, 0.707))}) {
    const Shot shot = shoot(fmt::format("{};from=earth{}{}", link, winter_night, bare), 400, 400);
    for (const double side : {-95.0, 95.0}) {
      EXPECT_GT(shot.brightness(shot.centre() + side * along, 5),
                15 + 2 * shot.brightness(shot.centre() + side * glm::dvec2(along.y, -along.x), 5))
          << link;
    }
  }
}

TEST(DeepSky, FadesWithTheLimitingMagnitudeAndInDaylight) {
  const auto glow = [](const std::string& rest) {
    const std::string link = "m31;from=sedona" + rest + bare;
    const Shot with = shoot(link, 320, 240);
    return with.brightness(with.centre(), 1) -
           shoot(link + ";deepSky=0", 320, 240).brightness(with.centre(), 1);
  };
  EXPECT_GT(glow(winter_night + ";fov=20"), 25);
  EXPECT_LT(glow(winter_night + ";fov=20;bortle=9"), 0.6 * glow(winter_night + ";fov=20"));
  EXPECT_EQ(glow(winter_night + ";fov=20;mag=3"), 0);
  EXPECT_EQ(glow(";t=2025-01-25T22:00Z;fov=3"), 0);
}

TEST(DeepSky, AWideViewLoadsNoPhotographAndNamesNothing) {
  for (const char* link : {"earth", "asterism:orion", "asterism:andromeda", "asterism:sagittarius"}) {
    const picture::Picture with = picture_of(link + winter_night);
    EXPECT_EQ(with.labels.size(), picture_of(link + winter_night + ";deepSky=0").labels.size()) << link;
    for (const picture::SkyImage& image : sky_images_of(with)) {
      const picture::Image loaded = image.image->load();
      EXPECT_EQ(loaded.width, 512) << link << ": a likeness";
      EXPECT_LT(image.saturation, 0.3) << link;
    }
  }
}

TEST(DeepSky, AMovingPictureDoesNotWaitForAPhotograph) {
  picture::Image image;
  const gl::DrawAttempt attempt = renderer().draw_rows(
      picture_of("m104" + winter_night + bare, 160, 120, picture::Detail::motion), 0, 120, {&image});
  EXPECT_TRUE(attempt.drawn);
  EXPECT_FALSE(attempt.loads.empty());
}

TEST(DeepSky, FromOutsideHasTheGalaxysNeighboursAndItsBlackHole) {
  const Shot galaxy = shoot("milkyway" + winter_night, 960, 540);
  EXPECT_GT(galaxy.label_opacity("Sagittarius A*"), 0.5);
  EXPECT_LT(glm::distance(galaxy.object("sagittarius-a").at, galaxy.centre()), 1);
  EXPECT_FALSE(galaxy.object("ngc5139").hidden);

  const Shot group = shoot("local-group" + winter_night, 960, 540);
  for (const char* name : {"Milky Way", "Andromeda Galaxy", "Triangulum Galaxy"})
    EXPECT_GT(group.label_opacity(name), 0.5) << name;
  EXPECT_GT(group.brightness(group.object("m31").at, 1), 80);
}

TEST(Furniture, IsOffUntilAskedFor) {
  const std::string orion = "asterism:orion" + winter_night + ";deepSky=0";
  const picture::Picture plain = picture_of(orion);
  EXPECT_THAT(sky_images_of(plain), testing::IsEmpty());
  EXPECT_GT(sky_images_of(picture_of(orion + ";art=1")).size(), 4U);
  EXPECT_GT(segments_of(picture_of(orion + ";boundaries=1")).size(), segments_of(plain).size() + 50);
  EXPECT_EQ(shoot(orion).label_opacity("Winter Triangle"), 0);
  EXPECT_GT(shoot(orion + ";asterisms=1", 960, 540).label_opacity("Winter Triangle"), 0.3);
}

TEST(Furniture, TheBorderOfAurigaGrazesElnath) {
  const picture::Picture picture =
      picture_of("hip:25428;from=earth;fov=4" + winter_night + bare + ";boundaries=1", 400, 400);
  float nearest_px = 1e9;
  for (const picture::Segment& line : segments_of(picture)) {
    if ((line.from.x < 200) == (line.to.x < 200)) continue;
    const float y = glm::mix(line.from.y, line.to.y, (200 - line.from.x) / (line.to.x - line.from.x));
    if (std::abs(200 - y) < std::abs(nearest_px)) nearest_px = 200 - y;
  }
  // The border is the parallel of 28.5 degrees of 1875, when Elnath was at 28.50.
  EXPECT_NEAR(nearest_px, 0, 3);
}

TEST(Furniture, ArtCoversItsStars) {
  const std::string leo = "asterism:leo" + winter_night + bare + ";deepSky=0";
  const Shot shot = without_points(picture_of(leo + ";art=1", 640, 400));
  for (const char* star : {"hip:49669", "hip:54879", "hip:50583"})
    EXPECT_GT(shot.brightness(shot.object(star).at, 5), 12) << star;
}

TEST(Furniture, AnotherCultureReplacesTheWesternFigures) {
  const Shot shot = shoot("hip:26311;from=earth" + winter_night + ";culture=Chinese", 960, 540);
  EXPECT_EQ(shot.label_opacity("Monoceros"), 0);
  EXPECT_GT(shot.label_opacity("Four Channels"), 0.3);
}

}  // namespace
}  // namespace orrery::studio
