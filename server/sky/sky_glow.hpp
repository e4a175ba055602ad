#pragma once

#include <string_view>

/// How bright the Earth's night sky is, and what that hides. A glow is a multiple of the darkest sky's light,
/// and glows add.
namespace orrery::sky {

/// Bortle's (2001) classes run from 1, the darkest site, to 9, an inner city. Reads a class, or "dark",
/// "rural", "suburb", "town" or "city". Throws protocol::Error "bad_link".
int read_bortle(std::string_view text);

/// Of a moonless night, so 1 or more.
double night_glow(int bortle);
double moonlight_glow(double moon_magnitude, double altitude_deg);
double twilight_glow(double sun_altitude_deg);

/// The faintest star that the eye sees high up.
double faintest_seen_mag(double glow);
/// What the air takes, beyond what it takes overhead.
double extinction_mag(double altitude_deg);

}  // namespace orrery::sky
