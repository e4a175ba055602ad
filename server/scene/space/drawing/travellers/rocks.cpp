#include "server/scene/space/drawing/travellers/rocks.hpp"

#include <algorithm>
#include <cmath>
#include <random>

#include "server/astro/units.hpp"
#include "server/scene/space/drawing/shadows.hpp"
#include "server/scene/space/drawing/solids/true_shapes.hpp"

namespace orrery::scene::space {
namespace {

constexpr int rock_rows = 512;
constexpr int rock_columns = 2 * rock_rows;

/// In radii, on an equirectangular map: bowls with raised rims, the small ones many times commoner.
std::vector<float> crater_heights() {
  std::minstd_rand random(7);  // NOLINT(cert-msc32-c,cert-msc51-cpp): every picture must be the same
  const auto chance = [&] { return static_cast<double>(random() % 10'000) / 10'000; };
  constexpr double step_rad = astro::pi / rock_rows;
  std::vector<float> heights(std::size_t{rock_rows} * rock_columns);
  for (int crater = 0; crater < 5000; ++crater) {
    const double radius = 0.62 / std::sqrt(crater + 2.0);
    const double polar = std::acos(2 * chance() - 1);
    const double longitude = 2 * astro::pi * chance();
    const double depth = radius * (0.07 + 0.3 * chance() * chance());
    const int last_row = std::min(static_cast<int>((polar + 1.8 * radius) / step_rad), rock_rows - 1);
    for (int row = std::max(static_cast<int>((polar - 1.8 * radius) / step_rad), 0); row <= last_row; ++row) {
      const double down = (row + 0.5) * step_rad;
      const double girth = std::sin(down) * std::sin(polar);
      const int half =
          std::min(static_cast<int>(2 * radius / std::sqrt(girth + 1e-9) / step_rad), rock_rows - 1);
      for (int column = static_cast<int>(longitude / step_rad) - half, end = column + 2 * half; column <= end;
           ++column) {
        const double across = 2 * std::sin(((column + 0.5) * step_rad - longitude) / 2);
        const double out = std::sqrt((down - polar) * (down - polar) + girth * across * across) / radius;
        const double shape =
            0.25 * (1 - glm::smoothstep(1.0, 1.7, out)) - (1 - glm::smoothstep(0.3, 1.05, out));
        heights[row * rock_columns + (column + rock_columns) % rock_columns] +=
            static_cast<float>(depth * shape);
      }
    }
  }
  return heights;
}

/// The normals; or the colours, with the eastward slope in alpha.
picture::Image crater_image(bool normals) {
  const std::vector<float> heights = crater_heights();
  const auto height = [&](int row, int column) {
    return heights[std::clamp(row, 0, rock_rows - 1) * rock_columns + (column + rock_columns) % rock_columns];
  };
  const auto byte = [](double value) { return static_cast<std::uint8_t>(std::clamp(value, 0.0, 255.0)); };
  picture::Image image{rock_columns, rock_rows, 4, {}};
  for (int row = 0; row < rock_rows; ++row) {
    const double girth = std::max(std::sin((row + 0.5) * astro::pi / rock_rows), 0.05);
    for (int column = 0; column < rock_columns; ++column) {
      const glm::dvec3 normal = glm::normalize(
          glm::dvec3((height(row, column - 1) - height(row, column + 1)) / girth,
                     height(row + 1, column) - height(row - 1, column), 2 * astro::pi / rock_rows));
      const std::uint8_t east = byte(128 + 127 * normal.x);
      const std::uint8_t grey = byte(150 + 420 * height(row, column) + 90 * (1 - normal.z));
      if (normals)
        image.bytes.insert(image.bytes.end(),
                           {east, byte(128 + 127 * normal.y), byte(128 + 127 * normal.z), 255});
      if (!normals) image.bytes.insert(image.bytes.end(), {grey, grey, grey, east});
    }
  }
  return image;
}

picture::Texture rock_texture(std::function<picture::Image()> load) {
  static const auto plain = std::make_shared<const picture::TextureSource>(picture::TextureSource{
      .load = [] { return picture::Image{1, 1, 4, {145, 145, 145, 128}}; }, .instant = true});
  return std::make_shared<const picture::TextureSource>(
      picture::TextureSource{.load = std::move(load), .stand_in = plain});
}

}  // namespace

Rocks::Rocks(const assets::Library& library)
    : bodies_(library.derived<assets::SmallBodies>()),
      cratered_{.map = rock_texture([] { return crater_image(false); }),
                .alpha = picture::Surface::Alpha::east_slope,
                .normals = rock_texture([] { return crater_image(true); }),
                .lunar = 0.3F} {
  for (int index = 0; index < std::ssize(bodies_.all()); ++index) {
    if (const auto& file = bodies_.all()[index].map; !file.empty())
      maps_[index] = rock_texture([file] { return assets::read_image(file, 4); });
  }
}

void Rocks::draw(Canvas& canvas, const Exposure& exposure, int index, const Solid& solid,
                 float opacity) const {
  const assets::SmallBody& body = bodies_.all()[index];
  const auto map = maps_.find(index);
  glm::vec3 tone(1.3F);
  if (map == maps_.end()) {
    tone = body.type == assets::SmallBody::Type::dwarf_planet ? glm::vec3(2.3F, 2.2F, 2.1F)
           : body.type == assets::SmallBody::Type::comet      ? glm::vec3(0.9F, 0.84F, 0.78F)
                                                              : glm::vec3(1.3F, 1.14F, 0.98F);
  }
  canvas.add(in_true_shape(
      solid,
      {.view = solid.view,
       .surface = map == maps_.end() ? cratered_ : picture::Surface{.map = map->second, .lunar = 0.65F},
       .to_sun = sun_direction(canvas, solid),
       .sunlight = tone * exposure.gain,
       .ambient = glm::vec3(0.0022F, 0.0026F, 0.0036F) * (exposure.gain * exposure.darkness),
       .opacity = opacity}));
}

}  // namespace orrery::scene::space
