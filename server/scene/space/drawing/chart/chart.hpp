#pragma once

#include "server/scene/space/drawing/canvas.hpp"
#include "server/scene/space/drawing/exposure.hpp"

/// A chart is painted as any view is, but for its stars and bodies, and is then put into black and white.
namespace orrery::scene::space {

/// Outlines and symbols, with their names.
void chart_solids(Canvas& canvas, const Exposure& exposure);

/// Turns light into ink, and leaves out what is only a glow. For when all is drawn, and no label placed.
void ink_chart(Canvas& canvas, const Exposure& exposure);

/// The place and time, the scale of magnitudes, and what the symbols mean.
void add_chart_key(Canvas& canvas, const Exposure& exposure);

}  // namespace orrery::scene::space
