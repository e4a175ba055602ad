#include "server/assets/deep_sky.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <map>

#include <glm/geometric.hpp>

#include "server/assets/files.hpp"
#include "server/assets/table.hpp"
#include "server/astro/angles.hpp"
#include "server/astro/units.hpp"

namespace orrery::assets {
namespace {

/// In the order of DeepType.
constexpr auto deep_type_names = std::to_array<std::string_view>(
    {"spiral", "barred", "lenticular", "elliptical", "irregular", "dwarf", "galaxy", "group", "globular",
     "open", "nebula", "reflection", "planetary", "remnant", "dark", "black-hole", "stars", "missing"});

glm::dvec3 towards_degrees(double ra_deg, double dec_deg) {
  const double ra = ra_deg * astro::degree;
  const double dec = dec_deg * astro::degree;
  return {std::cos(dec) * std::cos(ra), std::cos(dec) * std::sin(ra), std::sin(dec)};
}

Photograph photograph_in(const Row& row) {
  Photograph photograph{.file = row.file.parent_path() / "photographs" / row.cells[0],
                        .width_px = static_cast<int>(row.number(2)),
                        .by = row.text(4),
                        .licence = row.text(5)};
  if (!row.cells[6].empty()) photograph.starless = photograph.file.parent_path() / row.cells[6];
  const auto angles = split(row.cells[3], '|');
  if (angles.size() != 8) row.refuse(3, "needs a right ascension and a declination for each of four corners");
  for (std::size_t i = 0; i < 4; ++i)
    photograph.corners.at(i) =
        towards_degrees(row.number(3, angles[2 * i]), row.number(3, angles[2 * i + 1]));
  return photograph;
}

DeepObject deep_object_in(const Row& row) {
  const auto number = [&](std::size_t column) { return row.cells[column].empty() ? 0 : row.number(column); };
  const auto* type = std::ranges::find(deep_type_names, row.cells[3]);
  if (type == deep_type_names.end()) row.refuse(3, "is no type of deep-sky object");
  DeepObject object{.designations = row.text(0),
                    .name = row.text(1),
                    .other_names = row.text(2),
                    .about = row.text(14),
                    .type = static_cast<DeepType>(type - deep_type_names.begin()),
                    .direction = towards_degrees(row.number(4), row.number(5)),
                    .distance_m = number(10) * astro::parsec_m,
                    .major_rad = static_cast<float>(number(7) / 60 * astro::degree),
                    .minor_rad = static_cast<float>(number(8) / 60 * astro::degree),
                    .angle_rad = static_cast<float>(number(9) * astro::degree),
                    .appeal = static_cast<float>(number(13))};
  if (!object.is_numbered() && object.name.empty()) row.refuse(0, "needs a number or a name");
  if (!row.cells[6].empty()) object.magnitude = static_cast<float>(row.number(6));
  if (object.minor_rad == 0) object.minor_rad = object.major_rad;
  if (object.distance_m == 0) {
    object.distance_m = (object.type <= DeepType::group ? 1e8 : 2e3) * astro::parsec_m;
  } else if (row.cells[11].empty()) {
    object.basis = DistanceBasis::measured;
  } else {
    object.basis = row.cells[11] == "virgo" ? DistanceBasis::virgo_member : DistanceBasis::redshift;
  }
  return object;
}

}  // namespace

bool DeepObject::is_numbered() const {
  const std::string_view text = designation();
  const std::size_t space = text.find(' ');
  return space < text.size() - 1 && std::isdigit(text[space + 1]) != 0 &&
         text.find('.') == std::string_view::npos;
}

bool DeepObject::holds(const DeepObject& other) const {
  return type == DeepType::group && other.is_galaxy() && other.has_distance() &&
         glm::distance(position_m(), other.position_m()) < 1.7 * radius_m();
}

double Photograph::width_rad() const { return astro::angle_between(corners[0], corners[1]); }

DeepSky::DeepSky(const Library& library) : models(library.folder / "deep-sky/models") {
  std::map<std::string, int, std::less<>> by_file;
  std::vector<std::string> subjects;
  read_table(library.folder / "deep-sky/photographs.tsv",
             "file\tsubject\twidth_px\tcorners_deg\tby\tlicence\tstarless", [&](const Row& row) {
               by_file.emplace(row.cells[0], photographs.size());
               subjects.push_back(row.text(1));
               photographs.push_back(photograph_in(row));
             });

  const auto add_object = [&](const Row& row) {
    const auto index = static_cast<int>(objects.size());
    objects.reserve(row.likely_rows);
    DeepObject& object = objects.emplace_back(deep_object_in(row));
    if (!object.is_numbered()) unnumbered.push_back(index);
    for (const auto file : split(row.cells[12], '|')) {
      const auto found = by_file.find(file);
      if (found == by_file.end()) row.refuse(12, "names a photograph that is not listed");
      object.photographs.push_back(found->second);
      if (std::ranges::count(split(object.designations, '|'), subjects[found->second]) > 0)
        photographs[found->second].subject = index;
    }
  };
  read_table(library.folder / "deep-sky/objects.tsv",
             "designations\tname\tother_names\ttype\tra_deg\tdec_deg\tmagnitude\tmajor_arcmin\tminor_arcmin\t"
             "angle_deg\tdistance_pc\tbasis\tphotographs\tappeal\tabout",
             add_object);
}

}  // namespace orrery::assets
