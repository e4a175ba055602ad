#include "server/astro/time.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include <erfa.h>
#include <erfam.h>
#include <glm/common.hpp>

#include "server/astro/calendar.hpp"
#include "server/astro/units.hpp"

namespace orrery::astro {
namespace {

/// Delta T in seconds, as a polynomial in (year - origin) / unit.
struct DeltaTPiece {
  double until_year;
  double origin;
  double unit;
  std::array<double, 8> coefficients;

  double at(double year) const {
    double sum = 0;
    for (auto power = coefficients.size(); power-- > 0;)
      sum = sum * (year - origin) / unit + coefficients[power];
    return sum;
  }
};

constexpr double first_leap_utc_days = -10227.5;  // 1972-01-01
constexpr double gregorian_year_days = 365.2425;
constexpr double year_of(double utc_days) { return 2000 + (utc_days + 0.5) / gregorian_year_days; }

/// Espenak and Meeus (2006). The last row is TT - UTC at the start of 1972.
constexpr auto delta_t_pieces = std::to_array<DeltaTPiece>({
    {-500, 1820, 100, {-20, 0, 32}},
    {500, 0, 100, {10583.6, -1014.41, 33.78311, -5.952053, -0.1798452, 0.022174192, 0.0090316521}},
    {1600, 1000, 100, {1574.2, -556.01, 71.23472, 0.319781, -0.8503463, -0.005050998, 0.0083572073}},
    {1700, 1600, 1, {120, -0.9808, -0.01532, 1.0 / 7129}},
    {1800, 1700, 1, {8.83, 0.1603, -0.0059285, 0.00013336, -1.0 / 1174000}},
    {1860, 1800, 1, {13.72, -0.332447, 0.0068612, 0.0041116, -0.00037436, 1.21272e-5, -1.699e-7, 8.75e-10}},
    {1900, 1860, 1, {7.62, 0.5737, -0.251754, 0.01680668, -0.0004473624, 1.0 / 233174}},
    {1920, 1900, 1, {-2.79, 1.494119, -0.0598939, 0.0061966, -0.000197}},
    {1941, 1920, 1, {21.20, 0.84493, -0.076100, 0.0020936}},
    {1961, 1950, 1, {29.07, 0.407, -1.0 / 233, 1.0 / 2547}},
    {year_of(first_leap_utc_days), 1975, 1, {45.45, 1.067, -1.0 / 260, -1.0 / 718}},
    {1e9, 0, 1, {ERFA_TTMTAI + 10}},
});

/// The pieces miss each other by up to a second, so each fades into the next and time never steps back.
double historic_delta_t_s(double year) {
  const auto* piece = std::ranges::upper_bound(delta_t_pieces, year, {}, &DeltaTPiece::until_year);
  const double end = piece->until_year;
  if (year < end - 1) return piece->at(year);
  return piece->at(year) + (std::next(piece)->at(end) - piece->at(end)) * glm::smoothstep(end - 1, end, year);
}

struct Leap {
  double utc_days;
  double tt_minus_utc_s;
};

const std::vector<Leap>& leaps() {
  static const std::vector<Leap> table = [] {
    std::vector<Leap> found;
    for (int year = 1972; year < 2050; ++year) {
      for (const int month : {1, 7}) {
        double tai_minus_utc_s = 0;
        eraDat(year, month, 1, 0, &tai_minus_utc_s);
        const Leap leap{utc_days_from_civil({year, month, 1}, Calendar::gregorian),
                        tai_minus_utc_s + ERFA_TTMTAI};
        if (found.empty() || found.back().tt_minus_utc_s != leap.tt_minus_utc_s) found.push_back(leap);
      }
    }
    return found;
  }();
  return table;
}

/// The two largest terms of Fairhead and Bretagnon (1990), good to 50 microseconds.
double tdb_minus_tt_s(double days) {
  const double earth_anomaly = (357.53 + 0.98560028 * days) * degree;
  return 0.001657 * std::sin(earth_anomaly) + 0.000014 * std::sin(2 * earth_anomaly);
}

}  // namespace

double tt_minus_utc_s(double utc_days) {
  const double year = year_of(utc_days);
  if (utc_days < first_leap_utc_days) return historic_delta_t_s(year);
  const double held =
      std::prev(std::ranges::upper_bound(leaps(), utc_days, {}, &Leap::utc_days))->tt_minus_utc_s;
  if (year <= 2050) return held;
  const double forecast = delta_t_pieces.front().at(year) - 0.5628 * std::max(0.0, 2150 - year);
  return glm::mix(held, forecast, glm::smoothstep(2050.0, 2150.0, year));
}

double ut1_minus_utc_s(double utc_days) {
  // TT - UT1 at the start of each year from 1972, as the IERS measured it.
  constexpr std::array delta_t_s{42.23, 43.37, 44.49, 45.48, 46.46, 47.52, 48.53, 49.59, 50.54, 51.38, 52.17,
                                 52.96, 53.79, 54.34, 54.87, 55.32, 55.82, 56.30, 56.86, 57.57, 58.31, 59.12,
                                 59.98, 60.79, 61.63, 62.30, 62.97, 63.47, 63.83, 64.09, 64.30, 64.47, 64.57,
                                 64.69, 64.85, 65.15, 65.46, 65.78, 66.07, 66.32, 66.60, 66.91, 67.28, 67.64,
                                 68.10, 68.59, 68.97, 69.22, 69.36, 69.36, 69.29, 69.20, 69.18};
  const double years = (utc_days - first_leap_utc_days) / year_days;
  if (years < 0 || years >= delta_t_s.size() - 1) return 0;
  const auto year = static_cast<std::size_t>(years);
  return tt_minus_utc_s(utc_days) -
         std::lerp(delta_t_s.at(year), delta_t_s.at(year + 1), years - std::floor(years));
}

Instant Instant::from_utc(double utc_days) {
  const double tt_minus_utc = tt_minus_utc_s(utc_days);
  return {utc_days, utc_days + (tt_minus_utc + tdb_minus_tt_s(utc_days + tt_minus_utc / day_s)) / day_s};
}

Instant Instant::from_tdb(double tdb_days) {
  const double tt_days = tdb_days - tdb_minus_tt_s(tdb_days) / day_s;
  double utc_days = tt_days;
  double before = 0;
  for (int round = 0; round < 4; ++round) {
    before = utc_days;
    utc_days = tt_days - tt_minus_utc_s(utc_days) / day_s;
  }
  // Inside a leap second the guesses hop across midnight, and UTC waits there.
  if (std::abs(utc_days - before) * day_s > 0.5) utc_days = std::floor(utc_days) + 0.5;
  return {utc_days, tdb_days};
}

}  // namespace orrery::astro
