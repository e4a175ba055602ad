#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "server/assets/body.hpp"

namespace orrery::assets {

/// Finds a body's places by slug or by position, as indices in the list that it was made from.
class PlaceIndex {
 public:
  explicit PlaceIndex(std::span<const Place> places);

  std::optional<int> with_slug(std::span<const Place> places, std::string_view slug) const;
  /// A city that spreads over the point wins over a suburb whose middle is nearer.
  std::optional<int> nearest(std::span<const Place> places, double latitude_deg, double longitude_deg,
                             double reach_deg) const;

 private:
  struct Hashed {
    std::size_t hash = 0;
    int place = 0;
  };
  struct Node {
    glm::vec3 direction;
    int place = 0;
  };
  struct Nearest;

  static void arrange(std::span<Node> nodes, int axis);
  static void descend(std::span<const Node> nodes, int axis, Nearest& nearest);

  std::vector<Hashed> by_slug_;  ///< In order of hash.
  std::vector<Node> tree_;       ///< A k-d tree: the middle of each span parts the rest along one axis.
  std::vector<Node> large_cities_;
};

}  // namespace orrery::assets
