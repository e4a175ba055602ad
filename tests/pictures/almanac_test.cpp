#include "tests/pictures/studio.hpp"

namespace orrery::studio {
namespace {

/// Orion from Edinburgh.
Shot winter_sky(const std::string& more) {
  return shoot("earth/edinburgh;look=180,30;fov=50deg;s=alpo;" + more, 640, 360);
}

std::size_t stars_in(const Shot& shot) {
  std::size_t count = 0;
  for (const picture::Drawing& drawing : shot.picture.drawings) {
    if (const auto* sprites = std::get_if<picture::Sprites>(&drawing)) count += sprites->sprites.size();
  }
  return count;
}

const picture::Lines& last_lines(const picture::Picture& picture) {
  return std::get<picture::Lines>(picture.drawings.back());
}

TEST(NightGlow, LampsAndTheMoonWashOutTheSky) {
  const Shot dark = winter_sky("t=2027-01-07T22:00Z");
  const Shot city = winter_sky("t=2027-01-07T22:00Z;bortle=city");
  const Shot moonlit = winter_sky("t=2027-01-22T22:00Z");
  for (const Shot* washed : {&city, &moonlit}) {
    EXPECT_LT(stars_in(*washed) * 5, stars_in(dark));
    EXPECT_GT(washed->brightness({600, 200}, 20), dark.brightness({600, 200}, 20) + 10);
    EXPECT_FALSE(washed->object("hip:27989").hidden);
  }
  EXPECT_GT(city.colour({600, 200}, 20).r, city.colour({600, 200}, 20).b);
  EXPECT_LT(moonlit.colour({600, 200}, 20).r, moonlit.colour({600, 200}, 20).b);
}

TEST(NightGlow, TheStarsComeOutWhenTheMoonIsEclipsed) {
  const auto stars_at = [](const char* time) {
    return stars_in(shoot(fmt::format("earth/chicago;look=0,50;s=alpo;t=2025-03-14T{}Z", time), 320, 180));
  };
  EXPECT_GT(stars_at("06:59"), 5 * stars_at("03:30"));
}

TEST(Radiants, ShowOnlyInTheirSeason) {
  const std::string sky = "earth/edinburgh;look=100,50;fov=90deg;t=";
  EXPECT_GT(shoot(sky + "2026-12-13T23:00Z", 640, 360).label_opacity("Geminids"), 0.5);
  EXPECT_EQ(shoot(sky + "2026-12-28T22:00Z", 640, 360).label_opacity("Geminids"), 0);
}

TEST(Signpost, PointsTheWayToTurn) {
  // Polaris is due north, and 56 degrees up.
  const auto way_from = [](const char* look) {
    const auto picture =
        picture_of(fmt::format("polaris;from=earth/edinburgh;t=2027-01-16T20:00Z;s=A;look={}", look));
    const picture::Segment shaft = last_lines(picture).segments.at(0);
    return glm::normalize(shaft.to - shaft.from);
  };
  EXPECT_LT(way_from("0,0").y, -0.99);
  EXPECT_GT(way_from("280,10").x, 0.5);
  EXPECT_LT(way_from("80,10").x, -0.5);
}

TEST(Transit, ShowsMercuryAsADarkSpeck) {
  const Shot shot = shoot("mercury;from=earth/london;t=2032-11-13T08:54:49Z;fov=0.8deg;s=p", 640, 400);
  EXPECT_LT(shot.brightness(shot.centre(), 0), shot.brightness(shot.centre() + glm::dvec2(6, 0), 1) - 20);
}

TEST(EclipseMap, RunsThroughTheMiddleOfTheShadow) {
  for (const char* link : {"earth@25.29,-104.14,2Mm;s=alpo", "globe/earth@25.29,-104.14;spin=0;zoom=3"}) {
    const Shot shot = shoot(fmt::format("{};t=2024-04-08T18:17:16Z;eclipsePath=1", link), 640, 360);
    const glm::dvec3 middle = shot.colour(shot.centre(), 1);
    EXPECT_GT(middle.r, middle.g + 40) << link;
  }
}

}  // namespace
}  // namespace orrery::studio
