#pragma once

namespace orrery::astro {

/// One moment on both scales, in days from 2000-01-01 12:00 of each.
struct Instant {
  double utc_days = 0;  ///< A link's `t`. Before 1972 it is UT1.
  double tdb_days = 0;

  static Instant from_utc(double utc_days);
  static Instant from_tdb(double tdb_days);

  /// For light time: both scales move alike.
  Instant earlier_by(double seconds) const {
    return {utc_days - seconds / 86400, tdb_days - seconds / 86400};
  }
};

/// Leap seconds from 1972, held until 2050; Espenak and Meeus's Delta T before, and by 2150.
double tt_minus_utc_s(double utc_days);
/// How far the Earth's turning is ahead of the clocks: under 0.9 s, and taken as 0 outside 1972 to 2023.
double ut1_minus_utc_s(double utc_days);

}  // namespace orrery::astro
