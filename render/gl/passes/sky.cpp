#include <numbers>

#include "render/gl/cover.hpp"
#include "render/gl/passes/passes.hpp"
#include "render/gl/passes/shadows.hpp"

namespace orrery::gl {

namespace {

/// Whether no pixel would change between two angles round the body, which count from the Sun's side.
bool is_dark(const picture::HazeTable& table, double from_rad, double to_rad) {
  const auto column_at = [&](double angle) { return std::sin(angle / 2) * (table.columns - 1); };
  const auto [first, last] = std::minmax({column_at(from_rad), column_at(to_rad)});
  for (int row = 0; row < table.rows; ++row) {
    for (int column = static_cast<int>(first); column < std::min<double>(last + 1, table.columns); ++column) {
      const glm::vec4& texel = table.texels[row * table.columns + column];
      if (std::max({texel.r, texel.g, texel.b}) > 0.5F / 255) return false;
    }
  }
  return true;
}

}  // namespace

void draw(const picture::Sky& sky, RenderContext& context) {
  constexpr int sectors = 24;
  constexpr double half_sector = std::numbers::pi / sectors;
  const picture::SphereView& view = sky.view;
  // Angles from the centre. The air begins a little under the limb, whose soft edge is drawn over it.
  const double limb = std::atan2(1, view.tangent);
  const double inner = std::max(limb - 2 / (context.camera().focal * context.viewport().pixel_ratio()), 0.0);
  const double outer = limb + 2 * std::atan(sky.max_rise);

  Cover cover(context, cone_rays(view));
  for (int sector = 0; sector < sectors; ++sector) {
    if (!context.still() && is_dark(sky.table, 2 * sector * half_sector, (2 * sector + 2) * half_sector))
      continue;
    const auto towards = [&](int half_steps) {
      const double angle = ((2 * sector + half_steps) % (2 * sectors)) * half_sector;
      return glm::dvec2(std::cos(angle), std::sin(angle));
    };
    std::vector<glm::dvec3> planes{
        {-towards(0).y, towards(0).x, 0},
        {towards(2).y, -towards(2).x, 0},
        {towards(1) * std::cos(inner), -std::sin(inner) * std::cos(half_sector) * view.tangent}};
    if (outer < std::numbers::pi / 2) {
      planes.emplace_back(-towards(1) * std::cos(outer), std::sin(outer) * view.tangent);
    }
    cover.add(planes);
  }
  if (cover.empty()) return;

  context.bind_table(0, sky.table);
  const Program& program = context.use(
      "sky", Blend::screen, {{"STILL", context.still()}, {"SHADOWS", static_cast<int>(sky.shadows.size())}});
  set_sphere(program, view);
  program.set("haze_inset", 0.5F / glm::vec2(sky.table.columns, sky.table.rows));
  program.set("over_max_rise", 1 / sky.max_rise);
  program.set("shape", glm::vec3(view.shape));
  program.set("to_sun", sky.to_sun);
  set_shadows(program, sky.shadows);
  cover.draw();
}

}  // namespace orrery::gl
