#include "server/scene/space/drawing/solids/materials.hpp"

#include <algorithm>
#include <map>

#include "server/assets/library.hpp"
#include "server/scene/space/drawing/canvas.hpp"
#include "server/scene/space/drawing/noise.hpp"
#include "server/terrain/land.hpp"

namespace orrery::scene::space {
namespace {

using MapAlpha = picture::Surface::Alpha;

picture::Texture lazy_texture(std::function<picture::Image()> load, picture::Texture stand_in = {}) {
  return std::make_shared<const picture::TextureSource>(
      picture::TextureSource{.load = std::move(load), .stand_in = std::move(stand_in)});
}

picture::Texture file_texture(const std::filesystem::path& file, int channels) {
  return file.empty() ? nullptr : lazy_texture([=] { return assets::read_image(file, channels); });
}

std::uint8_t to_byte(float share) {
  return static_cast<std::uint8_t>(std::lround(glm::clamp(share, 0.0F, 1.0F) * 255));
}

/// Calls `combine(texel, value)` for each RGBA texel of `map`, with the first channel of `file` there.
template <typename Combine>
void lay_over(picture::Image& map, const std::filesystem::path& file, int channels, Combine combine) {
  if (file.empty()) return;
  const picture::Image layer = resized(assets::read_image(file, channels), map.width, map.height);
  for (std::size_t texel = 0; texel < map.bytes.size() / 4; ++texel) {
    combine(&map.bytes[texel * 4], layer.bytes[texel * channels]);
  }
}

picture::Image plain_map(const assets::Body& body) {
  return {1, 1, 4, {to_byte(body.colour.r), to_byte(body.colour.g), to_byte(body.colour.b), 128}};
}

/// A season's map holds half of what it adds to the land's colours, about 128.
void add_season(picture::Image& map, const std::filesystem::path& file, bool has_water) {
  if (file.empty()) return;
  const picture::Image change = resized(assets::read_image(file, 4), map.width, map.height);
  for (std::size_t texel = 0; texel < map.bytes.size(); texel += 4) {
    const int land = has_water ? std::min<int>(map.bytes[texel + 3], 128) : 128;
    for (std::size_t byte = texel; land > 0 && byte < texel + 3; ++byte)
      map.bytes[byte] = static_cast<std::uint8_t>(
          std::clamp(map.bytes[byte] + (change.bytes[byte] - 128) * land / 64, 0, 255));
  }
}

picture::Image packed_map(const assets::Body& body, MapAlpha alpha,
                          const std::filesystem::path& season = {}) {
  if (body.maps.colour.empty()) return plain_map(body);
  picture::Image map = assets::read_image(body.maps.colour, 4);
  if (alpha == MapAlpha::east_slope) {
    lay_over(map, body.maps.normals, 4,
             [](std::uint8_t* texel, int east) { texel[3] = static_cast<std::uint8_t>(east); });
  } else if (alpha == MapAlpha::water_and_lights) {
    for (std::size_t byte = 3; byte < map.bytes.size(); byte += 4) map.bytes[byte] = 128;
    lay_over(map, body.maps.water, 1, [](std::uint8_t* texel, int water) {
      texel[3] = static_cast<std::uint8_t>(128 - (water + 1) / 2);
    });
    lay_over(map, body.maps.lights, 1, [](std::uint8_t* texel, int light) {
      // A harbour's lights outshine its water.
      if (light > 40 || texel[3] > 120) texel[3] = static_cast<std::uint8_t>(128 + light / 2);
    });
  }
  add_season(map, season, alpha == MapAlpha::water_and_lights);
  return map;
}

/// What shaders/globe.glsl does with a separate cloud map, done once.
picture::Image clouded_map(const assets::Body& body, MapAlpha alpha,
                           const std::filesystem::path& season = {}) {
  picture::Image map = packed_map(body, alpha, season);
  const bool has_water = alpha == MapAlpha::water_and_lights;
  lay_over(map, body.maps.clouds, 1, [has_water](std::uint8_t* texel, int cloud) {
    const auto towards = [cloud](int from, int to) {
      return static_cast<std::uint8_t>(from + (to - from) * cloud / 255);
    };
    for (int channel = 0; channel < 3; ++channel) texel[channel] = towards(texel[channel], 250);
    if (!has_water) return;
    texel[3] = texel[3] < 128 ? towards(towards(texel[3], 128), 128)
                              : towards(texel[3], 128 + (texel[3] - 128) * 4 / 9);
  });
  return map;
}

picture::Image grain_image() {
  constexpr int side = 256;
  constexpr int hills = 4;
  // Each octave must repeat with the tile, so each is wrapped by itself.
  std::vector<glm::vec2> ground(std::size_t{side} * side, glm::vec2(0));
  for (int period = hills, octave = 0; period <= side / 4; period *= 2, ++octave) {
    const Noise heights(period, 1 + octave);
    const Noise shades(period, 101 + octave);
    for (int texel = 0; texel < side * side; ++texel) {
      const glm::vec2 point = glm::vec2(texel % side, texel / side) * (static_cast<float>(period) / side);
      ground[texel] += glm::vec2(heights.at(point) * side / static_cast<float>(period), shades.at(point));
    }
  }
  picture::Image tile{side, side, 4, {}};
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const glm::vec2 here = ground[y * side + x];
      const float east = here.x - ground[y * side + (x + 1) % side].x;
      const float north = here.x - ground[(y + 1) % side * side + x].x;
      tile.bytes.insert(tile.bytes.end(), {to_byte(0.5F + 0.14F * east), to_byte(0.5F + 0.14F * north),
                                           to_byte(0.5F + 0.16F * here.y), 255});
    }
  }
  return tile;
}

}  // namespace

