#include "server/scene/space/drawing/major_bodies.hpp"

#include "server/sky/crowd.hpp"

namespace orrery::scene::space {

MajorBodies::MajorBodies(const assets::Library& library) : major_(library.bodies.size()) {
  major_[0] = true;
  children_.reserve(library.bodies.size());
  for (int body = 0; body < std::ssize(library.bodies); ++body) {
    for (const int child : children_.emplace_back(sky::major_children(library, body))) major_[child] = true;
  }
}

}  // namespace orrery::scene::space
