#include "server/scene/space/lineup/figures.hpp"

#include <array>
#include <cmath>

#include <fmt/core.h>
#include <glm/geometric.hpp>

#include "server/astro/units.hpp"
#include "server/scene/space/drawing/photometry.hpp"
#include "server/sky/wording.hpp"

namespace orrery::scene::space {
namespace {

using FigureValue = std::optional<double>;

/// CODATA 2018.
constexpr double gravitation_m3_kg_s2 = 6.6743e-11;

const assets::Body& the_earth(const assets::Library& library) {
  return library.bodies[sky::earth_target(library).index];
}

/// A figure that only bodies with descriptors have. For them, 0 or infinity means none.
template <double (*Figure)(const assets::Library&, const assets::Body&)>
FigureValue of_a_body(const assets::Library& library, const sky::Target& target) {
  const double value = target.body() ? Figure(library, library.bodies[target.index]) : 0;
  return std::isnormal(value) ? FigureValue(value) : std::nullopt;
}

FigureValue width_figure_m(const assets::Library& library, const sky::Target& target) {
  return 2 * object_of(library, target)->radius_m();
}

double mass_in_earths(const assets::Library& library, const assets::Body& body) {
  return body.gm_m3_s2 / the_earth(library).gm_m3_s2;
}

double density_g_cm3(const assets::Library& /*library*/, const assets::Body& body) {
  const double volume_m3 = 4 * astro::pi / 3 * body.radii_m.x * body.radii_m.y * body.radii_m.z;
  return body.gm_m3_s2 / gravitation_m3_kg_s2 / volume_m3 / 1000;
}

double equator_gravity_m_s2(const assets::Library& /*library*/, const assets::Body& body) {
  return body.gm_m3_s2 / (body.radii_m.x * body.radii_m.y);
}

double planet_distance_m(const assets::Library& library, const assets::Body& body) {
  const assets::Body* planet = &body;
  while (planet->parent > 0) planet = &library.bodies[planet->parent];
  return planet->mean_distance_m;
}

FigureValue sun_distance_figure_m(const assets::Library& library, const sky::Target& target) {
  if (target == sky::sun_target) return 0;
  if (!target.star()) return of_a_body<planet_distance_m>(library, target);
  return glm::length(library.stars[target.index].position_m);
}

double one_orbit_s(const assets::Library& /*library*/, const assets::Body& body) {
  return body.period_days * astro::day_s;
}

double one_turn_s(const assets::Library& /*library*/, const assets::Body& body) {
  return 2 * astro::pi / std::abs(astro::spin_rad_day(body.rotation)) * astro::day_s;
}

FigureValue surface_figure_c(const assets::Library& library, const sky::Target& target) {
  if (target == sky::sun_target) return sun_effective_k - 273;
  return target.star() ? FigureValue(library.stars[target.index].temperature_k - 273) : std::nullopt;
}

std::string as_length(double metres, int digits) { return sky::length_in_words(metres, digits); }
std::string as_duration(double seconds, int /*digits*/) { return sky::duration_in_words(seconds); }

// clang-format off
constexpr auto figure_column_rows = std::to_array<FigureColumn>({
    {"width", "Width", width_figure_m, as_length},
    {"mass", "Mass", of_a_body<mass_in_earths>, [](double value, int digits) { return sky::count_in_words(value, "Earth", digits); }},
    {"density", "Density", of_a_body<density_g_cm3>, [](double value, int) { return fmt::format("{:.2f} g/cm³", value); }},
    {"gravity", "Gravity", of_a_body<equator_gravity_m_s2>, [](double value, int) { return sky::number_in_words(value, 2) + " m/s²"; }},
    {"distance", "From the Sun", sun_distance_figure_m, as_length},
    {"orbit", "One orbit", of_a_body<one_orbit_s>, as_duration},
    {"turn", "One turn", of_a_body<one_turn_s>, as_duration},
    {"surface", "Surface", surface_figure_c, [](double value, int) { return sky::number_in_words(value, 2) + " °C"; }},
});
// clang-format on

}  // namespace

std::string FigureColumn::words(const assets::Library& library, const sky::Target& target) const {
  const FigureValue figure = value(library, target);
  if (!figure) return "";
  // A star's figures are worked out from its light.
  return target.star() ? fmt::format("about {}", in_words(*figure, 2)) : in_words(*figure, 3);
}

std::span<const FigureColumn> figure_columns() { return figure_column_rows; }

}  // namespace orrery::scene::space
