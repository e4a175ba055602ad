#include "server/assets/small_bodies/small_body.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include "server/assets/files.hpp"
#include "server/assets/motion.hpp"
#include "server/assets/scanning.hpp"
#include "server/assets/slug.hpp"
#include "server/astro/units.hpp"

namespace orrery::assets {
namespace {

/// "C/1995 O1"
bool is_comet_code(std::string_view text) {
  return text.size() > 5 && text[1] == '/' &&
         std::string_view("ACDPX").find(text[0]) != std::string_view::npos;
}

/// "2024 YR4", whose number is a year.
bool is_provisional(std::string_view text) {
  const auto is_capital = [](char c) { return c >= 'A' && c <= 'Z'; };
  return text.size() >= 7 && is_digits(text.substr(0, 4)) && text[4] == ' ' && is_capital(text[5]) &&
         is_capital(text[6]) && (text.size() == 7 || is_digits(text.substr(7)));
}

}  // namespace

Designation Designation::read(std::string_view text) {
  text = trim(text);
  const std::size_t open = std::min(text.find('('), text.size());
  const std::size_t close = std::min(text.find(')', open), text.size());
  const std::string before(trim(text.substr(0, open)));
  const std::string inside(open < close ? trim(text.substr(open + 1, close - open - 1)) : "");
  const std::string after(close < text.size() ? trim(text.substr(close + 1)) : "");
  const auto comet = [](const std::string& code, const std::string& proper) {
    return Designation{code, proper, proper.empty() ? code : fmt::format("{} ({})", code, proper),
                       code[0] != 'A'};
  };
  const auto numbered = [](const std::string& number, const std::string& proper) {
    return Designation{number, proper, fmt::format("{} {}", number, proper)};
  };
  if (is_comet_code(before)) return comet(before, inside);
  const std::size_t digits = std::min(before.find_first_not_of("0123456789"), before.size());
  if (digits > 0 && before.find('/') == digits + 1)
    return {before.substr(0, digits + 1), before.substr(digits + 2), before, true};
  if (is_comet_code(inside)) return comet(inside, before);
  if (before.empty() && is_digits(inside) && !after.empty()) return numbered(inside, after);
  if (is_digits(before) && !inside.empty()) return numbered(before, inside);
  if (digits > 0 && digits < before.size() && before[digits] == ' ' && !is_provisional(before))
    return numbered(before.substr(0, digits), before.substr(digits + 1));
  const std::string& name = before.empty() ? inside : before;
  return {name, "", name};
}

SmallBody small_body_called(std::string_view text) {
  SmallBody body{.designation = Designation::read(text)};
  const Designation& parts = body.designation;
  body.type = parts.of_comet ? SmallBody::Type::comet : SmallBody::Type::asteroid;
  body.name = parts.whole;
  body.slug = slug_of(parts.whole);
  return body;
}

void CometaryElements::place(double axis_au, double mean_anomaly_deg, double epoch_jd) {
  perihelion_au = std::abs(axis_au * (1 - eccentricity));
  const double anomaly_deg = eccentricity < 1 ? std::remainder(mean_anomaly_deg, 360) : mean_anomaly_deg;
  perihelion_jd = epoch_jd - anomaly_deg * astro::degree /
                                 mean_motion_rad_day(std::abs(axis_au) * astro::au_m, astro::sun_gm_m3_s2);
}

std::optional<std::string> CometaryElements::fault() const {
  // NOLINTBEGIN(readability-simplify-boolean-expr): written so that NaN fails
  if (!(eccentricity >= 0 && eccentricity < 1e3)) return "the eccentricity must be from 0 to 1,000";
  if (!(perihelion_au > 1e-3 && perihelion_au < 1e4)) return "the perihelion must be from 0.001 to 10,000 au";
  if (!(inclination_deg >= 0 && inclination_deg <= 180)) return "the inclination must be from 0° to 180°";
  if (!(std::abs(node_deg) <= 360 && std::abs(argument_deg) <= 360))
    return "the node and the argument of perihelion must be within 360°";
  if (!(std::abs(perihelion_jd) < 1e9)) return "the time of perihelion is no date";
  return std::nullopt;
  // NOLINTEND(readability-simplify-boolean-expr)
}

astro::Conic CometaryElements::conic() const {
  static const glm::dmat3 icrf_from_ecliptic =
      icrf_from_plane_with_pole(ecliptic_pole_ra_deg, ecliptic_pole_dec_deg);
  const double tilt = inclination_deg * astro::degree;
  const glm::dvec3 node(std::cos(node_deg * astro::degree), std::sin(node_deg * astro::degree), 0);
  const glm::dvec3 pole(node.y * std::sin(tilt), -node.x * std::sin(tilt), std::cos(tilt));
  const glm::dvec3 apse = node * std::cos(argument_deg * astro::degree) +
                          glm::cross(pole, node) * std::sin(argument_deg * astro::degree);
  return {.icrf_from_orbit = icrf_from_ecliptic * glm::dmat3(apse, glm::cross(pole, apse), pole),
          .periapsis_days = perihelion_jd - astro::j2000_jd,
          .periapsis_m = perihelion_au * astro::au_m,
          .eccentricity = eccentricity,
          .gm_m3_s2 = astro::sun_gm_m3_s2};
}

std::optional<glm::dvec3> radii_from_km(std::string_view widths) {
  std::vector<double> radii_m;
  for (const std::string_view part : split(widths, 'x')) {
    const auto width_km = number_in(part);
    if (!width_km || *width_km < 1e-3 || *width_km > 1e4) return std::nullopt;
    radii_m.push_back(*width_km * 500);
  }
  if (radii_m.empty()) return std::nullopt;
  std::ranges::sort(radii_m, std::greater{});
  radii_m.resize(3, radii_m.back());
  return glm::dvec3(radii_m[0], radii_m[1], radii_m[2]);
}

}  // namespace orrery::assets
