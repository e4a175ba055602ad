#include "server/scene/space/drawing/sky/art.hpp"

#include <algorithm>
#include <vector>

#include <glm/matrix.hpp>

#include "server/assets/patterns.hpp"
#include "server/astro/units.hpp"
#include "server/scene/space/drawing/lines/figures.hpp"
#include "server/scene/space/drawing/sky/photographs.hpp"

namespace orrery::scene::space {
namespace {

struct ArtTextures {
  explicit ArtTextures(const assets::Library& library) {
    for (const assets::FigureDrawing& drawing : library.derived<assets::FigureDrawings>().drawings)
      textures.push_back(sky_texture(drawing.file, 1));
  }

  std::vector<picture::Texture> textures;
};

}  // namespace

void draw_art(Canvas& canvas, const Exposure& exposure) {
  const float presence = figure_presence(canvas, exposure) *
                         fade(canvas.view.fov_rad / astro::degree, 4, 15) *
                         fade(glm::length(canvas.origin_m()) / astro::light_year_m, 4, 0.5);
  if (presence <= 0 || canvas.view.culture) return;

  const auto& drawings = canvas.library.derived<assets::FigureDrawings>().drawings;
  const auto& textures = canvas.library.derived<ArtTextures>().textures;
  picture::SkyImages images;
  for (std::size_t index = 0; index < drawings.size(); ++index) {
    const assets::FigureDrawing& drawing = drawings[index];
    glm::dmat3 stars;
    glm::dmat3 pins;
    for (int i = 0; i < 3; ++i) {
      stars[i] = glm::normalize(
          canvas.lens.seen(canvas.stars.apparent_m(canvas.library.stars[drawing.stars.at(i)])));
      pins[i] = {drawing.pins.at(i), 1};
    }
    picture::ImagePatch patch{.world_from_image = stars * glm::inverse(pins), .lit_cells = drawing.lit_cells};
    const glm::dmat3& edges = patch.world_from_image;
    const double reach = std::max(glm::length(edges[0] + edges[1]), glm::length(edges[0] - edges[1])) / 2;
    if (!canvas.may_show(edges * glm::dvec3(0.5, 0.5, 1), reach)) continue;
    const bool is_target = canvas.view.target == sky::constellation_target(drawing.constellation);
    patch.colour = glm::vec3(0.72F, 0.8F, 1) * (presence * (is_target ? 0.55F : 0.33F));
    images.images.push_back({.image = textures[index], .patches = {patch}, .grey = true, .black = 0.03F});
  }
  canvas.add(std::move(images));
}

}  // namespace orrery::scene::space
