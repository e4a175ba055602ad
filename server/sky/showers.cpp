#include "server/sky/showers.hpp"

#include <cmath>

#include "server/assets/table.hpp"
#include "server/astro/rotation.hpp"

namespace orrery::sky {
namespace {

struct ShowerTable {
  explicit ShowerTable(const assets::Library& library) {
    const auto add = [&](const assets::Row& row) {
      showers.push_back({row.text(0), row.number(1), row.number(2), row.number(3), row.number(4),
                         row.number(5), row.number(6), row.number(7), row.number(8), row.number(9),
                         row.number(10), row.number(11), std::string(row.cells[12])});
    };
    assets::read_table(
        library.folder / "sky/showers.tsv",
        "name\tbegins_deg\tpeak_deg\tends_deg\tper_hour\trise\tfall\tra_deg\tdec_deg\tra_drift\t"
        "dec_drift\tkm_s\tparent",
        add, 1);
  }

  std::vector<Shower> showers;
};

}  // namespace

double Shower::past_peak_deg(const assets::Library& library, const astro::Instant& time) const {
  static const glm::dmat3 icrf_from_j2000 = astro::icrf_from_ecliptic({});
  const glm::dvec3 sun_m =
      -astro::position_m(library.bodies[earth_target(library).index].orbit, time.tdb_days) * icrf_from_j2000;
  return std::remainder(std::atan2(sun_m.y, sun_m.x) / astro::degree - peak_deg, 360);
}

double Shower::per_hour(double past_peak_deg) const {
  if (past_peak_deg < begins_deg - peak_deg || past_peak_deg > ends_deg - peak_deg) return 0;
  return peak_per_hour * std::pow(10, past_peak_deg * (past_peak_deg < 0 ? rise : -fall));
}

const std::vector<Shower>& all_showers(const assets::Library& library) {
  return library.derived<ShowerTable>().showers;
}

}  // namespace orrery::sky
