#include "server/sky/sky_glow.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "protocol/link.hpp"
#include "server/astro/units.hpp"

namespace orrery::sky {
namespace {

using Knot = std::pair<double, double>;

double along_knots(std::span<const Knot> knots, double x) {
  x = std::clamp(x, knots.front().first, knots.back().first);
  const auto next = std::ranges::lower_bound(knots.subspan(1), x, {}, &Knot::first);
  return std::lerp(next[-1].second, next->second, (x - next[-1].first) / (next->first - next[-1].first));
}

/// From magnitudes a square arcsecond.
double glow_of(double surface_mag) { return std::pow(10, 0.4 * (21.9 - surface_mag)); }

}  // namespace

int read_bortle(std::string_view text) {
  constexpr auto names = std::to_array<std::string_view>({"dark", "rural", "suburb", "town", "city"});
  const auto* name = std::ranges::find(names, protocol::link_name(text));
  if (name != names.end()) return 1 + 2 * static_cast<int>(name - names.begin());
  const auto number = protocol::as_number(text);
  if (!number || *number < 1 || *number > 9 || *number != std::round(*number))
    protocol::refuse_link_value("bortle", text,
                                "a whole number from 1 to 9, or dark, rural, suburb, town or city");
  return static_cast<int>(*number);
}

double night_glow(int bortle) {
  constexpr std::array surface_mag{21.9, 21.7, 21.3, 20.8, 20.1, 19.4, 18.8, 18.3, 17.8};
  return glow_of(surface_mag.at(bortle - 1));
}

double moonlight_glow(double moon_magnitude, double altitude_deg) {
  // A high full Moon makes the sky 18.3, and the glow goes as its light (Krisciunas and Schaefer 1991).
  constexpr auto by_altitude = std::to_array<Knot>({{-2, 0}, {2, 0.1}, {10, 0.45}, {25, 0.8}, {50, 1}});
  return glow_of(18.3 + moon_magnitude + 12.7) * along_knots(by_altitude, altitude_deg);
}

double twilight_glow(double sun_altitude_deg) {
  constexpr auto surface_mag = std::to_array<Knot>({{-24, 32},
                                                    {-18, 24.5},
                                                    {-15, 22},
                                                    {-12, 19.4},
                                                    {-9, 16.4},
                                                    {-6, 13.2},
                                                    {-3, 9.7},
                                                    {0, 7.4},
                                                    {15, 4.4}});
  return glow_of(along_knots(surface_mag, sun_altitude_deg));
}

double faintest_seen_mag(double glow) {
  // Schaefer's (1990) curve for the night, carried on to the first stars of dusk and to Venus at noon.
  constexpr auto by_power_of_ten = std::to_array<Knot>(
      {{0, 6.6}, {0.5, 5.95}, {1, 5.1}, {1.6, 4}, {2.2, 3.3}, {3.5, 1.8}, {4.9, -0.8}, {7, -4}});
  return along_knots(by_power_of_ten, std::log10(glow));
}

double extinction_mag(double altitude_deg) {
  // The air mass is Rozenberg's (1966).
  const double sine = std::sin(std::max(altitude_deg, 0.0) * astro::degree);
  return 0.2 * (1 / (sine + 0.025 * std::exp(-11 * sine)) - 1);
}

}  // namespace orrery::sky
