#include "server/assets/shapes/shapes.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include <glm/geometric.hpp>

#include "server/assets/fields.hpp"
#include "server/assets/files.hpp"
#include "server/assets/shapes/obj.hpp"
#include "server/assets/slug.hpp"
#include "server/assets/small_bodies/catalogue.hpp"

namespace orrery::assets {
namespace {

/// The OBJ files in `root` and in its `shapes` folder, by the slug of their names.
std::map<std::string, std::filesystem::path> obj_files(const std::filesystem::path& root) {
  std::map<std::string, std::filesystem::path> files;
  for (const std::filesystem::path& folder : {root, root / "shapes"}) {
    std::error_code absent;
    for (const std::filesystem::path& file : std::filesystem::directory_iterator(folder, absent)) {
      const std::string name = lower_case(file.filename().string());
      if (name.starts_with('.')) continue;
      if (name.ends_with(".obj.txt")) refuse(file, "", "ends in .txt, which an editor added: remove that");
      if (!name.ends_with(".obj") && !name.ends_with(".obj.gz")) continue;
      const auto [other, added] = files.emplace(slug_of(name.substr(0, name.rfind(".obj"))), file);
      if (!added) refuse(file, "", "is a shape for the same body as " + other->second.string());
    }
  }
  return files;
}

/// Shapes are published in km or in m. One that fits its body in neither is scaled to it.
double obj_unit_m(double unit, const std::optional<glm::dvec3>& radii_m) {
  if (!radii_m) return unit * 1e3;
  const double longest_m = std::max({radii_m->x, radii_m->y, radii_m->z});
  for (const double unit_m : {unit * 1e3, unit}) {
    if (unit_m > longest_m / 2 && unit_m < longest_m * 2.5) return unit_m;
  }
  return longest_m;
}

const Shape* shape_among(const std::map<int, Shape>& shapes, int index) {
  const auto found = shapes.find(index);
  return found == shapes.end() ? nullptr : &found->second;
}

}  // namespace

const Shape::Meshes& Shape::meshes() const {
  std::call_once(read_, [this] {
    constexpr int fewest_fine = 16'000;
    constexpr int most_fine = 200'000;
    constexpr int rough = 5000;
    auto [mesh, unit] = read_obj(file_);
    if (std::ssize(mesh.triangles) > most_fine) mesh = simplified(mesh, most_fine);
    // Bounded, since triangles without an area never multiply.
    for (int round = 0; round < 7 && std::ssize(mesh.triangles) < fewest_fine; ++round)
      mesh = subdivided(mesh);
    meshes_.rough = std::make_shared<const picture::Mesh>(simplified(mesh, rough));
    meshes_.fine = std::make_shared<const picture::Mesh>(std::move(mesh));
    if (meshes_.rough->triangles.empty()) meshes_.rough = meshes_.fine;
    meshes_.unit_m = obj_unit_m(unit, radii_m_);
  });
  return meshes_;
}

double Shape::radius_m(const glm::dvec3& direction) const {
  const double outside_m = 2 * reach_m();
  const glm::dvec3 outwards = glm::normalize(direction);
  // A ring or a dumbbell may have no ground at all that way.
  return std::max(outside_m - steps_to(outwards * outside_m, -outwards).value_or(outside_m), outside_m / 100);
}

std::optional<double> Shape::steps_to(const glm::dvec3& from_m, const glm::dvec3& direction) const {
  // A ray that passes far off needs no file.
  if (radii_m_ && glm::length(glm::cross(from_m, glm::normalize(direction))) > 2.5 * glm::length(*radii_m_))
    return std::nullopt;
  return meshes().fine->steps_to(from_m / meshes().unit_m, direction / meshes().unit_m);
}

Shapes::Shapes(const Library& library) : library_(library) {
  if (library.users_folder) unclaimed_ = obj_files(*library.users_folder);
  std::erase_if(unclaimed_, [&](const auto& entry) {
    return std::ranges::any_of(library.bodies, [&](const Body& body) {
      std::error_code absent;
      return std::filesystem::equivalent(body.shape, entry.second, absent);
    });
  });
  for (int index = 0; index < std::ssize(library.bodies); ++index) {
    const Body& body = library.bodies[index];
    const auto own = unclaimed_.extract(body.slug);
    const std::filesystem::path& file = own ? own.mapped() : body.shape;
    if (file.empty()) continue;
    if (body.type == BodyType::star) refuse(file, "", "is a shape for a star, which is always drawn round");
    if (body.geodetic)
      refuse(file, "", "is a shape for a body with geodetic latitudes, which need an ellipsoid");
    bodies_.try_emplace(index, file, body.radii_m);
  }
}

const std::map<int, Shape>& Shapes::small_bodies() const {
  std::call_once(small_bodies_found_, [this] {
    const auto& catalogue = library_.derived<SmallBodies>();
    const auto add = [&](int index, const std::filesystem::path& file) {
      small_bodies_.try_emplace(index, file, catalogue.all()[index].radii_m);
    };
    for (const auto& [slug, file] : unclaimed_) {
      const auto named = std::ranges::find_if(catalogue.all(), [&name = slug](const SmallBody& body) {
        return body.type != SmallBody::Type::spacecraft &&
               (body.slug == name || slug_of(body.designation.whole) == name);
      });
      if (named == catalogue.all().end())
        refuse(file, "",
               "is named after no body: name it as in links, such as eros.obj, or give it as a descriptor's "
               "shape");
      add(static_cast<int>(named - catalogue.all().begin()), file);
    }
    for (const auto& [slug, file] : obj_files(library_.folder)) {
      if (const auto index = catalogue.with_slug(slug); index && catalogue.all()[*index].notable)
        add(*index, file);
    }
  });
  return small_bodies_;
}

const Shape* Shapes::of_body(int index) const { return shape_among(bodies_, index); }

const Shape* Shapes::of_small_body(int index) const { return shape_among(small_bodies(), index); }

void Shapes::check_users() const {
  for (const auto* shapes : {&bodies_, unclaimed_.empty() ? &bodies_ : &small_bodies()}) {
    for (const auto& [index, shape] : *shapes) {
      if (shape.file().parent_path() != library_.folder / "shapes") shape.meshes();
    }
  }
}

glm::dvec3 direction_of(double latitude_deg, double longitude_deg) {
  const double latitude = latitude_deg * astro::degree;
  const double longitude = longitude_deg * astro::degree;
  return {std::cos(latitude) * std::cos(longitude), std::cos(latitude) * std::sin(longitude),
          std::sin(latitude)};
}

}  // namespace orrery::assets
