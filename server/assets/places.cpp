#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

#include <fmt/format.h>

#include "protocol/degrees.hpp"
#include "server/assets/fields.hpp"
#include "server/assets/files.hpp"
#include "server/assets/loaders.hpp"
#include "server/assets/regions.hpp"
#include "server/assets/slug.hpp"
#include "server/assets/table.hpp"

namespace orrery::assets {
namespace {

constexpr std::string_view places_header =
    "name|place|place name|city|town|location|site\t"
    "latitude_deg|latitude|lat|lat deg|latitude degrees|latitude °|latitude °N|lat °\t"
    "longitude_deg|longitude|lon|lng|long|lon deg|longitude degrees|longitude °|longitude °E|lon °\t"
    "slug\tkind\tregion|country\ttime_zone\tpopulation\tdiameter_m\tgeonames_region";

class PlaceReader {
 public:
  enum Column : unsigned char {
    name,
    latitude,
    longitude,
    slug,
    kind,
    region,
    time_zone,
    population,
    diameter,
    geonames_region
  };

  PlaceReader(const Row& row, const Regions* regions) : row_(row), regions_(regions) {}

  Place read() const {
    constexpr double towns_rank_m = 20e3;
    const auto latitude_deg = protocol::as_latitude(row_.cells[latitude]);
    const auto longitude_deg = protocol::as_longitude(row_.cells[longitude]);
    if (!latitude_deg) refuse_value(latitude, "must be from -90 to 90, such as 49.33 or 49°20'N");
    if (!longitude_deg) refuse_value(longitude, "must be from -360 to 360, such as -4.87 or 4°52'W");
    Place place{.name = row_.text(name),
                .slug = slug_of(row_.cells[row_.cells[slug].empty() ? name : slug]),
                .kind = row_.cells[kind].empty() ? "place" : row_.text(kind),
                .region = row_.text(region),
                .time_zone = zone(),
                .latitude_deg = *latitude_deg,
                .longitude_deg = std::remainder(*longitude_deg, 360),
                .population = amount(population, 0),
                .diameter_m = amount(diameter, towns_rank_m)};
    if (place.name.empty() || place.name.size() > 120) row_.refuse(name, "must be from 1 to 120 bytes long");
    if (place.slug.empty()) row_.refuse(slug, "needs a letter or a digit, to go into links");
    if (regions_ != nullptr && !row_.cells[geonames_region].empty()) add_region(place);
    return place;
  }

 private:
  [[noreturn]] void refuse_value(Column column, std::string_view reason) const {
    const std::string value = row_.text(column);
    if (value.empty()) row_.refuse(column, fmt::format("is empty, but {}", reason));
    row_.refuse(column,
                value.size() > 60 ? std::string(reason) : fmt::format("is {}, but {}", value, reason));
  }

  /// What spreadsheets and statistics programs write for no value.
  bool is_blank(Column column) const {
    constexpr auto blanks =
        std::to_array<std::string_view>({"", "-", "–", "—", "na", "n/a", "#n/a", "nan", "null"});
    return row_.cells[column].size() < 5 &&
           std::ranges::count(blanks, lower_case(std::string(row_.cells[column]))) > 0;
  }

  std::string zone() const {
    if (is_blank(time_zone)) return "";
    if (regions_ == nullptr) return row_.text(time_zone);
    const auto known = regions_->time_zone(row_.cells[time_zone]);
    if (!known) refuse_value(time_zone, "must name one IANA time zone, such as Europe/Paris");
    return *known;
  }

  /// The coordinates show it, or else the separator does.
  char decimal_mark() const {
    for (const char mark : {'.', ','}) {
      for (const Column column : {latitude, longitude}) {
        if (row_.cells[column].find(mark) != std::string_view::npos) return mark;
      }
    }
    return row_.separator == ';' ? ',' : '.';
  }

  /// True if the last mark in a number parts its thousands, and false if it starts its decimals.
  bool groups_thousands(Column column, std::string_view digits, std::size_t last) const {
    const std::size_t first = digits.find_first_of(".,");
    if (first != last) return digits[first] == digits[last] && digits.size() == last + 4;
    if (last == 0 || last > 3 || digits[0] == '0' || digits.size() != last + 4 ||
        digits.find_first_of("eE") != std::string_view::npos)
      return false;
    if (digits[last] != decimal_mark()) return true;
    if (column != population) return false;
    // People come whole, so only 12.000 has two readings.
    if (digits.ends_with("000"))
      refuse_value(column, "that may or may not mean thousands: write it with no mark");
    return true;
  }

