#include "server/assets/small_bodies/catalogue.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

#include <glm/geometric.hpp>

#include "server/assets/dates.hpp"
#include "server/assets/files.hpp"
#include "server/assets/scanning.hpp"
#include "server/assets/shapes/shapes.hpp"
#include "server/assets/table.hpp"
#include "server/astro/angles.hpp"
#include "server/astro/units.hpp"

namespace orrery::assets {
namespace {

SmallBody::Type small_type_in(const Row& row, std::size_t column) {
  constexpr auto types = std::to_array<std::string_view>({"asteroid", "dwarf planet", "comet", "spacecraft"});
  const auto* const found = std::ranges::find(types, row.cells[column]);
  if (found == types.end()) row.refuse(column, "is no type of small body");
  return static_cast<SmallBody::Type>(found - types.begin());
}

astro::Conic conic_in(const Row& row, std::size_t first) {
  return CometaryElements{row.number(first),     row.number(first + 1), row.number(first + 2),
                          row.number(first + 3), row.number(first + 4), row.number(first + 5)}
      .conic();
}

void add_orbit(astro::Course& course, const astro::PerturbedOrbit& orbit) {
  course.orbits.insert(
      std::ranges::upper_bound(course.orbits, orbit.epoch_days(), {}, &astro::PerturbedOrbit::epoch_days),
      orbit);
}

template <typename Value>
void prefer(std::optional<Value>& kept, const std::optional<Value>& better) {
  if (better) kept = better;
}

/// Whether two sets of elements could be of one body, at different epochs.
bool is_same_orbit(const astro::Conic& a, const astro::Conic& b) {
  return std::abs(a.periapsis_m / b.periapsis_m - 1) < 0.04 &&
         std::abs(a.eccentricity - b.eccentricity) < 0.02 &&
         astro::angle_between(a.icrf_from_orbit[2], b.icrf_from_orbit[2]) < astro::degree &&
         astro::angle_between(a.icrf_from_orbit[0], b.icrf_from_orbit[0]) < 2 * astro::degree;
}

}  // namespace

SmallBodies::SmallBodies(const Library& library) {
  load_packaged(library.folder);
  load_notable(library.folder);
  if (library.dropped) {
    for (const SmallBody& dropped : *library.dropped) add_dropped(dropped);
  }
  pair_with_bodies(library);
}

void SmallBodies::load_packaged(const std::filesystem::path& folder) {
  constexpr std::string_view header =
      "name\ttype\tepoch_jd\tq_au\te\ti_deg\tnode_deg\tperi_deg\ttp_jd\tA1\tA2\tmagnitude\tslope\tsize_"
      "km\talbedo\t"
      "turn_hours";
  read_table(folder / "sky/small-bodies.tsv", header, [&](const Row& row) {
    bodies_.reserve(row.likely_rows);
    SmallBody body = small_body_called(row.cells[0]);
    const auto [entry, is_new] = by_code_.emplace(body.designation.code, bodies_.size());
    if (is_new) {
      body.type = small_type_in(row, 1);
      body.magnitude = number_in(row.cells[11]);
      body.slope = number_in(row.cells[12]);
      body.radii_m = radii_from_km(row.cells[13]);
      body.albedo = number_in(row.cells[14]);
      if (const auto hours = number_in(row.cells[15])) body.turn_days = *hours / 24;
      by_slug_.emplace(body.slug, entry->second);
      bodies_.push_back(std::move(body));
    }
    add_orbit(bodies_[entry->second].course,
              {conic_in(row, 3),
               row.number(2) - astro::j2000_jd,
               {number_in(row.cells[9]).value_or(0), number_in(row.cells[10]).value_or(0)}});
  });
}

void SmallBodies::load_notable(const std::filesystem::path& folder) {
  constexpr std::string_view header =
      "code\tslug\tname\ttype\tothers\tmagnitude\tslope\tsize_km\trotation\tmap\tfrom\tuntil\tabout\tbest_"
      "side\tmap_note";
  read_table(folder / "sky/notable.tsv", header, [&](const Row& row) {
    const auto entry = by_code_.find(row.text(0));
    if (entry == by_code_.end()) row.refuse(0, "is not in small-bodies.tsv");
    const int index = entry->second;
    SmallBody& body = bodies_[index];
    body.notable = true;
    body.slug = row.text(1);
    by_slug_[body.slug] = index;
    body.name = row.text(2);
    body.type = small_type_in(row, 3);
    for (const std::string_view name : split(row.cells[4], '|'))
      by_code_.emplace(body.other_names.emplace_back(name), index);
    prefer(body.magnitude, number_in(row.cells[5]));
    prefer(body.slope, number_in(row.cells[6]));
    prefer(body.radii_m, radii_from_km(row.cells[7]));
    if (const auto parts = split(row.cells[8], '|'); parts.size() == 4) {
      const auto radians = [&](std::size_t part) { return row.number(8, parts[part]) * astro::degree; };
      body.rotation = {{radians(0)}, {radians(1)}, {radians(2), radians(3)}};
      body.turn_days = 2 * astro::pi / std::abs(radians(3));
    }
    if (!row.cells[9].empty()) body.map = folder / row.cells[9];
    if (const auto jd = as_julian_date(row.cells[10])) body.from_days = *jd - astro::j2000_jd;
    if (const auto jd = as_julian_date(row.cells[11])) body.until_days = *jd - astro::j2000_jd;
    body.about = row.cells[12];
    if (const auto parts = split(row.cells[13], '|'); parts.size() == 2)
      body.survey.best_side = direction_of(row.number(13, parts[0]), row.number(13, parts[1]));
    body.survey.note = row.cells[14];
  });
}

void SmallBodies::add_dropped(const SmallBody& dropped) {
  const auto [entry, is_new] = by_code_.emplace(dropped.designation.code, bodies_.size());
  if (is_new) {
    SmallBody& body = bodies_.emplace_back(dropped);
    while (!by_slug_.emplace(body.slug, entry->second).second) body.slug += "-2";
    return;
  }
  SmallBody& body = bodies_[entry->second];
  body.file = dropped.file;
  body.notable |= dropped.notable;
  body.other_names.insert(body.other_names.end(), dropped.other_names.begin(), dropped.other_names.end());
  if (!dropped.course.table.rows.empty()) body.course.table = dropped.course.table;
  // Elements from other years still serve those years better.
  std::erase_if(body.course.orbits, [&](const astro::PerturbedOrbit& known) {
    return !dropped.course.orbits.empty() &&
           std::abs(dropped.course.nearest_orbit(known.epoch_days()).epoch_days() - known.epoch_days()) < 30;
  });
  for (const astro::PerturbedOrbit& orbit : dropped.course.orbits) add_orbit(body.course, orbit);
  if (dropped.type == SmallBody::Type::spacecraft && !dropped.course.orbits.empty())
    body.from_days = std::min(body.from_days, dropped.from_days);
  // A famous comet's figures are those of its famous pass, which a fit to its faint years would spoil.
  if (dropped.magnitude && body.about.empty())
    std::tie(body.magnitude, body.slope) = std::tie(dropped.magnitude, dropped.slope);
  if (!body.radii_m) body.radii_m = dropped.radii_m;
  prefer(body.albedo, dropped.albedo);
}

void SmallBodies::pair_with_bodies(const Library& library) {
  for (const int index : library.bodies[0].children) {
    const Body& body = library.bodies[index];
    if (std::holds_alternative<astro::Theory>(body.orbit)) continue;
    const astro::Conic orbit = astro::conic_through(astro::state(body.orbit, 0), 0);
    const auto twin = std::ranges::find_if(bodies_, [&](const SmallBody& known) {
      return known.notable &&
             (known.slug == body.slug || (!known.course.orbits.empty() &&
                                          is_same_orbit(known.course.orbits.back().osculating(), orbit)));
    });
    if (twin == bodies_.end()) continue;
    twin->body = index;
    twins_.emplace(index, twin - bodies_.begin());
  }
}

std::optional<int> SmallBodies::with_slug(const std::string& slug) const {
  const auto found = by_slug_.find(slug);
  return found == by_slug_.end() ? std::nullopt : std::optional(found->second);
}

const SmallBody* SmallBodies::twin_of(int body) const {
  const auto found = twins_.find(body);
  return found == twins_.end() ? nullptr : &bodies_[found->second];
}

KuiperBelt::KuiperBelt(const Library& library) {
  read_table(
      library.folder / "sky/kuiper-belt.tsv", "H\tq_au\te\ti_deg\tnode_deg\tperi_deg\ttp_jd",
      [&](const Row& row) { members.push_back({conic_in(row, 1), static_cast<float>(row.number(0))}); });
}

}  // namespace orrery::assets
