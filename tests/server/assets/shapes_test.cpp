#include "server/assets/shapes/shapes.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "server/assets/shapes/obj.hpp"
#include "server/assets/small_bodies/catalogue.hpp"
#include "tests/server/assets/overlay.hpp"

namespace orrery::assets {
namespace {

using testing::HasSubstr;

const Shape& shape_called(const Library& from, std::string_view name) {
  const std::string slug(name);
  const auto& shapes = from.derived<Shapes>();
  const auto index = from.find_body(slug);
  const Shape* shape = index ? shapes.of_body(*index)
                             : shapes.of_small_body(from.derived<SmallBodies>().with_slug(slug).value());
  if (shape == nullptr) throw std::runtime_error(slug + " has no shape");
  return *shape;
}

/// How far the ground at a place lies above the mean of a ring round it.
double relief_km(const std::string& slug, double latitude_deg, double longitude_deg, double ring_deg) {
  const Shape& shape = shape_called(library(), slug);
  const glm::dvec3 middle = direction_of(latitude_deg, longitude_deg);
  const glm::dvec3 east = direction_of(0, longitude_deg + 90);
  double ring_m = 0;
  for (int step = 0; step < 36; ++step) {
    const glm::dvec3 way = direction_of(0, 10 * step);
    ring_m += shape.radius_m(middle + (east * way.x + glm::cross(middle, east) * way.y) *
                                          std::tan(ring_deg * astro::degree));
  }
  return (shape.radius_m(middle) - ring_m / 36) / 1e3;
}

// The places are those of the IAU's gazetteer.
TEST(Shapes, HaveTheirFeaturesAtThePublishedLongitudes) {
  EXPECT_LT(relief_km("phobos", 1, -49, 22), -1) << "Stickney";
  EXPECT_LT(relief_km("proteus", -10, -10, 35), -5) << "Pharos";
  const Shape& vesta = shape_called(library(), "vesta");
  for (const int turn : {90, 180, 270}) {
    EXPECT_GT(relief_km("phobos", 1, turn - 49, 22), -0.5) << turn;
    EXPECT_GT(vesta.radius_m(direction_of(-15, 33)), vesta.radius_m(direction_of(-15, turn + 33)))
        << "Vestalia Terra";
  }
}

TEST(Shapes, HaveThePublishedVolumes) {
  // Mean radii: Archinal and others (2018), and for the comet Jorda and others (2016).
  for (const auto& [slug, mean_km] : std::map<std::string, double>{{"phobos", 11.08},
                                                                   {"deimos", 6.2},
                                                                   {"hyperion", 135},
                                                                   {"janus", 89.2},
                                                                   {"proteus", 208},
                                                                   {"vesta", 262.7},
                                                                   {"ida", 15.65},
                                                                   {"gaspra", 6.1},
                                                                   {"churyumov-gerasimenko", 1.65}}) {
    const Shape::Meshes& meshes = shape_called(library(), slug).meshes();
    for (const auto& mesh : {meshes.fine, meshes.rough}) {
      double volume = 0;
      for (const auto& triangle : mesh->triangles)
        volume += glm::dot(mesh->face(triangle), mesh->points[triangle[0]]) / 6;
      EXPECT_NEAR(std::cbrt(volume * 3 / 4 / astro::pi) * meshes.unit_m / 1e3 / mean_km, 1, 0.04) << slug;
    }
    EXPECT_LT(meshes.rough->triangles.size(), 7000U) << slug;
  }
}

TEST(Shapes, OfLockedMoonsPointTheirLongAxisAtThePlanet) {
  for (const char* slug : {"phobos", "deimos", "proteus"}) {
    double along_x = 0;
    double along_y = 0;
    for (int latitude = -30; latitude <= 30; latitude += 5) {
      for (int longitude = 0; longitude < 360; longitude += 5) {
        const glm::dvec3 way = direction_of(latitude, longitude);
        (std::abs(way.x) > std::abs(way.y) ? along_x : along_y) +=
            shape_called(library(), slug).radius_m(way);
      }
    }
    EXPECT_GT(along_x, 1.02 * along_y) << slug;
  }
}

/// A box of 2 by 1 by 1 times `half`, with quadrilaterals for faces.
std::string box_obj(double half, double lift = 0) {
  std::string text;
  for (unsigned corner = 0; corner < 8; ++corner) {
    const auto side = [&](unsigned bit) { return (corner & bit) != 0 ? half : -half; };
    text += fmt::format("v {:.1f} {:.1f} {:.1f}\n", 2 * side(1), side(2), side(4) + lift);
  }
  return text + "f 1 3 4 2\nf 5 6 8 7\nf 1 2 6 5\nf 3 7 8 4\nf 1 5 7 3\nf 2 4 8 6\n";
}

std::string all_changed(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
    text.replace(at, from.size(), to);
  return text;
}

class OwnShape : public Overlay {
 protected:
  glm::dvec3 radii_km(const std::string& slug) {
    Library own{.folder = "data", .users_folder = folder, .bodies = load_bodies("data", folder)};
    own.derived<Shapes>().check_users();
    const Shape& shape = shape_called(own, slug);
    return glm::round(
               glm::dvec3(shape.radius_m({1, 0, 0}), shape.radius_m({0, 1, 0}), shape.radius_m({0, 0, -1})) /
               10.0) /
           100.0;
  }
};

TEST_F(OwnShape, IsTheSameHoweverItWasExported) {
  const std::string box = box_obj(4);
  for (const std::string& text :
       {box, box_obj(4000), box_obj(4, 4), "\xEF\xBB\xBF" + all_changed(box, "\n", "\r\n"),
        all_changed(box, "\n", "\r"), "# Caf\xE9\no box\n" + all_changed(box, " ", "\t "),
        all_changed(box, ".", ","), box + "v 99 99 99\n",
        changed(box, "f 1 3 4 2", "vt 0 0\nf -8/1 -6/1/1 \\\n 4//1 2 # the floor"),
        box.substr(0, box.find('f')) + "f 2 4 3 1\nf 7 8 6 5\nf 5 6 2 1\nf 4 8 7 3\nf 3 7 5 1\nf 6 8 4 2"}) {
    write("Deimos.OBJ", text);
    EXPECT_EQ(radii_km("deimos"), glm::dvec3(8, 4, 4)) << text;
  }
}

TEST_F(OwnShape, GoesToTheAsteroidOfItsNameOrTheBodyThatNamesIt) {
  write("shapes/433 Eros.obj", box_obj(8));
  EXPECT_EQ(radii_km("eros"), glm::dvec3(16, 8, 8));
  write("halley.json", changed(halley(), R"("albedo")", R"("shape": "nucleus.obj", "albedo")"));
  write("nucleus.obj", box_obj(0.1));
  // In no unit does it fit, so its corners go to the longest radius.
  EXPECT_NEAR(radii_km("halley").x, 7.5 * 2 / std::sqrt(6), 0.01);
  write("krypton.obj", box_obj(1));
  EXPECT_THAT(refusal([&] { radii_km("eros"); }), HasSubstr("krypton.obj: is named after no body"));
}

TEST_F(OwnShape, IsRefusedWithItsLine) {
  const std::string box = box_obj(4);
  for (const auto& [text, reason] : std::vector<std::pair<std::string, std::string>>{
           {box + "f 1 2 9", "line 15: a face uses vertex 9, but there are only 8"},
           {box + "f 1 2 0", "line 15: a face's corners"},
           {box + "f 1 2 -9", "line 15: a face's corners"},
           {box + "f 1 2", "line 15: a face needs three"},
           {"v 1 nan 3\n" + box, "line 1: a vertex's y is not a number"},
           {"<html>", "has no faces"},
           {"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3", "encloses no volume"}}) {
    write("deimos.obj", text);
    EXPECT_THAT(refusal([&] { radii_km("deimos"); }), HasSubstr("deimos.obj: " + reason));
  }
  write("cut.obj.gz", read_file("data/shapes/ida.obj.gz", 1).substr(0, 5000));
  EXPECT_THAT(refusal([&] { read_obj(folder / "cut.obj.gz"); }), HasSubstr("damaged gzip"));
}

}  // namespace
}  // namespace orrery::assets
