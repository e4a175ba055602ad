#pragma once

#include <string>

#include "server/almanac/watcher.hpp"

namespace orrery::almanac {

/// "south-east"
std::string_view compass_point(double azimuth_deg);
/// "34° up in the south-east", "almost overhead", "below the horizon"
std::string where_in_words(const Bearing& bearing);
/// "2.4°", "31′", "18.5″"
std::string angle_in_words(double degrees);
/// "6 minutes 22 seconds", "1 hour 5 minutes"
std::string span_in_words(double days);
/// "64%". Only all of it is "100%".
std::string share_in_words(double share);
/// "Waxing gibbous"
std::string_view phase_in_words(const Watcher& watcher, const Moment& moment);

/// "2027-08-02T13:05:12+03:00"
std::string local_iso(const scene::Zone& zone, double utc_days);
/// "13:05", to the nearest minute.
std::string clock_time(const scene::Zone& zone, double utc_days);
/// "Africa/Cairo, UTC+3"
std::string zone_in_words(const scene::Zone& zone, double utc_days);

}  // namespace orrery::almanac
