#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include <glm/geometric.hpp>

#include "server/assets/elements.hpp"
#include "server/assets/files.hpp"
#include "server/assets/loaders.hpp"
#include "server/assets/motion.hpp"
#include "server/assets/table.hpp"
#include "server/astro/units.hpp"

namespace orrery::assets {
namespace {

/// As data/tools/baking/sky.py writes it.
struct StarRecord {
  glm::vec3 position_pc;
  glm::vec3 velocity_km_s;
  std::uint32_t hip;  ///< The top bit marks a guessed distance.
  std::int16_t millimagnitude;
  std::int16_t b_minus_v_milli;
  float temperature_k;
};
static_assert(sizeof(StarRecord) == 36 && std::endian::native == std::endian::little);

constexpr std::uint32_t last_hip = 120416;
constexpr double sun_temperature_k = 5772;

void load_stars(const std::filesystem::path& file, Library& library) {
  constexpr std::string_view magic = "ORRSTAR2";
  constexpr std::uint32_t guessed = 1U << 31U;
  const std::string bytes = read_file(file, 64);
  if (!bytes.starts_with(magic) || (bytes.size() - magic.size()) % sizeof(StarRecord) != 0) {
    refuse(file, "", "is not a whole star catalogue");
  }
  library.stars.reserve(bytes.size() / sizeof(StarRecord));
  library.star_by_hip.assign(last_hip + 1, -1);
  for (std::size_t at = magic.size(); at < bytes.size(); at += sizeof(StarRecord)) {
    StarRecord record{};
    std::memcpy(&record, &bytes[at], sizeof record);
    const std::uint32_t hip = record.hip & ~guessed;
    if (hip > last_hip) refuse(file, "", "holds a number that is not in the Hipparcos catalogue");
    library.star_by_hip[hip] = static_cast<int>(library.stars.size());
    library.stars.push_back({.position_m = glm::dvec3(record.position_pc) * astro::parsec_m,
                             .velocity_m_s = glm::dvec3(record.velocity_km_s) * 1e3,
                             .magnitude = record.millimagnitude / 1000.0F,
                             .b_minus_v = record.b_minus_v_milli / 1000.0F,
                             .temperature_k = record.temperature_k,
                             .hip = hip,
                             .distance_measured = (record.hip & guessed) == 0});
  }
}

}  // namespace

int star_in(const Row& row, std::size_t column, std::string_view hip, const Library& library) {
  const double number = std::clamp(row.number(column, hip), 0.0, last_hip + 1.0);
  const auto star = library.find_star(static_cast<std::uint32_t>(number));
  if (!star) row.refuse(column, "names a star that is not in the catalogue");
  return *star;
}

std::vector<std::pair<int, int>> star_pairs_in(const Row& row, std::size_t column, const Library& library) {
  std::vector<std::pair<int, int>> pairs;
  const auto hips = split(row.cells[column], '|');
  for (std::size_t i = 0; i + 1 < hips.size(); i += 2)
    pairs.emplace_back(star_in(row, column, hips[i], library), star_in(row, column, hips[i + 1], library));
  if (pairs.empty()) row.refuse(column, "needs at least one pair");
  return pairs;
}

void load_stars_and_figures(const std::filesystem::path& folder, Library& library) {
  load_stars(folder / "stars.bin", library);

  read_table(folder / "star-names.tsv", "hip\tdesignations\tnames", [&](const Row& row) {
    StarNames& names = library.star_names[star_in(row, 0, row.cells[0], library)];
    for (const auto name : split(row.cells[1], '|')) names.designations.emplace_back(name);
    for (const auto name : split(row.cells[2], '|')) names.proper.emplace_back(name);
    if (!names.designations.empty()) names.bayer = names.designations.front();
  });

  const auto add_figure = [&](const Row& row) {
    Constellation figure{row.text(1), row.text(0), row.text(2), row.text(3)};
    for (const auto name : split(row.cells[4], '|')) {
      (figure.english.empty() ? figure.english : figure.other_names.emplace_back()) = name;
    }
    figure.lines = star_pairs_in(row, 5, library);
    library.constellations.push_back(std::move(figure));
  };
  read_table(folder / "constellations.tsv", "slug\tname\tabbreviation\tgenitive\tenglish\thip_pairs",
             add_figure);
}

void load_asteroids(const std::filesystem::path& folder, Library& library) {
  const auto add_asteroid = [&](const Row& row) {
    auto orbit = ellipse_from({row.number(2), row.number(3) * astro::au_m, row.number(4), row.number(5),
                               row.number(6), row.number(7), row.number(8)});
    orbit.mean_motion_rad_day = mean_motion_rad_day(orbit.semi_major_axis_m, library.bodies[0].gm_m3_s2);
    library.asteroids.push_back(
        {std::move(orbit), static_cast<float>(row.number(1)), row.cells[0] == "trojan"});
  };
  read_table(folder / "asteroids.tsv", "group\tH\tepoch_jd\ta_au\te\ti_deg\tnode_deg\tperi_deg\tM_deg",
             add_asteroid);
}

double radius_m(const Star& star) {
  // A black body's V light goes as its area times Planck's law at 550 nm; the Sun sets the scale.
  constexpr double sun_absolute_magnitude = 4.83;
  constexpr double hc_over_k_lambda = 26160;
  // A hot star's true colour is known, so any redness is dust, which dims it 3.1 times as much.
  const double true_colour = -0.33 + 0.3 * std::pow(1e4 / star.temperature_k, 1.3);
  const double dust = star.temperature_k > 1e4 ? 3.1 * std::clamp(star.b_minus_v - true_colour, 0.0, 1.5) : 0;
  const double absolute =
      star.magnitude - dust - 5 * std::log10(glm::length(star.position_m) / astro::parsec_m / 10);
  // A red dwarf's colour hardly follows its temperature, but its brightness follows its size.
  if (absolute > 8.5 && star.b_minus_v > 1.3) {
    return astro::sun_radius_m * std::max(0.6 * std::pow(10, (8.8 - absolute) / 10), 0.1);
  }
  const double dimmer_surface =
      std::expm1(hc_over_k_lambda / star.temperature_k) / std::expm1(hc_over_k_lambda / sun_temperature_k);
  return astro::sun_radius_m *
         std::sqrt(std::pow(10, 0.4 * (sun_absolute_magnitude - absolute)) * dimmer_surface);
}

}  // namespace orrery::assets
