#pragma once

#include <map>

#include "server/assets/small_bodies/catalogue.hpp"
#include "server/scene/space/drawing/exposure.hpp"

namespace orrery::scene::space {

/// Draws small bodies as globes: with their maps, or with made-up craters. Get it with Library::derived().
class Rocks {
 public:
  explicit Rocks(const assets::Library& library);

  void draw(Canvas& canvas, const Exposure& exposure, int index, const Solid& solid, float opacity) const;

 private:
  const assets::SmallBodies& bodies_;
  std::map<int, picture::Texture> maps_;
  picture::Surface cratered_;
};

}  // namespace orrery::scene::space