  double amount(Column column, double fallback) const {
    std::string_view cell = row_.cells[column];
    if (!cell.empty() && std::ranges::all_of(cell, [](char c) { return c >= '0' && c <= '9'; }))
      return in_range(column, cell);
    if (is_blank(column)) return fallback;
    std::string digits(cell.substr(cell.starts_with('+') ? 1 : 0));
    for (const std::string_view gap : {" ", "\u00a0", "\u202f", "\u2009", "'", "’"}) {
      for (auto at = digits.find(gap); at != std::string::npos; at = digits.find(gap, at))
        digits.erase(at, gap.size());
    }
    if (const std::size_t last = digits.find_last_of(".,"); last != std::string::npos) {
      const char mark = digits[last];
      std::erase(digits, groups_thousands(column, digits, last) ? mark : mark == '.' ? ',' : '.');
      std::ranges::replace(digits, ',', '.');
    }
    return in_range(column, digits);
  }

  double in_range(Column column, std::string_view digits) const {
    const double value = row_.number(column, digits);
    if (value < 0 || value > 1e12) refuse_value(column, "must be from 0 to 1e12");
    return value;
  }

  void add_region(Place& place) const {
    const Regions::Region* known = regions_->find(row_.cells[geonames_region]);
    if (known == nullptr) refuse_value(geonames_region, "must be a code in regions/geonames.tsv");
    place.within = place.region.empty() ? known->within : known->within + ", " + known->name;
    if (place.region.empty()) place.region = known->name;
    if (place.time_zone.empty()) place.time_zone = known->time_zone;
  }

  const Row& row_;
  const Regions* regions_;
};

std::string_view country_of(const Place& place) {
  return trim(std::string_view(place.region).substr(place.region.rfind(',') + 1));
}

using Hashes = std::vector<std::pair<std::size_t, int>>;

/// Calls `visit` with each run of two or more places that have the same hash, earliest first.
template <typename Visit>
void for_each_run(Hashes hashes, const Visit& visit) {
  std::ranges::sort(hashes);
  for (auto first = hashes.begin(); first != hashes.end();) {
    const auto last =
        std::find_if(first, hashes.end(), [&](const auto& row) { return row.first != first->first; });
    if (last - first > 1) visit(std::span(first, last));
    first = last;
  }
}

void mark_namesakes(std::vector<Place>& places, Hashes names) {
  for_each_run(std::move(names), [&](const auto& run) {
    Hashes countries;
    for (const auto& [name, index] : run) {
      places[index].namesakes = Place::Namesakes::abroad;
      countries.emplace_back(std::hash<std::string_view>()(country_of(places[index])), index);
    }
    for_each_run(std::move(countries), [&](const auto& at_home) {
      for (const auto& [country, index] : at_home) places[index].namesakes = Place::Namesakes::at_home;
    });
  });
}

}  // namespace

std::string Place::full_name() const {
  if (namesakes == Namesakes::none || region.empty()) return name;
  return fmt::format("{}, {}", name, namesakes == Namesakes::abroad ? country_of(*this) : region);
}

std::vector<Place> load_places(const std::filesystem::path& file, const Regions* regions) {
  constexpr std::hash<std::string> hash;
  std::vector<Place> places;
  std::vector<int> lines;
  Hashes slugs;
  Hashes names;
  const auto add = [&](const Row& row) {
    if (places.empty()) places.reserve(row.likely_rows);
    const auto index = static_cast<int>(places.size());
    const Place& place = places.emplace_back(PlaceReader(row, regions).read());
    lines.push_back(row.line);
    slugs.emplace_back(hash(place.slug), index);
    names.emplace_back(row.cells[PlaceReader::slug].empty() ? slugs.back().first : hash(slug_of(place.name)),
                       index);
  };
  read_table(file, places_header, add, 7);
  for_each_run(std::move(slugs), [&](const auto& run) {
    const std::string& slug = places[run[0].second].slug;
    if (slug != places[run[1].second].slug) return;
    refuse(file, fmt::format("line {}, slug", lines[run[1].second]),
           fmt::format("line {} has {} too: give this place a slug of its own", lines[run[0].second], slug));
  });
  mark_namesakes(places, std::move(names));
  const auto larger = [](const Place& a, const Place& b) {
    return std::tie(b.diameter_m, a.slug) < std::tie(a.diameter_m, b.slug);
  };
  if (!std::ranges::is_sorted(places, larger)) std::ranges::sort(places, larger);
  return places;
}

}  // namespace orrery::assets
