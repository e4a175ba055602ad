#include "server/astro/units.hpp"
#include "tests/pictures/studio.hpp"

namespace orrery::studio {
namespace {

void add_round_sun(assets::Library& library, assets::Body body) {
  body.id = "sun/" + body.slug;
  body.name = body.slug;
  body.parent = 0;
  library.bodies[0].children.push_back(static_cast<int>(library.bodies.size()));
  library.bodies.push_back(std::move(body));
}

/// With a thousand asteroids, of which rock0 is the smallest, and a comet that never returns.
const scene::Registry& crowded() {
  static const scene::Registry scenes([] {
    auto more = std::make_shared<assets::Library>(*library());
    for (int index = 0; index < 1000; ++index) {
      const astro::Ellipse& orbit = more->asteroids.at(index).orbit;
      add_round_sun(*more, {.slug = fmt::format("rock{}", index),
                            .type = assets::BodyType::asteroid,
                            .radii_m = glm::dvec3(1e4 + 100 * index),
                            .orbit = orbit,
                            .mean_distance_m = orbit.semi_major_axis_m,
                            .period_days = 2 * astro::pi / orbit.mean_motion_rad_day});
    }
    add_round_sun(*more,
                  {.slug = "visitor",
                   .type = assets::BodyType::comet,
                   .radii_m = glm::dvec3(1e3),
                   .orbit = astro::Conic{glm::dmat3(1), 8800, astro::au_m, 1.5, more->bodies[0].gm_m3_s2},
                   .mean_distance_m = astro::au_m,
                   .period_days = std::numeric_limits<double>::infinity()});
    return more;
  }());
  return scenes;
}

Shot crowded_shot(const std::string& link) {
  const picture::Viewport size = viewport(1280, 720);
  return {crowded().open(link + ";t=9000.00000", {size, 0}).view->picture(size, picture::Detail::motion), {}};
}

TEST(Crowd, AddsDotsButFewLinesNamesOrDraws) {
  for (const std::string view : {"sun@60,0,3Tm", "sun;scale=0"}) {
    const picture::Picture plain = picture_of(view + ";t=9000.00000", 1280, 720, picture::Detail::motion);
    const picture::Picture crowd = crowded_shot(view).picture;
    EXPECT_LT(segments_of(crowd).size(), segments_of(plain).size() + 40UL * 100) << view;
    EXPECT_LE(crowd.labels.size(), plain.labels.size() + 40) << view;
    EXPECT_LE(crowd.drawings.size(), plain.drawings.size() + 2UL * 40) << view;
    const auto pickable = [](const picture::Object& one) {
      return !one.hidden && one.id.starts_with("sun/rock");
    };
    EXPECT_GT(std::ranges::count_if(crowd.objects, pickable), 900) << view;
  }
}

TEST(Crowd, TheTargetHasItsNameAndItsOrbit) {
  for (const char* slug : {"rock0", "visitor"}) {
    const Shot shot = crowded_shot(fmt::format("{}@60,0,3Tm;from=sun", slug));
    EXPECT_GT(shot.label_opacity(slug), 0.9) << slug;
    EXPECT_EQ(lines_ending_near(shot.picture, shot.object(fmt::format("sun/{}", slug)).at, 0.01F), 2) << slug;
  }
  const Shot other = crowded_shot("sun@60,0,3Tm");
  EXPECT_EQ(other.label_opacity("rock0"), 0);
  EXPECT_EQ(lines_ending_near(other.picture, other.object("sun/rock0").at, 0.01F), 0);
}

TEST(Crowd, NoBodyInThePictureIsCulled) {
  // Light time moves Saturn's moons by several of these narrow fields.
  for (const char* slug : {"mimas", "titan", "rock7", "visitor"}) {
    const std::string link =
        crowded()
            .open(fmt::format("{};from=earth;fov=0.001;t=9000.00000", slug), {viewport(1280, 720), 0})
            .view->link(scene::LinkTime::fixed);
    const std::string unaimed = "sun" + link.substr(link.find('@'));
    const Shot same{crowded()
                        .open(unaimed, {viewport(1280, 720), 0})
                        .view->picture(viewport(1280, 720), picture::Detail::motion),
                    {}};
    EXPECT_NO_THROW(same.object(link.substr(0, link.find('@')))) << slug;
  }
}

}  // namespace
}  // namespace orrery::studio
