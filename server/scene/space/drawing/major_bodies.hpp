#pragma once

#include <span>
#include <vector>

#include "server/assets/library.hpp"

namespace orrery::scene::space {

/// The major bodies: the largest few of each parent's children. Only they have orbits, names and shadows
/// unasked, since a thousand of those would be slow and unreadable.
class MajorBodies {
 public:
  explicit MajorBodies(const assets::Library& library);

  bool is_major(int body) const { return major_[body]; }
  std::span<const int> major_children(int body) const { return children_[body]; }

 private:
  std::vector<bool> major_;
  std::vector<std::vector<int>> children_;
};

}  // namespace orrery::scene::space
