#pragma once

#include <array>

#include "render/picture/picture.hpp"
#include "server/scene/space/links/paired_links.hpp"

/// How two views share a frame.
namespace orrery::scene::space {

struct PaneBox {
  glm::dvec2 corner{0};  ///< In the frame's CSS pixels.
  glm::ivec2 corner_px{0};
  picture::Viewport viewport;

  bool holds(const glm::dvec2& point) const {
    return point.x >= corner.x && point.y >= corner.y && point.x < corner.x + viewport.width &&
           point.y < corner.y + viewport.height;
  }
};

/// Views beside each other split the frame's longer side. An inset lies over the first, which has it all.
std::array<PaneBox, 2> pane_boxes(Pairing pairing, const picture::Viewport& frame);

/// One picture of both, with their labels and objects where the frame shows them.
picture::Picture joined_picture(Pairing pairing, const picture::Viewport& frame, picture::Picture first,
                                picture::Picture second);
/// The labels and objects that such a picture has of one view, in that view's own pixels.
picture::Picture part_of_picture(Pairing pairing, const picture::Picture& joined, std::size_t view);

}  // namespace orrery::scene::space
