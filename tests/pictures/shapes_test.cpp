#include "server/sky/shapes.hpp"

#include <gmock/gmock.h>

#include "render/picture/mesh.hpp"
#include "server/sky/search/lookup.hpp"
#include "tests/pictures/studio.hpp"

namespace orrery::studio {
namespace {

/// A ball of radius 1, and one of 0.25 that stands 2 along x from it.
std::shared_ptr<const picture::Mesh> two_balls() {
  picture::Mesh ball(
      {{1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}},
      {{0, 1, 4}, {1, 2, 4}, {2, 3, 4}, {3, 0, 4}, {1, 0, 5}, {2, 1, 5}, {3, 2, 5}, {0, 3, 5}});
  for (int round = 0; round < 4; ++round) ball = picture::subdivided(ball);
  std::vector<glm::vec3> points;
  std::vector<picture::Mesh::Triangle> triangles;
  for (const auto& [centre, radius] : {std::pair{2.0F, 0.25F}, {0.0F, 1.0F}}) {
    const auto first = static_cast<std::uint32_t>(points.size());
    for (const glm::vec3& point : ball.points)
      points.push_back(glm::normalize(point) * radius + glm::vec3(centre, 0, 0));
    for (const auto& [a, b, c] : ball.triangles) triangles.push_back({first + a, first + b, first + c});
  }
  return std::make_shared<const picture::Mesh>(points, triangles);
}

TEST(Rock, CastsShadowsOnItselfFromAnyDistance) {
  for (const auto detail : {picture::Detail::still, picture::Detail::motion}) {
    for (const double distance : {50.0, 1e7}) {
      // Seen 45 degrees from the Sun, at 60 pixels to the unit.
      const double half = std::sqrt(0.5);
      picture::Picture picture{viewport(240, 160), detail, {glm::dmat3(1), {120, 80}, 60 * distance}};
      picture.drawings.emplace_back(
          picture::Rock{.mesh = two_balls(),
                        .rough_mesh = two_balls(),
                        .world_from_body = {{half, 0, half}, {0, 1, 0}, {-half, 0, half}},
                        .centre = {0, 0, -distance},
                        .map = white_map()});
      const Shot shot = draw(picture);
      EXPECT_LT(shot.brightness({120 + 60 * half, 80}), 5) << distance;
      EXPECT_GT(shot.brightness({120 + 60 * half, 80 - 25}), 150) << distance;
      EXPECT_GT(shot.brightness({120 + 120 * half, 80}), 150) << distance;
      EXPECT_EQ(shot.brightness({120 + 66, 80 + 20}), 0) << distance;
    }
  }
}

TEST(Rock, HasASmoothOutlineOfTheRightSize) {
  picture::Picture picture{viewport(160, 160), picture::Detail::motion, {glm::dmat3(1), {80, 80}, 6e4}};
  // The small ball is behind the large one.
  picture.drawings.emplace_back(picture::Rock{.mesh = two_balls(),
                                              .rough_mesh = two_balls(),
                                              .world_from_body = {{0, 0, -1}, {0, 1, 0}, {1, 0, 0}},
                                              .centre = {0, 0, -1000},
                                              .map = white_map(),
                                              .sunlight = glm::vec3(0),
                                              .ambient = glm::vec3(2)});
  const Shot shot = draw(picture);
  EXPECT_NEAR(std::sqrt(shot.pixels_above(127, shot.centre(), 80) / std::numbers::pi), 60, 0.7);
  EXPECT_GT(shot.pixels_above(25, shot.centre(), 80) - shot.pixels_above(230, shot.centre(), 80), 200);
}

TEST(Ida, IsOverTwiceAsLongAsItIsThick) {
  picture::Picture picture = picture_of("ida@0,90,300km;t=2025-01-01;fov=15;mag=-9" + bare, 240, 240);
  const auto rock = std::ranges::find_if(
      picture.drawings, [](auto& one) { return std::holds_alternative<picture::Rock>(one); });
  ASSERT_NE(rock, picture.drawings.end());
  std::get<picture::Rock>(*rock).ambient = glm::vec3(9);
  const Shot shot = draw(picture);
  const auto span = [&](int dx, int dy) {
    return std::ranges::count_if(std::views::iota(-120, 120),
                                 [&](int step) { return shot.grey(120 + step * dx, 120 + step * dy) > 90; });
  };
  EXPECT_GT(span(1, 0), 2 * span(0, 1));
  EXPECT_GT(span(0, 1), 30);
}

TEST(Phobos, CanBeStoodOnInStickneyAndOnItsRim) {
  for (const char* place : {"1,-49;look=90,-10", "-3,-28;look=270,-50", "-60,100;look=90,-60"}) {
    picture::Picture picture = picture_of(fmt::format("phobos@{};t=2025-01-01{}", place, bare), 80, 60);
    auto& rock = std::get<picture::Rock>(*std::ranges::find_if(
        picture.drawings, [](auto& one) { return std::holds_alternative<picture::Rock>(one); }));
    const glm::dvec3 eye = -glm::inverse(rock.world_from_body) * rock.centre;
    EXPECT_NEAR(rock.mesh->steps_to(eye, -eye).value() * glm::length(rock.centre), 2, 0.01) << place;
    rock.ambient = glm::vec3(9);
    const Shot shot = draw(picture);
    EXPECT_EQ(shot.pixels_above(40, shot.centre(), 99), 80 * 60) << place;
  }
}

TEST(Framing, ShowsPlutosHeartWhenTheSunIsOnIt) {
  // New Horizons passed over the heart at its noon, and half a turn later it was night there.
  const auto longitude_deg = [](const std::string& time) {
    const auto view = registry().open("pluto;t=" + time, {viewport(160, 90), 0}).view;
    return protocol::read_coordinates(*protocol::read_link(view->link(scene::LinkTime::fixed)).position)
        .longitude_deg;
  };
  for (const char* time : {"2015-07-13T18:00Z", "2015-07-14T12:00Z"})
    EXPECT_NEAR(std::remainder(longitude_deg(time) - 175, 360), 0, 8) << time;
  EXPECT_NEAR(longitude_deg("2015-07-17T16:00Z"), 0, 60);
}

TEST(Facts, SayWhichPartsOfThePictureAreNotReal) {
  const auto said = [](const char* name) {
    const auto facts = sky::object_of(*library(), sky::target_named(*library(), name))->facts({}).facts;
    const auto found = std::ranges::find(facts, "This picture", &sky::Fact::label);
    return found == facts.end() ? "" : found->value;
  };
  EXPECT_THAT(said("pluto"), testing::HasSubstr("filled in"));
  EXPECT_THAT(said("phobos"), testing::HasSubstr("shape is from a model"));
  EXPECT_THAT(said("eros"), testing::HasSubstr("shape is simplified"));
  EXPECT_EQ(said("voyager-1"), "");
}

TEST(Venus, ShowsMaxwellMontesOnlyWithoutItsClouds) {
  const auto contrast = [](const std::string& keys) {
    picture::Picture picture = picture_of("venus@65,3,6000km;t=2025-01-01" + bare + keys, 200, 200);
    for (picture::Drawing& drawing : picture.drawings) {
      auto* globe = std::get_if<picture::Globe>(&drawing);
      if (globe == nullptr) continue;
      globe->sunlight = {};
      globe->ambient = glm::vec3(0.5F);
      globe->haze.reset();
    }
    const Shot shot = draw(picture);
    return shot.brightness(shot.centre(), 4) / shot.brightness(shot.centre() + glm::dvec2(0, 45), 12);
  };
  EXPECT_GT(contrast(";atmosphere=0"), 1.3);
  EXPECT_NEAR(contrast(""), 1, 0.12);
}

TEST(Landscape, CoversTheSkyAndItsNamesAndFollowsTheDaylight) {
  // The firs of Hurricane Ridge stand in the west.
  const std::string view = "earth@47.68,-123.51;look=270,10;fov=80;terrain=0;t=";
  const Shot open = shoot(view + "2025-07-20T20:00Z");
  const Shot firs = shoot(view + "2025-07-20T20:00Z;landscape=hurricane");
  const auto blueness = [](const Shot& shot, const glm::dvec2& at) {
    return shot.colour(at, 20).b - shot.colour(at, 20).r;
  };
  EXPECT_LT(blueness(firs, firs.centre()), blueness(open, open.centre()) - 25);
  EXPECT_EQ(firs.colour({240, 4}), open.colour({240, 4}));
  const Shot night = shoot(view + "2025-07-25T08:00Z;landscape=hurricane");
  EXPECT_LT(night.brightness({240, 300}, 20), firs.brightness({240, 300}, 20) / 5);

  const std::string sunset = "sun@47.68,-123.51;from=earth;terrain=0;t=2025-03-21T02:05Z";
  EXPECT_GT(shoot(sunset).label_opacity("Sun"), 0.5F);
  EXPECT_EQ(shoot(sunset + ";landscape=hurricane").label_opacity("Sun"), 0);
}

TEST(Landscape, IsKeptInTheLinkAndShowsOnlyFromItsOwnGround) {
  const auto shows = [](const std::string& link) {
    return std::ranges::any_of(picture_of(link).drawings,
                               [](auto& one) { return std::holds_alternative<picture::Landscape>(one); });
  };
  EXPECT_TRUE(shows("earth/paris;landscape=Garching"));
  EXPECT_FALSE(shows("earth@48,11,2km;landscape=garching"));
  EXPECT_FALSE(shows("mars@0,0;landscape=garching"));
  const scene::Context context{viewport(160, 90), 0};
  const auto view = registry().open("earth;landscape=garching", context).view;
  EXPECT_THAT(view->link(scene::LinkTime::fixed),
              testing::AllOf(testing::HasSubstr("@48.26,11.67"), testing::HasSubstr("landscape=garching")));
  view->apply(protocol::Command{"landscape", "none"}, context);
  EXPECT_THAT(view->link(scene::LinkTime::fixed), testing::Not(testing::HasSubstr("landscape")));
  EXPECT_THAT([&] { shows("earth;landscape=krypton"); },
              testing::ThrowsMessage<std::exception>(testing::HasSubstr("guereins")));
}

}  // namespace
}  // namespace orrery::studio
