#include <algorithm>
#include <cmath>
#include <tuple>
#include <unordered_set>

#include "server/assets/loaders.hpp"
#include "server/assets/slug.hpp"
#include "server/assets/table.hpp"

namespace orrery::assets {
namespace {

Place read_place(const Row& row) {
  enum Column : unsigned char {
    name,
    latitude,
    longitude,
    slug,
    kind,
    region,
    time_zone,
    population,
    diameter
  };
  const auto amount = [&](Column column, double fallback) {
    const double value = row.cells[column].empty() ? fallback : row.number(column);
    if (value < 0 || value > 1e12) row.refuse(column, "must be from 0 to 1e12");
    return value;
  };
  constexpr double towns_rank_m = 20e3;
  Place place{.name = row.text(name),
              .slug = slug_of(row.cells[row.cells[slug].empty() ? name : slug]),
              .kind = row.cells[kind].empty() ? "place" : row.text(kind),
              .region = row.text(region),
              .time_zone = row.text(time_zone),
              .latitude_deg = row.number(latitude),
              .longitude_deg = std::remainder(row.number(longitude), 360),
              .population = amount(population, 0),
              .diameter_m = amount(diameter, towns_rank_m)};
  if (place.name.empty() || place.name.size() > 120) row.refuse(name, "must be from 1 to 120 bytes long");
  if (place.slug.empty()) row.refuse(slug, "needs a letter or a digit, to go into links");
  if (std::abs(place.latitude_deg) > 90) row.refuse(latitude, "must be from -90 to 90");
  if (std::abs(row.number(longitude)) > 360) row.refuse(longitude, "must be from -360 to 360");
  return place;
}

}  // namespace

std::string Place::full_name() const {
  if (namesakes == Namesakes::none || region.empty()) return name;
  const std::size_t comma = namesakes == Namesakes::abroad ? region.rfind(", ") : std::string::npos;
  return name + ", " + (comma == std::string::npos ? region : region.substr(comma + 2));
}

std::vector<Place> load_places(const std::filesystem::path& file) {
  constexpr std::string_view header =
      "name\tlatitude_deg\tlongitude_deg\tslug\tkind\tregion\ttime_zone\tpopulation\tdiameter_m";
  std::vector<Place> places;
  std::unordered_set<std::string> slugs;
  const auto add = [&](const Row& row) {
    places.push_back(read_place(row));
    if (!slugs.insert(places.back().slug).second) {
      row.refuse(3, "an earlier line has " + places.back().slug + " too: give this place a slug of its own");
    }
  };
  read_table(file, header, add, 6);
  std::ranges::sort(places, [](const Place& a, const Place& b) {
    return std::tie(b.diameter_m, a.slug) < std::tie(a.diameter_m, b.slug);
  });
  return places;
}

}  // namespace orrery::assets
