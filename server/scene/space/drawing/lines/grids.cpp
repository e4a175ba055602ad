#include "server/scene/space/drawing/lines/grids.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "server/astro/units.hpp"
#include "server/scene/space/drawing/lines/tracer.hpp"

namespace orrery::scene::space {
namespace {

struct Grid {
  glm::dmat3 icrf_from_grid;
  glm::vec3 colour;
  bool in_hours = false;
  bool of_ground = false;  ///< The air does not bend it, and it is drawn over the day's sky.

  /// Angles are arcseconds. The point is far beyond every body.
  glm::dvec3 point_m(double longitude, double latitude) const {
    const glm::dvec2 rad = glm::dvec2(longitude, latitude) * (astro::degree / 3600);
    return icrf_from_grid *
           glm::dvec3(std::cos(rad.y) * std::cos(rad.x), std::cos(rad.y) * std::sin(rad.x), std::sin(rad.y)) *
           astro::parsec_m;
  }
};

constexpr int quarter_turn = 90 * 3600;
constexpr int whole_turn = 4 * quarter_turn;

/// The first round step that is at least so wide. Each is round in degrees and, over 15, in hours.
int round_step(double least, bool in_hours) {
  constexpr auto degrees =
      std::to_array({1, 2, 5, 10, 30, 60, 120, 300, 600, 1800, 3600, 7200, 18000, 36000, 54000, 108000});
  constexpr auto hours =
      std::to_array({15, 15, 15, 30, 75, 150, 300, 450, 900, 1800, 4500, 9000, 18000, 27000, 54000, 108000});
  const auto& steps = in_hours ? hours : degrees;
  return *std::min(std::ranges::lower_bound(steps, least), steps.end() - 1);
}

std::string sexagesimal(int seconds, const std::array<const char*, 3>& units) {
  const int size = std::abs(seconds);
  std::string text = fmt::format("{}{}{}", seconds < 0 ? "−" : "", size / 3600, units[0]);
  if (size % 3600 != 0) text += fmt::format(" {:02}{}", size / 60 % 60, units[1]);
  if (size % 60 != 0) text += fmt::format(" {:02}{}", size % 60, units[2]);
  return text;
}

void draw_grid(Canvas& canvas, const Grid& grid) {
  constexpr double arcseconds = 3600 / astro::degree;
  constexpr std::array degree_units{"°", "′", "″"};
  const glm::dvec3 ahead = canvas.ahead * grid.icrf_from_grid;
  const double latitude = std::asin(std::clamp(ahead.z, -1.0, 1.0));
  const double longitude = std::atan2(ahead.y, ahead.x) * arcseconds;
  const double reach = canvas.reach_rad;
  const bool pole_in_view = std::abs(latitude) + reach >= astro::pi / 2;
  const double across =
      (pole_in_view ? astro::pi : std::asin(std::sin(reach) / std::cos(latitude))) * arcseconds;
  const double south = std::max<double>((latitude - reach) * arcseconds, -quarter_turn);
  const double north = std::min<double>((latitude + reach) * arcseconds, quarter_turn);
  const double spacing = 110 * canvas.mark_scale / canvas.camera().focal * arcseconds;
  const int rise = round_step(spacing, false);
  const int run = round_step(std::min(spacing / std::max(std::cos(latitude), reach), 54000.0), grid.in_hours);

  Tracer tracer(canvas, 1, grid.of_ground);
  const auto shown_m = [&](double along, double above) {
    return grid.of_ground ? grid.point_m(along, above) : canvas.lens.seen(grid.point_m(along, above));
  };
  const auto label = [&](std::string_view text, const glm::dvec3& point_m) {
    const auto at = canvas.on_screen(point_m);
    if (!at) return;
    canvas.labels.push_back(
        {text, *at - glm::dvec2(0, 8), 4, 11, {grid.colour, 0.8F}, rank::grid, canvas.in_the_clear(point_m)});
  };
  const auto ink = [&](int angle) { return glm::vec4(grid.colour, angle == 0 ? 0.55F : 0.24F); };
  for (int line = static_cast<int>(std::ceil(south / rise)) * rise; line <= north; line += rise) {
    if (std::abs(line) == quarter_turn) continue;
    tracer.curve([&](double along) { return Tracer::Point{shown_m(along, line), ink(line)}; },
                 longitude - across, longitude + across, 8);
    label(sexagesimal(line, degree_units), shown_m((std::floor(longitude / run) + 0.5) * run, line));
  }
  for (int line = static_cast<int>(std::ceil((longitude - across) / run)) * run; line < longitude + across;
       line += run) {
    const int angle = (line % whole_turn + whole_turn) % whole_turn;
    // Only four meridians go right to the pole, or they would make a blot.
    const double end = angle % quarter_turn == 0 ? quarter_turn : quarter_turn - rise;
    tracer.curve([&](double along) { return Tracer::Point{shown_m(line, along), ink(angle)}; },
                 std::max(south, -end), std::min(north, end), 4);
    label(grid.in_hours ? sexagesimal(angle / 15, {"h", "m", "s"}) : sexagesimal(angle, degree_units),
          shown_m(line, (std::floor(latitude * arcseconds / rise) + 0.5) * rise));
  }
  canvas.add(tracer.take());
}

}  // namespace

void draw_grids(Canvas& canvas) {
  const ViewState& view = canvas.view;
  if (view.shows(Layer::equatorial_grid))
    draw_grid(canvas, {astro::icrf_from_equator(view.time), {0.35F, 0.78F, 0.85F}, true});
  if (view.shows(Layer::ecliptic_grid))
    draw_grid(canvas, {astro::icrf_from_ecliptic(view.time), {0.95F, 0.68F, 0.35F}});
  if (view.shows(Layer::galactic_grid))
    draw_grid(canvas, {astro::icrf_from_galactic(), {0.78F, 0.55F, 0.95F}});
}

void draw_horizon_grid(Canvas& canvas) {
  // Azimuths run from north through east.
  const glm::dmat3 enu = Ground(canvas.library, canvas.view).icrf_from_enu(canvas.view.offset_m);
  draw_grid(canvas,
            {.icrf_from_grid = {enu[1], enu[0], enu[2]}, .colour = {0.6F, 1, 0.65F}, .of_ground = true});
}

void draw_horizon(Canvas& canvas) {
  const Solid& ground = canvas.anchor();
  const glm::dvec3 radii_m = ground.seen.radii_m;
  const glm::dvec3 up = glm::normalize(ground.on_body(-ground.centre_m) / (radii_m * radii_m));
  const double longitude = std::atan2(up.y, up.x);
  const glm::dvec3 east{-std::sin(longitude), std::cos(longitude), 0};
  const auto level_m = [&](double azimuth) {
    return ground.seen.icrf_from_body * (glm::cross(up, east) * std::cos(azimuth) + east * std::sin(azimuth));
  };
  const glm::vec3 colour{1, 0.72F, 0.5F};
  if (canvas.view.sky_window) {
    Tracer tracer(canvas, 1.2F, false);
    tracer.curve([&](double azimuth) { return Tracer::Point{level_m(azimuth), {colour, 0.5F}}; }, 0,
                 2 * astro::pi, 16);
    canvas.add(tracer.take());
  }
  if (!canvas.view.sky_window && !(canvas.view.landed && canvas.view.shows(Layer::names))) return;
  constexpr std::array points{"N", "NE", "E", "SE", "S", "SW", "W", "NW"};
  for (std::size_t point = 0; point < points.size(); ++point) {
    const glm::dvec3 towards = level_m(static_cast<double>(point) * astro::pi / 4);
    const auto at = canvas.on_screen(towards, 1);
    if (!at) continue;
    glm::dvec2 below = *at + glm::dvec2(0, 16 * canvas.mark_scale);
    if (canvas.camera().curved()) {
      // Under the horizon, or over it where a dome ends there.
      const glm::dvec2 down = canvas.screen_direction(towards, ground.centre_m) *
                              (16 * canvas.mark_scale * canvas.picture.viewport.text_scale);
      below = canvas.camera().sees(*at + down, -8) ? *at + down : *at - 1.5 * down;
    }
    canvas.labels.push_back(
        {points[point],
         below,
         0,
         point % 2 == 0 ? 16.0F : 12.0F,
         {colour, 0.9F},
         rank::compass,
         canvas.view.sky_window ? 1 : fade(ground.altitude_m() / ground.view.radius_m, 0.004, 0.001)});
  }
}

}  // namespace orrery::scene::space
