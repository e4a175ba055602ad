#include <random>

#include "server/assets/shapes/shapes.hpp"
#include "server/scene/common/turning.hpp"
#include "server/scene/space/drawing/painter.hpp"
#include "server/sky/system.hpp"
#include "tests/pictures/studio.hpp"

namespace orrery::studio {
namespace {

namespace space = scene::space;

/// Only the globes, in flat colours: one body's red, another's green, and the rest blue.
Shot in_flat_colours(picture::Picture picture, int red, int green) {
  std::erase_if(picture.drawings, [](const auto& one) {
    return !std::holds_alternative<picture::Globe>(one) && !std::holds_alternative<picture::Rock>(one);
  });
  picture.labels.clear();
  for (picture::Drawing& drawing : picture.drawings) {
    auto* const rock = std::get_if<picture::Rock>(&drawing);
    const auto is = [&](int body) {
      const assets::Shape* shape = library()->derived<assets::Shapes>().of_body(body);
      if (rock != nullptr) return shape != nullptr && shape->meshes().fine == rock->mesh;
      const glm::dvec3& radii_m = library()->bodies[body].radii_m;
      return std::get<picture::Globe>(drawing).view.radius_m == std::max({radii_m.x, radii_m.y, radii_m.z});
    };
    const glm::vec3 colour = 2.0F * glm::vec3(is(red), is(green), !is(red) && !is(green));
    if (rock != nullptr) {
      rock->map = white_map();
      rock->sunlight = rock->planetshine = glm::vec3(0);
      rock->ambient = colour;
    } else {
      drawing = picture::Globe{.view = std::get<picture::Globe>(drawing).view,
                               .surface = {.map = white_map()},
                               .sunlight = glm::vec3(0),
                               .ambient = colour};
    }
  }
  return draw(std::move(picture));
}

int body_named(std::string_view slug) { return library()->find_body(slug).value(); }

TEST(Occlusion, RheaIsBehindSaturn) {
  const Shot shot = in_flat_colours(picture_of("rhea;from=earth;t=2024-10-03T02:30Z;fov=0.002deg", 480, 360),
                                    body_named("saturn"), body_named("rhea"));
  EXPECT_TRUE(shot.object("sun/saturn/rhea").hidden);
  EXPECT_LT(shot.colour(shot.centre(), 0).g, 5);
  EXPECT_GT(shot.colour(shot.centre(), 0).r, 250);
}

TEST(Occlusion, IoPassesInFrontOfGanymede) {
  const Shot shot =
      in_flat_colours(picture_of("ganymede;from=earth;t=2009-08-16T17:10Z;fov=0.001deg", 480, 360),
                      body_named("io"), body_named("ganymede"));
  const picture::Object& io = shot.object("sun/jupiter/io");
  EXPECT_NEAR(shot.object("sun/jupiter/ganymede").distance - io.distance, 7.1e8, 0.1e8);
  const glm::dvec2 overlap = io.at + glm::normalize(shot.centre() - io.at) * (0.9 * io.radius);
  ASSERT_LT(glm::distance(overlap, shot.centre()), shot.object("sun/jupiter/ganymede").radius - 2);
  EXPECT_GT(shot.colour(overlap, 0).r, 250);
}

/// Looks at `back` from a random way beyond `front`, near enough to the line for the two to meet.
space::ViewState lined_up(int front, int back, std::mt19937& random) {
  const auto share = [&] { return static_cast<double>(random()) / std::mt19937::max(); };
  const double front_m = library()->bodies[front].radii_m.x;
  const double back_m = library()->bodies[back].radii_m.x;
  space::ViewState view{.time = astro::Instant::from_utc(20000 * share() - 5000),
                        .anchor = sky::body_target(front),
                        .target = sky::body_target(back)};
  const double distance_m = 3 * front_m * std::pow(1e12 / (3 * front_m), share());
  const glm::dvec3 aside{share() - 0.5, share() - 0.5, share() - 0.5};
  const double miss = 1.3 * share();
  // Light time moves the line as the camera moves.
  for (int round = 0; round < 4; ++round) {
    const glm::dvec3 back_at_m = space::System(*library(), view).position_m(view.target);
    const double widest_m = std::max(front_m, back_m * distance_m / (distance_m + glm::length(back_at_m)));
    const glm::dvec3 passing_m = scene::across(back_at_m, aside) * (miss * widest_m);
    view.offset_m = passing_m + glm::normalize(passing_m - back_at_m) * distance_m;
  }
  const glm::dvec3 towards_m = space::System(*library(), view).sightline_m(view.target);
  view.icrf_from_eye = scene::facing(towards_m, aside);
  view.fov_rad = 2 * std::atan(1.5 * back_m / glm::length(towards_m));
  return view;
}

TEST(Occlusion, ThePictureAndItsObjectsAgreeOverThousandsOfPairs) {
  const space::Painter painter(library());
  const std::vector<assets::Body>& bodies = library()->bodies;
  std::vector<std::pair<int, int>> pairs;
  const auto planet_of = [&](int body) { return bodies[body].parent > 0 ? bodies[body].parent : body; };
  for (int front = 1; front < std::ssize(bodies); ++front) {
    for (int back = 1; back < std::ssize(bodies); ++back) {
      if (front != back && planet_of(front) == planet_of(back)) pairs.emplace_back(front, back);
    }
  }
  std::mt19937 random(1);
  int hidden = 0;
  int overlapping = 0;
  for (int round = 0; round < 3000; ++round) {
    const auto [front, back] = pairs[random() % pairs.size()];
    SCOPED_TRACE(fmt::format("{}: {} before {}", round, bodies[front].name, bodies[back].name));
    const space::ViewState view = lined_up(front, back, random);
    const Shot shot =
        in_flat_colours(painter.paint(view, viewport(25, 25), picture::Detail::motion), front, back);
    double most_of_back = 0;
    for (int at = 0; at < 25 * 25; ++at)
      most_of_back = std::max(most_of_back, shot.pixel(at % 25, at / 25).g);
    // A limb within a pixel of another's leaves a trace.
    const picture::Object& behind = shot.object(bodies[back].id);
    hidden += behind.hidden ? 1 : 0;
    ASSERT_TRUE(behind.hidden ? most_of_back < 128 : most_of_back > 0) << most_of_back;

    const double front_px = shot.picture.camera.focal * bodies[front].radii_m.z / glm::length(view.offset_m);
    const auto at = shot.picture.camera.project(-view.offset_m);
    if (!at || glm::distance(*at, shot.centre()) > 0.7 * front_px - 2) continue;
    ++overlapping;
    ASSERT_LT(glm::length(view.offset_m), behind.distance);
    ASSERT_LT(shot.pixel(12, 12).g, 5);
  }
  EXPECT_GT(hidden, 500);
  EXPECT_GT(overlapping, 500);
}

}  // namespace
}  // namespace orrery::studio
