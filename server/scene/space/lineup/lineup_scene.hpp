#pragma once

#include <memory>

#include "server/assets/library.hpp"
#include "server/scene/common/scene.hpp"

namespace orrery::scene::space {

class Painter;

/// Bodies and stars side by side, to one scale. It draws them with the space scene's painter, and so with
/// the same maps.
std::unique_ptr<const Scene> make_lineup_scene(std::shared_ptr<const assets::Library> library,
                                               std::shared_ptr<const Painter> painter);

}  // namespace orrery::scene::space
