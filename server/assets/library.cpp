#include "server/assets/library.hpp"

#include <algorithm>
#include <future>

#include "protocol/text.hpp"
#include "server/assets/files.hpp"
#include "server/assets/landscapes/landscapes.hpp"
#include "server/assets/loaders.hpp"
#include "server/assets/place_index.hpp"
#include "server/assets/satellites/store.hpp"
#include "server/assets/shapes/shapes.hpp"
#include "server/assets/small_bodies/dropped.hpp"
#include "server/assets/table.hpp"
#include "server/assets/terrain.hpp"

namespace orrery::assets {
namespace {

template <typename Item>
std::optional<int> index_of_slug(const std::vector<Item>& items, std::string_view slug) {
  const auto found = std::ranges::find(items, slug, &Item::slug);
  if (found == items.end()) return std::nullopt;
  return static_cast<int>(found - items.begin());
}

/// The rows "| `files` | what | by | licence | package |" of the credits' table.
std::vector<Credit> load_credits(const std::filesystem::path& file) {
  std::vector<Credit> credits;
  const std::string text = read_file(file, 1);
  for (const auto line : split(text, '\n')) {
    const auto cells = split(line, '|');
    if (!line.starts_with("| `") || cells.size() < 6) continue;
    credits.push_back(
        {std::string(trim(cells[2])), std::string(trim(cells[3])), std::string(trim(cells[4]))});
  }
  return credits;
}

}  // namespace

std::optional<int> Library::find_body(std::string_view slug) const { return index_of_slug(bodies, slug); }

std::optional<int> Library::find_star(std::uint32_t hip) const {
  if (hip >= star_by_hip.size() || star_by_hip[hip] < 0) return std::nullopt;
  return star_by_hip[hip];
}

std::optional<int> Library::find_constellation(std::string_view slug) const {
  return index_of_slug(constellations, slug);
}

std::optional<int> Library::find_place(int body, std::string_view slug) const {
  const Body& ground = bodies[body];
  return ground.place_index ? ground.place_index->with_slug(ground.places, slug) : std::nullopt;
}

const Constellation* Library::constellation_of(int star) const {
  const auto names = star_names.find(star);
  if (names == star_names.end()) return nullptr;
  const auto parts = protocol::split(names->second.bayer, ' ');
  if (parts.size() < 2) return nullptr;
  const auto found = std::ranges::find(constellations, parts[1], &Constellation::abbreviation);
  return found == constellations.end() ? nullptr : &*found;
}

std::optional<int> Library::nearest_place(int body, double latitude_deg, double longitude_deg,
                                          double reach_deg) const {
  const auto& index = bodies[body].place_index;
  return index ? index->nearest(bodies[body].places, latitude_deg, longitude_deg, reach_deg) : std::nullopt;
}

std::shared_ptr<const Library> load_library(const std::filesystem::path& data,
                                            const std::optional<std::filesystem::path>& extra) {
  auto library = std::make_shared<Library>();
  library->folder = data;
  library->users_folder = extra;
  std::future<void> stars =
      std::async(std::launch::async, [&] { load_stars_and_figures(data / "sky", *library); });
  library->bodies = load_bodies(data, extra);
  load_asteroids(data / "sky", *library);
  if (extra)
    library->dropped = std::make_shared<const std::vector<SmallBody>>(load_dropped(*extra, library->bodies));
  library->satellites = std::make_shared<SatelliteStore>(data / "sky");
  stars.get();
  library->milky_way = data / "sky/milky-way.jpg";
  check_picture(library->milky_way, true, Decoding::header);
  library->font = data / "fonts/Inter-Regular.otf";
  library->credits = load_credits(data / "CREDITS.md");
  for (const Body& body : library->bodies) {
    if (const std::string by = body.terrain ? body.terrain->own_credit() : ""; !by.empty())
      library->credits.push_back({body.name + ": this server's own tiles", by, "On their makers' terms"});
  }
  read_table(data / "aliases.tsv", "id\tnames", [&](const Row& row) {
    for (const auto name : split(row.cells[1], '|'))
      library->aliases.push_back({row.text(0), std::string(name)});
  });
  read_table(data / "regions/names.tsv", "name\tothers", [&](const Row& row) {
    const auto others = split(row.cells[1], '|');
    library->region_names[row.text(0)].assign(others.begin(), others.end());
  });
  if (extra) {
    library->derived<Shapes>().check_users();
    library->derived<Landscapes>().check_users();
  }
  return library;
}

}  // namespace orrery::assets
