#include "server/sky/crowd.hpp"

#include <algorithm>

namespace orrery::sky {

std::vector<int> major_children(const assets::Library& library, int body) {
  std::vector<int> children = library.bodies[body].children;
  if (std::ssize(children) <= uncrowded_children) return children;
  const auto rank = [&](int child) { return std::pair(-library.bodies[child].radii_m.x, child); };
  std::ranges::nth_element(children, children.begin() + uncrowded_children, {}, rank);
  const auto first_left_out = rank(children[uncrowded_children]);
  children = library.bodies[body].children;
  std::erase_if(children, [&](int child) { return rank(child) >= first_left_out; });
  return children;
}

}  // namespace orrery::sky
