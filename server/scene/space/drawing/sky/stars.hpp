#pragma once

#include <vector>

#include "server/scene/space/drawing/exposure.hpp"
#include "server/sky/star_index.hpp"

namespace orrery::scene::space {

/// Draws, names and lists the catalogue's stars, as bright as they are from the camera.
class StarField {
 public:
  explicit StarField(const assets::Library& library);

  void draw(Canvas& canvas, const Exposure& exposure) const;

 private:
  enum class Naming : unsigned char { none, designation, proper };
  struct Entry {
    double luminosity;  ///< Over the square of the distance, it is 1 for magnitude 0.
    glm::vec3 colour;
    Naming naming;
  };

  void name(Canvas& canvas, const Exposure& exposure, int index) const;

  const sky::StarIndex& index_;
  std::vector<Entry> entries_;  ///< As the library's stars.
  std::vector<int> proper_;     ///< The stars with a name of their own.
};

}  // namespace orrery::scene::space
