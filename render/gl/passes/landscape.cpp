#include <cmath>
#include <numbers>
#include <vector>

#include <glm/matrix.hpp>

#include "render/gl/cover.hpp"
#include "render/gl/passes/passes.hpp"

namespace orrery::gl {

void draw(const picture::Landscape& landscape, RenderContext& context) {
  constexpr int slices = 8;
  constexpr double slice_rad = 2 * std::numbers::pi / slices;
  Cover cover(context, glm::transpose(landscape.world_from_enu));
  // The sky above its top is left alone, a slice at a time.
  const double rise =
      std::tan(std::min(landscape.top_rad, 1.57)) / std::cos(landscape.top_rad > 0 ? slice_rad / 2 : 0);
  for (int slice = 0; slice < slices; ++slice) {
    const auto way = [&](double part) {
      const double angle = std::fmod(slice + part, slices) * slice_rad;
      return glm::dvec3(std::cos(angle), std::sin(angle), 0);
    };
    cover.add(std::vector{way(2), -way(3), way(0.5) * rise - glm::dvec3(0, 0, 1)});
  }
  if (cover.empty()) return;

  const double wanted_width =
      2 * std::numbers::pi * context.camera().focal * context.viewport().pixel_ratio();
  const MipTexture& panorama = context.texture(landscape.panorama, wanted_width);
  const bool still = context.still();
  const Program& program = context.use("landscape", Blend::over, {{"STILL", still}, {"SMOOTH", still}});
  still ? panorama.bind(0) : panorama.bind_level(0, wanted_width);
  program.set("size", glm::vec2(panorama.width(), panorama.height()));
  program.set("top", landscape.top_rad);
  program.set("colour", landscape.colour);
  cover.draw();
}

}  // namespace orrery::gl
