#pragma once

#include <optional>

#include "render/picture/picture.hpp"
#include "server/scene/space/model/sight.hpp"

namespace orrery::scene::space {

/// What a finger at a point of the sight's picture means: a name that it is on, else a small thing within
/// reach, else the disc under it, else an unnamed star that the eye could see.
std::optional<Target> pick(const assets::Library& library, const Sight& sight,
                           const picture::Picture& picture, const glm::dvec2& at);

}  // namespace orrery::scene::space
