#pragma once

#include "render/gl/render_context.hpp"

/// One function for each kind of picture::Drawing.
namespace orrery::gl {

void draw(const picture::Blocks& blocks, RenderContext& context);
void draw(const picture::SkyMap& sky, RenderContext& context);
void draw(const picture::GalaxyGlow& galaxy, RenderContext& context);
void draw(const picture::SkyImages& images, RenderContext& context);
void draw(const picture::Sprites& sprites, RenderContext& context);
void draw(const picture::Lines& lines, RenderContext& context);
void draw(const picture::Fills& fills, RenderContext& context);
void draw(const picture::Glow& glow, RenderContext& context);
void draw(const picture::Mist& mist, RenderContext& context);
void draw(const picture::Sliver& sliver, RenderContext& context);
void draw(const picture::Phase& phase, RenderContext& context);
void draw(const picture::Sky& sky, RenderContext& context);
void draw(const picture::Globe& globe, RenderContext& context);
void draw(const picture::Terrain& terrain, RenderContext& context);
void draw(const picture::Rings& rings, RenderContext& context);
void draw(const picture::StarDisc& star, RenderContext& context);
void draw(const picture::Dots& dots, RenderContext& context);
void draw(const picture::Silhouette& silhouette, RenderContext& context);
void draw(const picture::Surround& surround, RenderContext& context);
void draw(const picture::Rock& rock, RenderContext& context);
void draw(const picture::Landscape& landscape, RenderContext& context);
void draw(const picture::MappedGlobe& globe, RenderContext& context);

}  // namespace orrery::gl
