#pragma once

#include <memory>

#include "server/scene/common/scene.hpp"

namespace orrery::assets {
struct Library;
}

namespace orrery::scene::space {

class Painter;

/// The solar system, the stars and the galaxy.
std::unique_ptr<const Scene> make_scene(std::shared_ptr<const assets::Library> library,
                                        std::shared_ptr<const Painter> painter = nullptr);

}  // namespace orrery::scene::space
