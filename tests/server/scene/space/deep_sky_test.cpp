#include <gmock/gmock.h>

#include "server/astro/units.hpp"
#include "tests/server/scene/space/pilot.hpp"

namespace orrery::scene::space {
namespace {

constexpr std::string_view paris_in_winter = "earth/paris;t=2025-01-25T20:00Z;time:pause";

double light_years_to(const Pilot& pilot, const std::string& id) {
  return pilot.object(id).distance / astro::light_year_m;
}

TEST(Clouds, AFlightClosesInGradually) {
  for (const char* id : {"m45", "m57", "m31", "virgo-cluster", "sagittarius-a"}) {
    Pilot pilot("earth;t=9000.00000");
    pilot.command("go", id);
    std::vector<double> radii_px;
    for (int frame = 0; frame < 60; ++frame) {
      pilot.wait(1.0 / 30);
      if (frame > 35) radii_px.push_back(pilot.object(id).radius);
    }
    EXPECT_LT(pilot.pixels_off_centre(id), 0.5) << id;
    EXPECT_THAT(radii_px.back(), testing::AllOf(testing::Gt(140), testing::Lt(450))) << id;
    EXPECT_TRUE(std::ranges::any_of(radii_px, [&](double px) {
      return px > 20 && px < 0.8 * radii_px.back();
    })) << id;
  }
}

TEST(Clouds, AreCircledAndApproached) {
  Pilot pilot("m31;t=9000.00000");
  const double before_ly = light_years_to(pilot, "m31");
  const glm::dvec3 ahead = pilot.camera().forward();
  pilot.drag({600, 360}, {840, 360});
  EXPECT_GT(degrees_between(ahead, pilot.camera().forward()), 45);
  EXPECT_LT(pilot.pixels_off_centre("m31"), 0.5);
  pilot.send(protocol::Zoom{2});
  EXPECT_NEAR(light_years_to(pilot, "m31") / before_ly, 0.5, 1e-6);
  pilot.send(protocol::Zoom{1e-3});
  EXPECT_GT(light_years_to(pilot, "m31"), 1e7);
}

TEST(Clouds, ComeBackFromALinkThatIsOpenedYearsLater) {
  for (const char* id : {"m57", "m87", "sagittarius-a", "local-group"}) {
    Pilot pilot(id);
    pilot.drag({600, 360}, {700, 400});
    EXPECT_LT(pixels_apart(pilot.picture(), Pilot(pilot.link()).picture()), 0.5) << id;
    const Pilot later(pilot.view->link(LinkTime::now), {}, noon_21_march_2025_unix_s + 1e8);
    EXPECT_LT(later.pixels_off_centre(id), 1) << id;
    EXPECT_NEAR(later.object(id).radius, pilot.object(id).radius, 1) << id;
  }
}

TEST(Clouds, AreSeenCloseUpWithoutLeavingTheGround) {
  Pilot pilot(paris_in_winter);
  pilot.command("closeUp", "m42");
  pilot.wait(5);
  EXPECT_EQ(pilot.status("/landed"), true);
  EXPECT_LT(pilot.pixels_off_centre("m42"), 0.5);
  EXPECT_NEAR(pilot.object("m42").radius, 310, 40);
}

TEST(Clouds, AreChosenByAClickAnywhereOnThem) {
  Pilot pilot("m31;from=earth;t=9000.00000;fov=4");
  pilot.command("target", "m32");
  pilot.wait(5);
  pilot.send(protocol::Click{{pilot.object("m31").at.x - 60, pilot.object("m31").at.y - 90}});
  EXPECT_EQ(pilot.target(), "m31");
}

TEST(Clouds, OfUnknownDistanceAreSeenFromHomeInANarrowField) {
  const Pilot pilot("ngc6633;t=9000.00000");
  EXPECT_LT(pilot.place().height_m, 100 * astro::au_m);
  EXPECT_THAT(std::stod(pilot.value("fov")), testing::AllOf(testing::Gt(0.33), testing::Lt(1.5)))
      << "it is 20' wide";
  EXPECT_EQ(Pilot("ngc6633;t=9000.00000;fov=10").value("fov"), "10deg");
}

TEST(Cultures, TravelInLinksAndRefuseAnUnknownName) {
  Pilot pilot("asterism:orion;t=9000.00000");
  pilot.command("culture", "Māori");
  EXPECT_EQ(Pilot(pilot.link()).status("/culture"), "maori");
  pilot.command("culture", "western");
  EXPECT_EQ(pilot.value("culture"), "");
  EXPECT_THAT([&] { pilot.command("culture", "krypton"); }, refused_naming("chinese", "bad_command"));
  EXPECT_THAT([] { Pilot("earth;culture=krypton"); }, refused_naming("krypton", "bad_link"));
}

}  // namespace
}  // namespace orrery::scene::space
