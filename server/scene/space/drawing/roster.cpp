#include "server/scene/space/drawing/roster.hpp"

#include <algorithm>

#include "server/scene/space/model/scale.hpp"

namespace orrery::scene::space {

Roster::Roster(const assets::Library& library) : major_(library.bodies.size()) {
  major_[0] = true;
  children_.reserve(library.bodies.size());
  for (const assets::Body& body : library.bodies) {
    std::vector<int>& largest = children_.emplace_back(body.children);
    std::ranges::sort(largest, {},
                      [&](int child) { return std::pair(-library.bodies[child].radii_m.x, child); });
    largest.resize(std::min(largest.size(), uncrowded_children));
    for (const int child : largest) major_[child] = true;
  }
}

}  // namespace orrery::scene::space
