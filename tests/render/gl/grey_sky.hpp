#pragma once

#include <atomic>
#include <stdexcept>

#include "render/gl/renderer.hpp"
#include "render/picture/picture.hpp"

namespace orrery::gl {

/// A sky of one grey, from a map that is a megabyte at 512 texels a side.
struct GreySky {
  explicit GreySky(std::uint8_t grey, int side = 512) {
    const auto load = [this, grey, side] {
      ++loads;
      if (grey == 0) throw std::runtime_error("no such file");
      return picture::Image{side, side, 4, std::vector<std::uint8_t>(std::size_t{4} * side * side, grey)};
    };
    picture.camera = picture::Camera::with_field(glm::dmat3(1), 1, picture.viewport);
    picture.drawings.emplace_back(
        picture::SkyMap{.map = std::make_shared<const picture::TextureSource>(picture::TextureSource{load})});
  }

  int drawn_by(Renderer& renderer) const {
    picture::Image image;
    renderer.draw(picture, image);
    return image.bytes.at(0);
  }

  picture::Picture picture{.viewport = {4, 4, 4, 4}};
  std::atomic<int> loads = 0;
};

}  // namespace orrery::gl
