#pragma once

#include <memory>

#include "server/scene/common/scene.hpp"

namespace orrery::city {
class Store;
}
namespace orrery::picture {
class Font;
}

/// The scene of the documents in server/city.
namespace orrery::scene::code_city {

std::unique_ptr<const Scene> make_scene(std::shared_ptr<const city::Store> store,
                                        std::shared_ptr<const picture::Font> font);

}  // namespace orrery::scene::code_city
