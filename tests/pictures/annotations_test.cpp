#include <map>
#include <numbers>

#include "tests/pictures/studio.hpp"

namespace orrery::studio {
namespace {

void expect_labels_apart(const picture::Picture& picture) {
  for (const picture::Label& a : picture.labels) {
    for (const picture::Label& b : picture.labels) {
      const bool meet = a.box.x < b.box.x + b.box.z && b.box.x < a.box.x + a.box.z &&
                        a.box.y < b.box.y + b.box.w && b.box.y < a.box.y + a.box.w;
      EXPECT_TRUE(&a == &b || !meet) << std::string_view(a.text) << " meets " << std::string_view(b.text);
    }
  }
}

TEST(Labels, TheBrighterOfAlphaCentauriWins) {
  const Shot shot{picture_of("hip:71683@-60,0,50Mm;from=earth;t=9000.00000"), {}};
  expect_labels_apart(shot.picture);
  EXPECT_GT(shot.label_opacity("Rigil Kentaurus"), 0.5);
  EXPECT_EQ(shot.label_opacity("Toliman"), 0);
}

TEST(Labels, JupitersMoonsAreNamedOnlyWhenTheyHaveRoom) {
  const std::string view = "jupiter@80,0,50Mm;from=earth;t=9774.891;fov=";
  const Shot wide{picture_of(view + "45"), {}};
  const Shot narrow{picture_of(view + "0.1"), {}};
  expect_labels_apart(wide.picture);
  expect_labels_apart(narrow.picture);
  EXPECT_GT(wide.label_opacity("Jupiter"), 0.9);
  int named = 0;
  for (const char* moon : {"Io", "Europa", "Ganymede", "Callisto"}) {
    EXPECT_EQ(wide.label_opacity(moon), 0) << moon;
    named += narrow.label_opacity(moon) > 0 ? 1 : 0;
  }
  EXPECT_GE(named, 3);
}

TEST(Labels, FadeAndNeverJumpWhileTheCameraTurnsAndSinks) {
  std::map<std::string, float> last;
  for (int frame = 0; frame < 150; ++frame) {
    const picture::Picture picture = picture_of(
        fmt::format("earth@48,{:.3f},{:.1f}km;t=9000.00000", 5 + 0.004 * frame, 2500 - 1.5 * frame), 1280,
        720, picture::Detail::motion);
    expect_labels_apart(picture);
    std::map<std::string, float> now;
    for (const picture::Label& label : picture.labels) now[std::string(label.text)] = label.colour.a;
    ASSERT_GT(now.size(), 3U);
    for (const auto& [text, opacity] : now)
      EXPECT_LT(frame == 0 ? 0 : std::abs(opacity - last[text]), 0.4) << text;
    for (const auto& [text, opacity] : last) EXPECT_TRUE(now.contains(text) || opacity < 0.4) << text;
    last = now;
  }
}

TEST(Labels, HideBehindTheLimb) {
  const auto sirius = [](const char* time) {
    return Shot{picture_of(fmt::format("hip:32349@51.48,0,400km;from=earth;t=2024-01-01T{}:00Z", time)), {}};
  };
  EXPECT_GT(sirius("23:55").label_opacity("Sirius"), 0.5);
  EXPECT_EQ(sirius("12:00").label_opacity("Sirius"), 0);
  EXPECT_TRUE(sirius("12:00").object("hip:32349").hidden);
}

TEST(Orbits, RunSmoothlyThroughFarPlanets) {
  for (const char* view : {"neptune@30,40,223Mm", "pluto@30,40,10.7Mm"}) {
    const picture::Picture picture = picture_of(std::string(view) + ";t=9000.00000;s=alpU");
    int through_centre = 0;
    for (const picture::Segment& segment : segments_of(picture)) {
      const glm::dvec2 along = glm::normalize(segment.to - segment.from);
      const glm::dvec2 to_centre = picture.camera.centre - glm::dvec2(segment.from);
      const double miss = std::abs(along.x * to_centre.y - along.y * to_centre.x);
      const double nearest =
          std::min(glm::length(to_centre), glm::distance(picture.camera.centre, glm::dvec2(segment.to)));
      through_centre += miss < 1 && nearest < 90 ? 1 : 0;
    }
    EXPECT_GE(through_centre, 2) << view << ": one line in and one out";
  }
}

TEST(Orbits, AreHiddenByTheBodyInFront) {
  const std::string view = "saturn@3,40,700Mm;t=9213.25000;s=alpU";
  const Shot with = shoot(view);
  const Shot without = shoot(view + "o");
  ASSERT_NE(with.image.bytes, without.image.bytes);
  // Each moon's orbit crosses the globe once, in front; behind it, none does.
  const double radius = with.object("sun/saturn").radius;
  const auto marked_rows = [&](int first, int last) {
    int rows = 0;
    for (int y = first; y < last; ++y) rows += with.pixel(240, y) != without.pixel(240, y) ? 1 : 0;
    return rows;
  };
  EXPECT_GT(marked_rows(181, 180 + static_cast<int>(0.8 * radius)), 0);
  EXPECT_EQ(marked_rows(180 - static_cast<int>(0.35 * radius), 177), 0);
}

TEST(Figures, ComeApartWithTravel) {
  const auto belt_px = [](const std::string& from) {
    const Shot shot{picture_of("hip:26311@0,0,9Tm;t=9000.00000;fov=90;from=" + from), {}};
    EXPECT_FALSE(segments_of(shot.picture).empty());
    return glm::distance(shot.object("hip:26311").at, shot.object("hip:26727").at);
  };
  EXPECT_NEAR(belt_px("sun"), 360 * std::tan(glm::radians(1.356)), 0.2) << "Alnilam to Alnitak";
  EXPECT_GT(belt_px("hip:21421"), 1.05 * belt_px("sun")) << "from Aldebaran";
}

TEST(Grids, TheEquatorPassesMintaka) {
  const Shot shot{picture_of("hip:25930@80,0,50Mm;from=earth;t=0.00000;fov=10;s=alpoUe"), {}};
  double nearest = 1e9;
  for (const picture::Segment& segment : segments_of(shot.picture)) {
    if (segment.from_colour.a < 0.5) continue;
    const glm::dvec2 along = glm::normalize(segment.to - segment.from);
    const glm::dvec2 to_star = shot.object("hip:25930").at - glm::dvec2(segment.from);
    nearest = std::min(nearest, std::abs(along.x * to_star.y - along.y * to_star.x));
  }
  EXPECT_NEAR(glm::degrees(nearest / shot.picture.camera.focal), 0.299, 0.01) << "its declination";
}

TEST(Schematic, ShowsEveryPlanetLargeEvenlySpacedAndAtItsTrueLongitude) {
  const Shot schematic{picture_of("sun@89.99,0,4.5Tm;t=9000.00000;scale=0"), {}};
  double circle = 2;
  const double unit = glm::distance(schematic.object("sun/earth").at, schematic.centre()) / 4;
  for (const std::string planet :
       {"mercury", "venus", "earth", "mars", "jupiter", "saturn", "uranus", "neptune"}) {
    const picture::Object& shown = schematic.object("sun/" + planet);
    EXPECT_GT(shown.radius, 5) << planet;
    EXPECT_NEAR(glm::distance(shown.at, schematic.centre()) / unit, circle++, 0.1) << planet;
    const Shot real{picture_of("sun@89.99,0,15Tm;t=9000.00000"), {}};
    const glm::dvec2 true_way = glm::normalize(real.object("sun/" + planet).at - real.centre());
    EXPECT_GT(glm::dot(glm::normalize(shown.at - schematic.centre()), true_way), std::cos(glm::radians(3.0)))
        << planet;
  }
}

TEST(Schematic, NightSidesReadAsNight) {
  const Shot shot = shoot_white("earth@66.5,162,250Gm;t=2024-04-15T18:00Z;scale=0;mag=-5" + bare, 960, 720);
  for (const char* id : {"sun/earth", "sun/earth/moon"}) {
    const picture::Object& body = shot.object(id);
    const double disc = std::numbers::pi * body.radius * body.radius;
    EXPECT_NEAR(shot.pixels_above(55, body.at, body.radius) / disc, 0.5, 0.15) << id << " is half lit";
    EXPECT_GT(shot.pixels_above(10, body.at, body.radius) / disc, 0.9) << id << " keeps its shape";
  }
}

}  // namespace
}  // namespace orrery::studio
