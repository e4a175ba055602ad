// A full series costs about 0.3 ms, and ERFA's short ones a few microseconds. Their difference is small and
// slow, so it is taken at fixed dates, kept, and joined by straight lines. Any date then needs two full
// evaluations at most, however fast the clock runs.
#include "server/astro/analytic.hpp"

#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <memory>
#include <mutex>

#include <erfa.h>
#include <glm/common.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <libnova/libnova.h>

#include "server/astro/rotation.hpp"
#include "server/astro/theory.hpp"
#include "server/astro/units.hpp"

namespace orrery::astro {
namespace {

struct FullSeries {
  void (*full)(double julian_date, ln_helio_posn* result);
  double step_days;  ///< Keeps the error of the straight lines below that of the series.
};

/// In the order of Theory.
constexpr auto all_series = std::to_array<FullSeries>({
    {ln_get_mercury_helio_coords, 4},
    {ln_get_venus_helio_coords, 8},
    {ln_get_earth_helio_coords, 4},
    {ln_get_mars_helio_coords, 16},
    {ln_get_jupiter_helio_coords, 32},
    {ln_get_saturn_helio_coords, 64},
    {ln_get_uranus_helio_coords, 64},
    {ln_get_neptune_helio_coords, 64},
    {nullptr, 0},
    {nullptr, 1},
});

constexpr double century_days = 100 * year_days;

const glm::dmat3& icrf_from_j2000_ecliptic() {
  static const glm::dmat3 matrix = icrf_from_ecliptic({});
  return matrix;
}

/// Standish's (1992) mean elements for 3000 BC to AD 3000.
const Ellipse& mean_pluto() {
  static const Ellipse ellipse{.icrf_from_plane = icrf_from_j2000_ecliptic(),
                               .semi_major_axis_m = 39.48686035 * au_m,
                               .eccentricity = 0.24885238,
                               .inclination_rad = 17.14104260 * degree,
                               .node_rad = 110.30167986 * degree,
                               .node_rate_rad_day = -0.00809981 * degree / century_days,
                               .periapsis_longitude_rad = 224.09702598 * degree,
                               .periapsis_rate_rad_day = -0.00968827 * degree / century_days,
                               .mean_longitude_rad = 238.96535011 * degree,
                               .mean_motion_rad_day = 145.18042903 * degree / century_days};
  return ellipse;
}

glm::dvec3 moon98_m(double tdb_days) {
  double state_au[2][3];  // NOLINT(modernize-avoid-c-arrays): ERFA's type
  eraMoon98(j2000_jd, tdb_days, state_au);
  return glm::make_vec3(state_au[0]) * au_m;
}

glm::dvec3 short_series_m(Theory theory, double tdb_days) {
  if (theory == Theory::moon) return moon98_m(tdb_days);
  double state_au[2][3];  // NOLINT(modernize-avoid-c-arrays): ERFA's type
  eraPlan94(j2000_jd, tdb_days, static_cast<int>(theory) + 1, state_au);
  const glm::dvec3 barycentre = glm::make_vec3(state_au[0]) * au_m;
  return theory == Theory::earth ? barycentre - moon98_m(tdb_days) / (1 + earth_moon_mass_ratio) : barycentre;
}

glm::dvec3 elp2000_m(double tdb_days) {
  // Laser ranging (Chapront et al. 2002) found a stronger tidal braking than ELP 2000-82 has, and Delta T
  // assumes it. Without this, ancient eclipses come half an hour early. The Moon lags along its orbit, not
  // along the ecliptic, so the lag is applied as a time.
  constexpr double mean_motion_arcsec_day = 47435;
  const double lag_days = 0.96 * std::pow(tdb_days / century_days, 2) / mean_motion_arcsec_day;
  ln_rect_posn km{};
  ln_get_lunar_geo_posn(j2000_jd + tdb_days - lag_days, &km, 1e-8);
  return 1000.0 * glm::dvec3(km.X, km.Y, km.Z);
}

glm::dvec3 full_series_m(Theory theory, double tdb_days) {
  if (theory == Theory::moon) return icrf_from_j2000_ecliptic() * elp2000_m(tdb_days);
  ln_helio_posn place{};
  all_series.at(static_cast<std::size_t>(theory)).full(j2000_jd + tdb_days, &place);
  glm::dvec3 direction;
  eraS2c(place.L * degree, place.B * degree, glm::value_ptr(direction));
  return icrf_from_j2000_ecliptic() * direction * (place.R * au_m);
}

glm::dvec3 correction_m(Theory theory, double tdb_days) {
  static std::mutex libnova_mutex;  // It keeps its last answers in statics.
  const std::scoped_lock lock(libnova_mutex);
  return full_series_m(theory, tdb_days) - short_series_m(theory, tdb_days);
}

/// 640 kB for each thread that leaves DE440's years. Each step has one slot, which it shares with those 2,048
/// steps away.
class CorrectionCache {
 public:
  glm::dvec3 between(Theory theory, double tdb_days) {
    const double steps = tdb_days / all_series.at(static_cast<std::size_t>(theory)).step_days;
    const double first = std::floor(steps);
    return glm::mix(at(theory, first), at(theory, first + 1), steps - first);
  }

 private:
  struct Slot {
    double step = std::numeric_limits<double>::infinity();
    glm::dvec3 correction_m{0};
  };

  glm::dvec3 at(Theory theory, double step) {
    const auto row = static_cast<std::size_t>(theory);
    Slot& slot = slots_[row][static_cast<std::uint64_t>(std::llround(step)) % slots_[row].size()];
    if (slot.step != step) slot = {step, correction_m(theory, step * all_series[row].step_days)};
    return slot.correction_m;
  }

  std::array<std::array<Slot, 2048>, all_series.size()> slots_;
};

}  // namespace

glm::dvec3 analytic_position_m(Theory theory, double tdb_days) {
  if (theory == Theory::pluto) return position_m(mean_pluto(), tdb_days);
  thread_local const auto corrections = std::make_unique<CorrectionCache>();
  return short_series_m(theory, tdb_days) + corrections->between(theory, tdb_days);
}

}  // namespace orrery::astro
