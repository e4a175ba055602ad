#pragma once

#include "render/picture/mapped_globe.hpp"
#include "server/scene/globe/state.hpp"

namespace orrery::scene::globe {

/// Where the globe or its map lies in a picture. The smallest pictures are filled to their edges.
picture::GlobeShape lay_out(const Pose& pose, double flatness, const picture::Viewport& viewport);

/// `pose` and `flatness` are those shown, which trail the state's while it eases to a new one.
picture::Camera sky_camera(const State& state, const Pose& pose, const picture::GlobeShape& shape,
                           const picture::Viewport& viewport);

picture::Picture paint(const State& state, const Pose& pose, double flatness,
                       const picture::Viewport& viewport, picture::Detail detail);

}  // namespace orrery::scene::globe
