#pragma once

#include <memory>

#include "server/scene/common/scene.hpp"

namespace orrery::city {
class Store;
}
namespace orrery::picture {
class Font;
}

/// The code city's scene. It is not called `city`, so that the documents' namespace keeps that name in here.
namespace orrery::scene::town {

std::unique_ptr<const Scene> make_scene(std::shared_ptr<const city::Store> store,
                                        std::shared_ptr<const picture::Font> font);

}  // namespace orrery::scene::town
