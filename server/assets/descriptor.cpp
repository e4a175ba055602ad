#include "server/assets/descriptor.hpp"

#include <algorithm>
#include <set>

#include <nlohmann/json.hpp>

#include "protocol/loose_json.hpp"
#include "server/assets/elements.hpp"
#include "server/assets/files.hpp"
#include "server/assets/motion.hpp"
#include "server/assets/shapes/shapes.hpp"

namespace orrery::assets {
namespace {

using nlohmann::json;

json parse_json(std::string_view text, const std::filesystem::path& file) {
  if (text.find('\0') != std::string_view::npos) refuse(file, "", "is not UTF-8 text: save it as UTF-8");
  std::vector<std::set<std::string>> keys;
  const auto watch = [&](int depth, json::parse_event_t event, const json& parsed) {
    if (depth > 16) refuse(file, "", "is nested more than 16 deep");
    if (event == json::parse_event_t::object_start) keys.emplace_back();
    if (event == json::parse_event_t::object_end) keys.pop_back();
    if (event == json::parse_event_t::key && !keys.back().insert(parsed.get<std::string>()).second) {
      refuse(file, parsed.get<std::string>(), "is given twice");
    }
    return true;
  };
  try {
    json value = json::parse(protocol::strict_json(text), watch);
    if (!value.is_object()) refuse(file, "", "must be a JSON object, in { }");
    return value;
  } catch (const json::exception& error) {
    refuse_json(file, error.what());
  }
}

/// RFC 7386, except that an orbit or a rotation is replaced whole: half of one makes no sense in another.
json laid_over(json base, const json& patch) {
  for (const char* whole : {"orbit", "rotation"}) {
    if (patch.contains(whole)) base.erase(whole);
  }
  // A spot would make its map turn as if the rotation had not been changed.
  if (patch.contains("rotation") && !patch.contains("spot")) base.erase("spot");
  // A built-in Mollweide map is a copy of the colour map, and would hide the new one from the globe.
  const json maps = patch.value("maps", json());
  if (base.contains("maps") && (maps.contains("colour") || maps.contains("color")))
    base["maps"].erase("mollweide");
  // So it is with what is said of the built-in map, and with the ground that it hides.
  if (maps.contains("colour") || maps.contains("color")) {
    for (const char* key : {"mapNote", "beneath"}) base.erase(key);
  }
  base.merge_patch(patch);
  return base;
}

std::string slug_of_name(std::string name) {
  std::ranges::replace_if(name, [](char c) { return c == ' ' || c == '_'; }, '-');
  return lower_case(std::move(name));
}

std::filesystem::path read_path(const Field& field) {
  std::string path = field ? field.text() : "";
  std::ranges::replace(path, '\\', '/');
  return path;
}

Maps read_maps(const Field& maps) {
  maps.allow({"colour", "color", "normals", "clouds", "lights", "water", "mollweide"});
  // The American spelling comes first so that it wins when it is laid over a built-in descriptor.
  return {read_path(maps[maps["color"] ? "color" : "colour"]),
          read_path(maps["normals"]),
          read_path(maps["clouds"]),
          read_path(maps["lights"]),
          read_path(maps["water"]),
          read_path(maps["mollweide"])};
}

Atmosphere read_atmosphere(const Field& air) {
  air.allow({"heightKm", "rayleighScatteringPerMm", "rayleighScaleHeightKm", "hazeScatteringPerMm",
             "hazeAbsorptionPerMm", "hazeScaleHeightKm", "hazeAsymmetry", "ozoneAbsorptionPerMm",
             "ozonePeakKm", "ozoneHalfWidthKm"});
  constexpr Range heights_km{1e-3, 1e5};
  const auto per_metre = [&](std::string_view key) {
    return air[key] ? air[key].triple({0, 1e6}) * 1e-6 : glm::dvec3(0);
  };
  const double height_km = air["heightKm"].number(heights_km);
  const auto metres = [&](std::string_view key) {
    return air[key].number_or(height_km / 10, heights_km) * 1e3;
  };
  return {.height_m = height_km * 1e3,
          .rayleigh_scattering = per_metre("rayleighScatteringPerMm"),
          .rayleigh_scale_height_m = metres("rayleighScaleHeightKm"),
          .haze_scattering = per_metre("hazeScatteringPerMm"),
          .haze_absorption = per_metre("hazeAbsorptionPerMm"),
          .haze_scale_height_m = metres("hazeScaleHeightKm"),
          .haze_asymmetry = air["hazeAsymmetry"] ? air["hazeAsymmetry"].triple({-0.99, 0.99}) : glm::dvec3(0),
          .ozone_absorption = per_metre("ozoneAbsorptionPerMm"),
          .ozone_peak_m = metres("ozonePeakKm"),
          .ozone_half_width_m = metres("ozoneHalfWidthKm")};
}

Rings read_rings(const Field& rings, double equator_km) {
  rings.allow({"innerKm", "outerKm", "profile"});
  const double inner_km = rings["innerKm"].number({equator_km, 1e8});
  if (!rings["profile"]) rings["profile"].refuse("is missing");
  return {inner_km * 1e3, rings["outerKm"].number({inner_km + 1, 1e9}) * 1e3, read_path(rings["profile"])};
}

void read_appearance(const Field& root, Body& body) {
  body.radii_m = root["radiiKm"].triple({1e-3, 1e9}) * 1e3;
  body.geodetic = root["geodetic"].flag();
  body.geometric_albedo = root["albedo"].number_or(body.geometric_albedo, {0, 2});
  if (const Field colour = root[root["color"] ? "color" : "colour"]) body.colour = colour.triple({0, 1});
  if (root["maps"]) body.maps = read_maps(root["maps"]);
  body.shape = read_path(root["shape"]);
  body.beneath = read_path(root["beneath"]);
  if (const Field side = root["bestSideDeg"]) {
    const std::vector<Field> parts = side.items(2);
    body.survey.best_side = direction_of(parts[0].number({-90, 90}), parts[1].number({-360, 360}));
  }
  if (root["mapNote"]) body.survey.note = root["mapNote"].text();
  if (root["atmosphere"]) body.atmosphere = read_atmosphere(root["atmosphere"]);
  if (root["rings"]) body.rings = read_rings(root["rings"], body.radii_m.x / 1e3);
}

}  // namespace

std::string slug_of_file(const std::filesystem::path& file) { return slug_of_name(file.stem().string()); }

Descriptor parse_descriptor(std::string_view text, const std::filesystem::path& file, std::string_view base) {
  json document = parse_json(text, file);
  if (!base.empty()) document = laid_over(parse_json(base, file), document);
  if (document.contains("orbit") && document["orbit"].contains("jpl"))
    flatten_jpl_answer(document["orbit"]["jpl"]);
  const Field root(&document, file);
  root["format"].choice({"orrery.body/1"});
  root.allow({"format",      "name",    "type",    "about",    "parent", "children", "radiiKm",
              "geodetic",    "gmKm3S2", "albedo",  "colour",   "color",  "maps",     "atmosphere",
              "rings",       "places",  "orbit",   "rotation", "spot",   "shape",    "beneath",
              "bestSideDeg", "mapNote", "terrain", "tiles"});

  Descriptor descriptor{.file = file, .places = read_path(root["places"])};
  Body& body = descriptor.body;
  body.slug = slug_of_file(file);
  if (body.slug.empty() ||
      body.slug.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") != std::string::npos) {
    refuse(file, "", "the file's name goes into links, so it may hold only a to z, digits and hyphens");
  }
  if (body.slug == "milkyway" || body.slug == "globe" || body.slug == "city") {
    refuse(file, "", "the file's name already means something else in links");
  }
  body.name = root["name"].text();
  if (body.name.size() > 80) root["name"].refuse("is longer than 80 bytes");
  body.type = static_cast<BodyType>(
      root["type"].choice({"star", "planet", "dwarf planet", "moon", "asteroid", "comet"}));
  if (root["about"]) body.about = root["about"].text();
  body.gm_m3_s2 = root["gmKm3S2"].number_or(0, {0, 1e15}) * 1e9;
  read_appearance(root, body);
  if (root["terrain"] || root["tiles"]) {
    descriptor.terrain = read_terrain(root["terrain"], root["tiles"]);
    // A small body's hollows cannot be as deep as a planet's.
    descriptor.terrain->lowest_m = std::max(descriptor.terrain->lowest_m, -0.05 * body.radii_m.z);
    descriptor.terrain->highest_m = std::min(descriptor.terrain->highest_m, 0.05 * body.radii_m.z);
  }

  if (root["parent"]) {
    const std::string id = slug_of_name(root["parent"].text());
    descriptor.parent = id.substr(id.rfind('/') + 1);
  }
  if (body.slug != "sun") {
    if (!root["orbit"]) root["orbit"].refuse("is missing");
    descriptor.since_periapsis = read_orbit(root["orbit"], descriptor.parent == "sun", body);
  } else if (const Field motion = root.one_of({"orbit", "parent"})) {
    motion.refuse("the Sun is the centre, and orbits nothing");
  }
  body.rotation = read_rotation(root["rotation"]);
  if (std::holds_alternative<astro::LockedRotation>(body.rotation) &&
      !std::holds_alternative<astro::Ellipse>(body.orbit)) {
    root["rotation"].refuse("can be locked only to an ellipse, given as one or as JPL's elements");
  }

  if (root["spot"]) body.drift = read_spot(root["spot"], body.rotation);
  for (const Field& child : root["children"].items())
    descriptor.children.push_back(slug_of_name(child.text()));
  return descriptor;
}

}  // namespace orrery::assets
