#pragma once

#include "render/gl/stage.hpp"

/// One function for each kind of picture::Drawing.
namespace orrery::gl {

void draw(const picture::Blocks& blocks, Stage& stage);
void draw(const picture::SkyMap& sky, Stage& stage);
void draw(const picture::GalaxyGlow& galaxy, Stage& stage);
void draw(const picture::Sprites& sprites, Stage& stage);
void draw(const picture::Lines& lines, Stage& stage);
void draw(const picture::Glow& glow, Stage& stage);
void draw(const picture::Sliver& sliver, Stage& stage);
void draw(const picture::Phase& phase, Stage& stage);
void draw(const picture::Sky& sky, Stage& stage);
void draw(const picture::Globe& globe, Stage& stage);
void draw(const picture::Rings& rings, Stage& stage);
void draw(const picture::StarDisc& star, Stage& stage);
void draw(const picture::MappedGlobe& globe, Stage& stage);

}  // namespace orrery::gl
