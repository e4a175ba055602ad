#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <set>

#include <fmt/format.h>

#include "protocol/error.hpp"
#include "server/assets/descriptor.hpp"
#include "server/assets/files.hpp"
#include "server/assets/loaders.hpp"
#include "server/assets/motion.hpp"
#include "server/assets/place_index.hpp"
#include "server/assets/regions.hpp"
#include "server/assets/small_bodies/dropped.hpp"
#include "server/astro/units.hpp"

namespace orrery::assets {
namespace {

namespace fs = std::filesystem;
using Descriptors = std::map<std::string, Descriptor>;

constexpr std::size_t largest_descriptor_mb = 1;
constexpr std::size_t most_descriptors = 1000;

/// The descriptors in `root` and in its `bodies` folder, by slug.
std::map<std::string, fs::path> descriptor_files(const fs::path& root, bool is_users) {
  std::map<std::string, fs::path> files;
  for (const fs::path& folder : {root, root / "bodies"}) {
    if (folder != root && !fs::is_directory(folder)) continue;
    std::error_code error;
    for (const fs::path& file : fs::directory_iterator(folder, error)) {
      const std::string name = lower_case(file.filename().string());
      if (name.starts_with('.')) continue;  // Such as the "._" twins that macOS leaves on shared drives.
      if (is_users && name.find(".json") != std::string::npos && is_orbit_file(file)) continue;
      if (name.ends_with(".json.txt")) refuse(file, "", "ends in .txt, which an editor added: remove that");
      if (!name.ends_with(".json")) continue;
      const auto [other, added] = files.emplace(slug_of_file(file), file);
      if (!added) refuse(file, "", "describes the same body as " + other->second.string());
      if (files.size() > most_descriptors) {
        refuse(root, "", fmt::format("holds more than {} descriptors", most_descriptors));
      }
    }
    if (error) refuse(folder, "", "cannot be read as a folder: " + error.message());
  }
  return files;
}

/// Finds the files that one descriptor names.
struct Resolver {
  const fs::path& data;
  const std::optional<fs::path>& extra;
  const fs::path& descriptor;
  std::set<std::pair<fs::path, bool>>& checked;

  /// True if the file is one of the user's.
  bool find(fs::path& path, std::string_view field) const {
    std::error_code ignored;
    for (const fs::path& folder : {extra.value_or(data), descriptor.parent_path(), data}) {
      if (!(path.has_filename() ? fs::is_regular_file(folder / path, ignored)
                                : fs::is_directory(folder / path, ignored)))
        continue;
      const bool built_in = folder == data && path.is_relative();
      path = folder / path;
      return !built_in;
    }
    refuse(descriptor, field,
           fmt::format("there is no {} {}", path.has_filename() ? "file" : "folder",
                       (extra.value_or(data) / path).string()));
  }