Material::Material(const assets::Body& body) : body_(body) {
  constexpr double smallest_gas_giant_m = 2e7;
  const assets::Maps& maps = body.maps;
  const MapAlpha alpha = !maps.water.empty() || !maps.lights.empty() ? MapAlpha::water_and_lights
                         : !maps.normals.empty()                     ? MapAlpha::east_slope
                                                                     : MapAlpha::nothing;
  const auto plain = std::make_shared<const picture::TextureSource>(
      picture::TextureSource{.load = [&body] { return plain_map(body); }, .instant = true});
  const picture::Texture map =
      maps.colour.empty() ? plain : lazy_texture([&body, alpha] { return packed_map(body, alpha); }, plain);
  surface_ = {.map = map,
              .alpha = alpha,
              .normals = file_texture(maps.normals, 4),
              .clouds = file_texture(maps.clouds, 1),
              .clouded_map = lazy_texture([&body, alpha] { return clouded_map(body, alpha); }, map),
              .lunar = body.radii_m.x > smallest_gas_giant_m ? 0.1F
                       : body.atmosphere                     ? 0.3F
                                                             : 0.65F,
              .geodetic = body.geodetic};
  if (body.terrain) {
    std::map<std::filesystem::path, picture::Surface> seasons{{{}, surface_}};
    for (const std::filesystem::path& file : body.terrain->seasons) {
      const auto [season, is_new] = seasons.emplace(file, surface_);
      if (is_new) {
        picture::Surface& surface = season->second;
        surface.map = lazy_texture([&body, alpha, &file] { return packed_map(body, alpha, file); }, plain);
        surface.clouded_map =
            lazy_texture([&body, alpha, &file] { return clouded_map(body, alpha, file); }, surface.map);
      }
      months_.push_back(season->second);
    }
  }
  if (body.radii_m.x > smallest_gas_giant_m) daylight_ = 1;
  if (alpha == MapAlpha::water_and_lights) daylight_ = 1.5F;
  if (!body.beneath.empty())
    beneath_ = lazy_texture([&body] { return assets::read_image(body.beneath, 4); }, map);
  if (body.rings) {
    rings_ = {file_texture(body.rings->profile, 4), static_cast<float>(body.rings->inner_m / body.radii_m.x),
              static_cast<float>(body.rings->outer_m / body.radii_m.x)};
  }
}

const picture::Surface& Material::surface(double utc_days) const {
  return months_.empty() ? surface_ : months_[terrain::month_of(utc_days)];
}

const AirModel* Material::air(const Solid& solid) const {
  const double floor_m = solid.land != nullptr ? body_.terrain->lowest_m : 0;
  const std::size_t which = floor_m < 0 ? 1 : 0;
  std::optional<AirModel>& air = air_[which];
  std::call_once(air_made_[which], [&] {
    if (body_.atmosphere) air.emplace(*body_.atmosphere, body_.radii_m.x, floor_m);
  });
  return air ? &*air : nullptr;
}

picture::Texture grain_tile() {
  return std::make_shared<const picture::TextureSource>(picture::TextureSource{grain_image, true});
}

}  // namespace orrery::scene::space
