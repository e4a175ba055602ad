#pragma once

#include <memory>

#include "server/scene/common/scene.hpp"

namespace orrery::assets {
struct Library;
}

namespace orrery::scene::globe {

/// One turning planet on a field of stars, painted from a Mollweide map.
std::unique_ptr<const Scene> make_scene(std::shared_ptr<const assets::Library> library);

}  // namespace orrery::scene::globe
