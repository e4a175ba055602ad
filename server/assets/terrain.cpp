#include "server/assets/terrain.hpp"

#include <algorithm>
#include <cmath>

#include "server/assets/body.hpp"
#include "server/assets/fields.hpp"

namespace orrery::assets {
namespace {

constexpr int deepest_zoom = 22;

std::string forward_slashes(const Field& field) {
  std::string path = field ? field.text() : "";
  std::ranges::replace(path, '\\', '/');
  return path;
}

int whole_number(const Field& field, Range range) {
  const double number = field.number(range);
  if (number != std::floor(number)) field.refuse("must be a whole number");
  return static_cast<int>(number);
}

std::string read_tile_address(const Field& field) {
  std::string address = forward_slashes(field);
  // As a browser's address bar gives them.
  for (const auto& [escaped, plain] : {std::pair{"%7B", "{"}, {"%7b", "{"}, {"%7D", "}"}, {"%7d", "}"}}) {
    while (address.find(escaped) != std::string::npos) address.replace(address.find(escaped), 3, plain);
  }
  const auto has = [&](const char* part) { return address.find(part) != std::string::npos; };
  if (!has("{z}") || !has("{x}") || !(has("{y}") || has("{-y}")))
    field.refuse("needs {z}, {x} and {y} in it, as in tiles/{z}/{x}/{y}.png");
  if (std::ranges::count(address, '{') != 3) field.refuse("may have only {z}, {x} and {y} or {-y} in braces");
  if (has("://") && !TileSource{address}.is_remote()) field.refuse("must be a path, or start with https://");
  return address;
}

std::optional<TileSource> read_tile_source(const Field& field) {
  if (!field) return std::nullopt;
  if (field.is_text()) {
    TileSource whole{forward_slashes(field)};
    if (whole.is_tiled() || whole.is_remote())
      field.refuse(R"(tiles are given as {"url": ..., "maxZoom": ...})");
    return whole;
  }
  field.allow(
      {"url", "projection", "tileSize", "minZoom", "maxZoom", "bounds", "sparse", "measuredM", "credit"});
  TileSource source{read_tile_address(field["url"])};
  source.mercator =
      field["projection"] ? field["projection"].choice({"geographic", "mercator"}) == 1 : source.is_remote();
  if (field["tileSize"]) source.tile_px = whole_number(field["tileSize"], {16, 1024});
  source.max_zoom = whole_number(field["maxZoom"], {0, deepest_zoom});
  if (field["minZoom"]) source.min_zoom = whole_number(field["minZoom"], {0, 1.0 * source.max_zoom});
  if (field["bounds"]) {
    const std::vector<Field> sides = field["bounds"].items(4);
    const double south = sides[1].number({-90, 90});
    source.bounds_deg = {sides[0].number({-180, 180}), south, sides[2].number({-180, 180}),
                         sides[3].number({south, 90})};
  }
  source.sparse = field["sparse"].flag();
  source.measured_m = field["measuredM"].number_or(0, {0, 1e6});
  if (field["credit"]) source.credit = field["credit"].text();
  if (source.is_remote() && source.credit.empty())
    field["credit"].refuse("is missing: say whose tiles they are");
  return source;
}

DetailLayer read_detail_layer(const Field& layer) {
  layer.allow({"landform", "texelM", "everywhere", "rugged", "sandy", "shade"});
  constexpr Range share{-10, 10};
  return {layer["landform"].text(),
          layer["texelM"].number({0.01, 1e4}),
          layer["everywhere"].number_or(0, share),
          layer["rugged"].number_or(0, share),
          layer["sandy"].number_or(0, share),
          layer["shade"].number_or(0, share)};
}

}  // namespace

std::string Terrain::own_credit() const {
  const std::string first = own_colour ? own_colour->credit : "";
  const std::string second = own_heights && own_heights->credit != first ? own_heights->credit : "";
  return first + (first.empty() || second.empty() ? "" : " · ") + second;
}

Terrain read_terrain(const Field& terrain, const Field& tiles) {
  Terrain read{.lowest_m = -12e3, .highest_m = 24e3};
  if (terrain) {
    terrain.allow({"colour", "heights", "water", "sea", "lights", "clouds", "roughness", "rivers", "borders",
                   "seasons", "detail", "lowestM", "highestM", "farRelief"});
    read.colour = read_tile_source(terrain["colour"]);
    read.heights = read_tile_source(terrain["heights"]);
    read.water = read_tile_source(terrain["water"]);
    read.sea = read_tile_source(terrain["sea"]);
    read.lights = read_tile_source(terrain["lights"]);
    read.clouds = read_tile_source(terrain["clouds"]);
    read.roughness = read_tile_source(terrain["roughness"]);
    read.rivers = forward_slashes(terrain["rivers"]);
    read.borders = forward_slashes(terrain["borders"]);
    for (const Field& month : terrain["seasons"].items(terrain["seasons"] ? 12 : 0))
      read.seasons.emplace_back(month.text() == "none" ? "" : forward_slashes(month));
    for (const Field& layer : terrain["detail"].items()) read.detail.push_back(read_detail_layer(layer));
    if (read.detail.size() > 24) terrain["detail"].refuse("has more than 24 layers");
    read.lowest_m = terrain["lowestM"].number_or(read.lowest_m, {-32768, 0});
    read.highest_m = terrain["highestM"].number_or(read.highest_m, {0, 32768});
    read.far_relief = terrain["farRelief"].number_or(1, {1, 10});
  }
  if (tiles) {
    tiles.allow({"colour", "color", "heights"});
    read.own_colour = read_tile_source(tiles.one_of({"colour", "color"}));
    read.own_heights = read_tile_source(tiles["heights"]);
  }
  if (!read.heights && !read.own_heights) read.lowest_m = 0;
  return read;
}

void resolve_terrain(Terrain& terrain,
                     const std::function<void(std::filesystem::path&, std::string_view)>& find) {
  for (const auto& [source, field] : {std::pair{&terrain.colour, "terrain.colour"},
                                      {&terrain.heights, "terrain.heights"},
                                      {&terrain.water, "terrain.water"},
                                      {&terrain.sea, "terrain.sea"},
                                      {&terrain.lights, "terrain.lights"},
                                      {&terrain.clouds, "terrain.clouds"},
                                      {&terrain.roughness, "terrain.roughness"},
                                      {&terrain.own_colour, "tiles.colour"},
                                      {&terrain.own_heights, "tiles.heights"}}) {
    if (!*source || (*source)->is_remote()) continue;
    std::string& address = (*source)->address;
    // Up to the folder that holds the tiles.
    const std::size_t fixed =
        (*source)->is_tiled() ? address.rfind('/', address.find('{')) + 1 : address.size();
    std::filesystem::path path = fixed == 0 ? "./" : address.substr(0, fixed);
    find(path, field);
    address = path.string() + address.substr(fixed);
  }
  if (!terrain.rivers.empty()) find(terrain.rivers, "terrain.rivers");
  if (!terrain.borders.empty()) find(terrain.borders, "terrain.borders");
  for (std::filesystem::path& month : terrain.seasons) {
    if (!month.empty()) find(month, "terrain.seasons");
  }
  for (DetailLayer& layer : terrain.detail) find(layer.landform, "terrain.detail");
}

void follow_maps(Terrain& terrain, const Maps& maps, const std::filesystem::path& built_in_folder) {
  const auto is_built_in = [&](const std::string& file) {
    return file.starts_with(built_in_folder.string());
  };
  const auto follow = [&](std::optional<TileSource>& source, const std::filesystem::path& map) {
    if (source && (is_built_in(map) || !is_built_in(source->address))) return false;
    source = map.empty() ? std::nullopt : std::optional(TileSource{map});
    return true;
  };
  if (follow(terrain.colour, maps.colour)) {
    terrain.sea.reset();
    terrain.seasons.clear();
  }
  follow(terrain.water, maps.water);
  follow(terrain.lights, maps.lights);
  follow(terrain.clouds, maps.clouds);
}

}  // namespace orrery::assets
