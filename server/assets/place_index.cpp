#include "server/assets/place_index.hpp"

#include <algorithm>
#include <cmath>

#include <glm/geometric.hpp>

#include "server/astro/units.hpp"

namespace orrery::assets {
namespace {

glm::vec3 direction_of_spot(double latitude_deg, double longitude_deg) {
  const auto latitude = static_cast<float>(latitude_deg * astro::degree);
  const auto longitude = static_cast<float>(longitude_deg * astro::degree);
  return {std::cos(latitude) * std::cos(longitude), std::cos(latitude) * std::sin(longitude),
          std::sin(latitude)};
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
    tree_.push_back({direction_of_spot(places[i].latitude_deg, places[i].longitude_deg), i});
  }
  std::ranges::sort(by_slug_, {}, &Hashed::hash);
  arrange(tree_, 0);
}

void PlaceIndex::arrange(std::span<Spot> spots, int axis) {
  if (spots.size() < 2) return;
  const std::size_t middle = spots.size() / 2;
  std::ranges::nth_element(spots, spots.begin() + static_cast<std::ptrdiff_t>(middle), {},
                           [axis](const Spot& spot) { return spot.direction[axis]; });
  arrange(spots.first(middle), (axis + 1) % 3);
  arrange(spots.subspan(middle + 1), (axis + 1) % 3);
}

void PlaceIndex::descend(std::span<const Spot> spots, int axis, Nearest& nearest) {
  if (spots.empty()) return;
  const std::size_t middle = spots.size() / 2;
  const Spot& spot = spots[middle];
  if (const float chord = glm::distance(spot.direction, nearest.direction); chord < nearest.chord) {
    nearest.chord = chord;
    nearest.place = spot.place;
  }
  const float beyond = nearest.direction[axis] - spot.direction[axis];
  const auto lower = spots.first(middle);
  const auto upper = spots.subspan(middle + 1);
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

std::optional<int> PlaceIndex::nearest(double latitude_deg, double longitude_deg, double reach_deg) const {
  Nearest nearest{direction_of_spot(latitude_deg, longitude_deg),
                  static_cast<float>(2 * std::sin(std::min(reach_deg, 180.0) * astro::degree / 2))};
  descend(tree_, 0, nearest);
  return nearest.place;
}

}  // namespace orrery::assets
