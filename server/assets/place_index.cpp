#include "server/assets/place_index.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <glm/geometric.hpp>

#include "server/astro/units.hpp"

namespace orrery::assets {
namespace {

glm::vec3 unit_vector_at(double latitude_deg, double longitude_deg) {
  const auto latitude = static_cast<float>(latitude_deg * astro::degree);
  const auto longitude = static_cast<float>(longitude_deg * astro::degree);
  return {std::cos(latitude) * std::cos(longitude), std::cos(latitude) * std::sin(longitude),
          std::sin(latitude)};
}

/// In the Earth's radii. The density is that of a crowded city, so that one claims no more than it covers.
float spread_of(const Place& town) {
  constexpr double people_per_km2 = 15'000;
  constexpr double earth_radius_km = 6371;
  return static_cast<float>(std::sqrt(town.population / people_per_km2 / std::numbers::pi) / earth_radius_km);
}

}  // namespace

struct PlaceIndex::Nearest {
  glm::vec3 direction;
  float chord = 0;
  std::optional<int> place;
};

PlaceIndex::PlaceIndex(std::span<const Place> places) {
  by_slug_.reserve(places.size());
  tree_.reserve(places.size());
  for (int i = 0; i < std::ssize(places); ++i) {
    by_slug_.push_back({std::hash<std::string_view>()(places[i].slug), i});
    tree_.push_back({unit_vector_at(places[i].latitude_deg, places[i].longitude_deg), i});
    if (places[i].population >= 500'000) large_cities_.push_back(tree_.back());
  }
  std::ranges::sort(by_slug_, {}, &Hashed::hash);
  arrange(tree_, 0);
}

void PlaceIndex::arrange(std::span<Node> nodes, int axis) {
  if (nodes.size() < 2) return;
  const std::size_t middle = nodes.size() / 2;
  std::ranges::nth_element(nodes, nodes.begin() + static_cast<std::ptrdiff_t>(middle), {},
                           [axis](const Node& node) { return node.direction[axis]; });
  arrange(nodes.first(middle), (axis + 1) % 3);
  arrange(nodes.subspan(middle + 1), (axis + 1) % 3);
}

void PlaceIndex::descend(std::span<const Node> nodes, int axis, Nearest& nearest) {
  if (nodes.empty()) return;
  const std::size_t middle = nodes.size() / 2;
  const Node& node = nodes[middle];
  if (const float chord = glm::distance(node.direction, nearest.direction); chord < nearest.chord) {
    nearest.chord = chord;
    nearest.place = node.place;
  }
  const float beyond = nearest.direction[axis] - node.direction[axis];
  const auto lower = nodes.first(middle);
  const auto upper = nodes.subspan(middle + 1);
  descend(beyond < 0 ? lower : upper, (axis + 1) % 3, nearest);
  if (std::abs(beyond) < nearest.chord) descend(beyond < 0 ? upper : lower, (axis + 1) % 3, nearest);
}

std::optional<int> PlaceIndex::with_slug(std::span<const Place> places, std::string_view slug) const {
  const std::size_t hash = std::hash<std::string_view>()(slug);
  for (const Hashed& entry : std::ranges::equal_range(by_slug_, hash, {}, &Hashed::hash)) {
    if (places[entry.place].slug == slug) return entry.place;
  }
  return std::nullopt;
}

std::optional<int> PlaceIndex::nearest(std::span<const Place> places, double latitude_deg,
                                       double longitude_deg, double reach_deg) const {
  Nearest nearest{unit_vector_at(latitude_deg, longitude_deg),
                  static_cast<float>(2 * std::sin(std::min(reach_deg, 180.0) * astro::degree / 2))};
  descend(tree_, 0, nearest);
  if (!nearest.place || nearest.chord <= spread_of(places[*nearest.place])) return nearest.place;
  float least_share = 1;
  for (const Node& city : large_cities_) {
    const float share = glm::distance(city.direction, nearest.direction) / spread_of(places[city.place]);
    if (share >= least_share) continue;
    least_share = share;
    nearest.place = city.place;
  }
  return nearest.place;
}

}  // namespace orrery::assets
