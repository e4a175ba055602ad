#include <algorithm>
#include <cmath>
#include <numbers>

#include "render/gl/passes/passes.hpp"

namespace orrery::gl {
namespace {

enum class MapForm : unsigned char { sphere, flat, between };  ///< FORM in the shader.

struct MapVertex {
  glm::vec2 at;
  glm::vec4 place;  ///< x and y on the unit disc; or, between the forms, a direction and how it faces.
};

MapVertex disc_vertex(const glm::dvec2& centre, const glm::dvec2& axes, double angle, double reach) {
  const glm::dvec2 place = reach * glm::dvec2(std::cos(angle), std::sin(angle));
  return {centre + glm::dvec2(place.x, -place.y) * axes, {place, 0, 0}};
}

/// A polygon round the ellipse, with room for its soft edge.
std::vector<MapVertex> outline_fan(const glm::dvec2& centre, const glm::dvec2& axes, double ratio) {
  constexpr int sides = 16;
  const double reach = (1 + 1.5 / (axes.y * ratio)) / std::cos(std::numbers::pi / sides);
  std::vector<MapVertex> fan;
  fan.reserve(sides);
  for (int side = 0; side < sides; ++side) {
    fan.push_back(disc_vertex(centre, axes, (side + 0.5) * 2 * std::numbers::pi / sides, reach));
  }
  return fan;
}

std::vector<MapVertex> unrolling_mesh(const picture::GlobeShape& shape) {
  constexpr int columns = 48;
  constexpr int rows = 32;
  std::vector<MapVertex> corners;
  for (int row = 0; row <= rows; ++row) {
    // Closer together at the poles, where the map's outline bends most.
    const double latitude = std::numbers::pi / 2 * std::sin((1.0 * row / rows - 0.5) * 2.4) / std::sin(1.2);
    for (int column = 0; column <= columns; ++column) {
      const double east = (2.0 * column / columns - 1) * std::numbers::pi;
      const picture::GlobeShape::Seen seen = shape.project(latitude, east);
      const picture::GlobePoint point{latitude, shape.middle.longitude_rad + east};
      corners.push_back({seen.at, {point.direction(), seen.facing}});
    }
  }
  std::vector<MapVertex> triangles;
  for (int cell = 0; cell < rows * columns; ++cell) {
    const int first = cell + cell / columns;
    const int above = first + columns + 1;
    const auto cell_corners = {first, first + 1, above, above, first + 1, above + 1};
    if (std::ranges::all_of(cell_corners, [&](int corner) { return corners[corner].place.w < 0; })) continue;
    for (const int corner : cell_corners) triangles.push_back(corners[corner]);
  }
  return triangles;
}

void draw_halo(const picture::MappedGlobe& globe, RenderContext& context) {
  constexpr int sides = 40;
  constexpr double depth = 0.055;
  const picture::GlobeShape& shape = globe.shape;
  const double radius_px = shape.radius * context.viewport().pixel_ratio();
  // Air thinner than a pixel would only fray the edge.
  const double strength =
      glm::smoothstep(1.0, 4.0, depth * radius_px) * glm::smoothstep(0.03, 0.0, shape.flatness);
  if (strength == 0 || globe.air == glm::vec3(0)) return;
  std::vector<MapVertex> ring;
  for (int side = 0; side <= sides; ++side) {
    for (const double reach : {1 - 1 / radius_px, 1 + depth * 1.1}) {
      ring.push_back(
          disc_vertex(shape.centre, glm::dvec2(shape.radius), side * 2 * std::numbers::pi / sides, reach));
    }
  }
  const Program& program = context.use("mapped_halo", Blend::screen);
  program.set("air", globe.air * static_cast<float>(strength));
  program.set("to_sun", globe.to_sun * glm::mat3(shape.body_from_eye()));
  program.set("night", globe.night);
  program.set("depth", depth);
  context.draw<MapVertex>(GL_TRIANGLE_STRIP, ring, {2, 4});
}

/// Samples along each side of a pixel: a small picture averages many, at no more cost than a large one.
int samples_across(double area_px, bool still) {
  const double affordable = still ? 500'000 : 120'000;
  return static_cast<int>(std::clamp(std::sqrt(affordable / area_px), 1.0, 12.0));
}

}  // namespace

void draw(const picture::MappedGlobe& globe, RenderContext& context) {
  draw_halo(globe, context);

  const picture::GlobeShape& shape = globe.shape;
  const MapForm form = shape.flatness == 0   ? MapForm::sphere
                       : shape.flatness == 1 ? MapForm::flat
                                             : MapForm::between;
  const glm::dvec2 axes = shape.radius * (form == MapForm::flat ? picture::mollweide_axes : glm::dvec2(1));
  const double ratio = context.viewport().pixel_ratio();
  const int samples =
      form == MapForm::between
          ? 1
          : samples_across(std::numbers::pi * axes.x * axes.y * ratio * ratio, context.still());
  const bool filtered = context.still() || samples > 1;

  const MipTexture& map = context.texture(globe.map);
  const double wanted_width = 2 * std::numbers::pi * shape.radius * ratio * samples;
  filtered ? map.bind(0) : map.bind_level(0, wanted_width * 0.9);
  const Program& program = context.use("mapped_globe", Blend::over,
                                       {{"FORM", static_cast<int>(form)},
                                        {"FILTERED", filtered},
                                        {"WATER", globe.alpha == picture::Surface::Alpha::water_and_lights},
                                        {"SLOPE", globe.alpha == picture::Surface::Alpha::east_slope}});
  const glm::mat3 body_from_eye = shape.body_from_eye();
  const glm::vec3 between = globe.to_sun + body_from_eye[2];
  program.set("body_from_eye", body_from_eye);
  program.set("halfway", between / std::max(glm::length(between), 0.5F));
  program.set("middle_longitude", shape.middle.longitude_rad);
  program.set("roundness", 1 - shape.flatness);
  program.set("to_sun", globe.to_sun);
  program.set("night", globe.night);
  program.set("air", globe.air);
  program.set("samples", samples);
  program.set("sample_size",
              glm::vec2(context.viewport().width / context.viewport().width_px / axes.x / samples,
                        1 / (axes.y * ratio * samples)));
  program.set("level", std::log2(map.width() / wanted_width));
  if (form == MapForm::between) {
    context.draw<MapVertex>(GL_TRIANGLES, unrolling_mesh(shape), {2, 4});
  } else {
    context.draw<MapVertex>(GL_TRIANGLE_FAN, outline_fan(shape.centre, axes, ratio), {2, 4});
  }
}

}  // namespace orrery::gl