  /// Pictures are decoded when first drawn, which is too late to refuse one, so they are tried now.
  void find_picture(fs::path& path, std::string_view field, bool is_map) const {
    if (path.empty()) return;
    const Decoding effort = find(path, field) ? Decoding::rough : Decoding::header;
    try {
      if (checked.emplace(path, is_map).second) check_picture(path, is_map, effort);
    } catch (const protocol::Error& error) {
      refuse(descriptor, field, error.what());
    }
  }
};

void resolve_files(Descriptor& descriptor, const Resolver& resolver) {
  Body& body = descriptor.body;
  for (const auto& [map, field] : {std::pair{&Maps::colour, "maps.colour"},
                                   {&Maps::normals, "maps.normals"},
                                   {&Maps::clouds, "maps.clouds"},
                                   {&Maps::lights, "maps.lights"},
                                   {&Maps::water, "maps.water"},
                                   {&Maps::mollweide, "maps.mollweide"}}) {
    resolver.find_picture(body.maps.*map, field, true);
  }
  resolver.find_picture(body.beneath, "beneath", true);
  if (!body.shape.empty()) resolver.find(body.shape, "shape");
  if (descriptor.terrain) {
    resolve_terrain(*descriptor.terrain,
                    [&](fs::path& path, std::string_view field) { resolver.find(path, field); });
    follow_maps(*descriptor.terrain, body.maps, resolver.data / "");
    body.terrain = std::make_shared<const Terrain>(std::move(*descriptor.terrain));
  }
  if (body.rings) resolver.find_picture(body.rings->profile, "rings.profile", false);
  if (!descriptor.places.empty()) {
    resolver.find(descriptor.places, "places");
    const auto regions =
        body.slug == "earth" ? std::make_unique<Regions>(resolver.data / "regions") : nullptr;
    body.places = load_places(descriptor.places, regions.get());
    body.place_index = std::make_shared<PlaceIndex>(body.places);
  }
}

/// Leaves every descriptor with its parent, and with all its children: those it lists, then by distance.
void join_families(Descriptors& all) {
  for (auto& [slug, parent] : all) {
    for (const std::string& name : parent.children) {
      const auto child = all.find(name);
      if (child == all.end() || name == "sun") refuse(parent.file, "children", "no such child as " + name);
      if (std::ranges::count(parent.children, name) > 1) refuse(parent.file, "children", "repeats " + name);
      if (!child->second.parent.empty() && child->second.parent != slug) {
        refuse(child->second.file, "parent",
               fmt::format("is {}, but {} lists it as a child", child->second.parent, parent.file.string()));
      }
      child->second.parent = slug;
    }
  }
  std::multimap<double, const Descriptor*> by_distance;
  for (const auto& [slug, child] : all) {
    if (slug != "sun") by_distance.emplace(child.body.mean_distance_m, &child);
  }
  for (const auto& [distance_m, child] : by_distance) {
    if (child->parent.empty()) refuse(child->file, "parent", "is missing: name the body that it orbits");
    const auto parent = all.find(child->parent);
    if (parent == all.end()) refuse(child->file, "parent", "there is no body called " + child->parent);
    auto& children = parent->second.children;
    if (std::ranges::count(children, child->body.slug) == 0) children.push_back(child->body.slug);
  }
}

void complete_orbit(Descriptor& descriptor, const Body& parent) {
  Body& body = descriptor.body;
  if (body.mean_distance_m <= parent.radii_m.x)
    refuse(descriptor.file, "orbit", "lies inside " + parent.name);
  if (body.period_days > 0) return;
  if (parent.gm_m3_s2 < 1e-6) {
    refuse(descriptor.file, "orbit", fmt::format("has no period, and {} has no gmKm3S2", parent.name));
  }
  const double gm_m3_s2 = parent.gm_m3_s2 + body.gm_m3_s2;
  const double motion = mean_motion_rad_day(body.mean_distance_m, gm_m3_s2);
  body.period_days = 2 * astro::pi / motion;
  if (auto* conic = std::get_if<astro::Conic>(&body.orbit)) {
    conic->gm_m3_s2 = gm_m3_s2;
    conic->periapsis_days -= descriptor.since_periapsis / mean_motion_rad_day(conic->periapsis_m, gm_m3_s2);
    if (conic->eccentricity >= 1) body.period_days = std::numeric_limits<double>::infinity();
  } else {
    std::get<astro::Ellipse>(body.orbit).mean_motion_rad_day = motion;
  }
}

/// Depth first, so that each planet is followed by its moons.
void add_family(Descriptors& all, const std::string& slug, int parent, std::vector<Body>& bodies) {
  Descriptor descriptor = std::move(all.extract(slug).mapped());
  const int index = static_cast<int>(bodies.size());
  descriptor.body.parent = parent;
  descriptor.body.id = parent < 0 ? slug : bodies[parent].id + "/" + slug;
  if (parent >= 0) {
    complete_orbit(descriptor, bodies[parent]);
    if (auto* locked = std::get_if<astro::LockedRotation>(&descriptor.body.rotation)) {
      locked->circle = astro::mean_circle(std::get<astro::Ellipse>(descriptor.body.orbit));
    }
    bodies[parent].children.push_back(index);
  }
  bodies.push_back(std::move(descriptor.body));
  for (const std::string& child : descriptor.children) add_family(all, child, index, bodies);
}

}  // namespace

std::vector<Body> load_bodies(const fs::path& data, const std::optional<fs::path>& extra) {
  const auto built_in = descriptor_files(data / "bodies", false);
  Descriptors all;
  for (const auto& [slug, file] : built_in) {
    all[slug] = parse_descriptor(read_text(file, largest_descriptor_mb), file);
  }
  if (!all.contains("sun")) refuse(data / "bodies/sun.json", "", "is missing");
  if (extra) {
    for (const auto& [slug, file] : descriptor_files(*extra, true)) {
      const std::string base =
          built_in.contains(slug) ? read_text(built_in.at(slug), largest_descriptor_mb) : "";
      all[slug] = parse_descriptor(read_text(file, largest_descriptor_mb), file, base);
    }
  }
  join_families(all);
  std::set<std::pair<fs::path, bool>> checked;
  for (auto& [slug, descriptor] : all) resolve_files(descriptor, {data, extra, descriptor.file, checked});

  std::vector<Body> bodies;
  add_family(all, "sun", -1, bodies);
  if (!all.empty()) refuse(all.begin()->second.file, "parent", "leads round in a circle, never to the Sun");
  return bodies;
}

}  // namespace orrery::assets
