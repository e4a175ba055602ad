#pragma once

#include <numbers>

namespace orrery::astro {

inline constexpr double pi = std::numbers::pi;
inline constexpr double degree = pi / 180;
inline constexpr double day_s = 86400;
inline constexpr double year_days = 365.25;
inline constexpr double j2000_jd = 2451545.0;
inline constexpr double light_m_s = 299792458;
inline constexpr double au_m = 149597870700;
inline constexpr double light_year_m = light_m_s * day_s * year_days;
inline constexpr double parsec_m = au_m * 648000 / pi;
inline constexpr double sun_radius_m = 6.957e8;

}  // namespace orrery::astro
