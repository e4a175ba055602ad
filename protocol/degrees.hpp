#pragma once

#include <optional>
#include <string_view>

/// Latitudes and longitudes as people type them: `-48.86`, `48,86`, `48.86N`, `N 48.86`, `48°51'30"N` or
/// `48 51 30 N`, with typeset minuses and primes too. Each gives nothing for text that is wrong, out of range
/// or open to two readings.
namespace orrery::protocol {

struct LatLng {
  double latitude_deg = 0;
  double longitude_deg = 0;  ///< East is positive.

  bool operator==(const LatLng&) const = default;
};

/// Within 90 degrees.
std::optional<double> as_latitude(std::string_view text);
/// Within 360 degrees.
std::optional<double> as_longitude(std::string_view text);
/// The latitude comes first, unless the letters of both say otherwise.
std::optional<LatLng> as_lat_lng(std::string_view text);

}  // namespace orrery::protocol
