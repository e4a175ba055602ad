#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/core.h>

#include "server/astro/units.hpp"
#include "server/scene/common/turning.hpp"
#include "server/scene/space/drawing/diagrams/diagrams.hpp"
#include "server/scene/space/drawing/diagrams/pen.hpp"
#include "server/sky/wording.hpp"

namespace orrery::scene::space {
namespace {

/// From its parent. A planet's is that of its family's centre of mass, or its moons would shake its orbit.
astro::StateVector orbital_state(const Canvas& canvas, const Target& target, const Target& parent) {
  const astro::Instant& time = canvas.view.time;
  const auto& bodies = canvas.library.bodies;
  astro::StateVector state{System(canvas.library, {.time = time, .anchor = parent}).geometric_m(target),
                           object_of(canvas.library, target)->velocity_m_s(time) -
                               object_of(canvas.library, parent)->velocity_m_s(time)};
  if (!target.body() || bodies[target.index].gm_m3_s2 == 0) return state;
  for (const int moon : canvas.majors.major_children(target.index)) {
    const double share = bodies[moon].gm_m3_s2 / (bodies[moon].gm_m3_s2 + bodies[target.index].gm_m3_s2);
    const astro::StateVector own = astro::state(bodies[moon].orbit, time.tdb_days);
    state.position_m += own.position_m * share;
    state.velocity_m_s += own.velocity_m_s * share;
  }
  return state;
}

double orbital_gm_m3_s2(const assets::Library& library, const Target& target, const Target& parent) {
  const double parents = library.bodies[parent.index].gm_m3_s2;
  if (!target.body()) return parents;
  // A flattened planet pulls its moons harder than its mass alone would.
  const assets::Body& body = library.bodies[target.index];
  return std::holds_alternative<astro::Ellipse>(body.orbit)
             ? std::pow(2 * astro::pi / (body.period_days * astro::day_s), 2) *
                   std::pow(body.mean_distance_m, 3)
             : parents + body.gm_m3_s2;
}

/// Marks the conic that a thing would keep to from now on, if only its parent pulled it.
class OrbitMarker {
 public:
  OrbitMarker(Canvas& canvas, const Target& target, const Target& parent)
      : canvas_(canvas),
        pen_(canvas),
        target_(target),
        parent_(parent),
        state_(orbital_state(canvas, target, parent)),
        gm_m3_s2_(orbital_gm_m3_s2(canvas.library, target, parent)),
        focus_m_(canvas.body(parent.index).centre_m) {
    const glm::dvec3 momentum = glm::cross(state_.position_m, state_.velocity_m_s);
    const glm::dvec3 leaning =
        glm::cross(state_.velocity_m_s, momentum) / gm_m3_s2_ - glm::normalize(state_.position_m);
    eccentricity_ = glm::length(leaning);
    latus_m_ = glm::dot(momentum, momentum) / gm_m3_s2_;
    nearwards_ = across(momentum, leaning);
    onwards_ = glm::cross(glm::normalize(momentum), nearwards_);
  }

  void draw(picture::Fills& fills) {
    if (!(latus_m_ > 0)) return;
    const ViewState& view = canvas_.view;
    if (is_closed() && (view.shows(Layer::foci) || view.shows(Layer::areas)))
      pen_.curve([&](double rad) { return point_m(rad); }, 0, 2 * astro::pi, 32, {0.8F, 0.88F, 1, 0.8F});
    if (is_closed() && view.shows(Layer::areas)) draw_areas(fills);
    if (view.shows(Layer::foci)) draw_foci();
    if (view.shows(Layer::speed)) draw_speed();
    pen_.finish();
  }

 private:
  bool is_closed() const { return eccentricity_ < 0.9999; }
  double axis_m() const { return latus_m_ / (1 - eccentricity_ * eccentricity_); }
  /// By the eccentric anomaly.
  glm::dvec3 point_m(double rad) const {
    return focus_m_ + nearwards_ * (axis_m() * (std::cos(rad) - eccentricity_)) +
           onwards_ * (std::sqrt(axis_m() * latus_m_) * std::sin(rad));
  }

  void draw_foci() {
    constexpr glm::vec4 mint{0.5F, 0.95F, 0.75F, 1};
    const bool of_earth = parent_ == sky::earth_target(canvas_.library);
    const auto names = parent_ == sun_target ? std::array{"Perihelion", "Aphelion"}
                       : of_earth            ? std::array{"Perigee", "Apogee"}
                                             : std::array{"Nearest", "Farthest"};
    const auto apsis = [&](const char* name, double from_focus_m) {
      const glm::dvec3 at_m = focus_m_ + nearwards_ * from_focus_m;
      pen_.dot(at_m, mint);
      pen_.label(fmt::format("{} {}", name, sky::length_in_words(std::abs(from_focus_m))), at_m, mint,
                 Pen::Side::beside, rank::body + 20);
    };
    apsis(names[0], latus_m_ / (1 + eccentricity_));
    if (!is_closed()) return;
    apsis(names[1], -latus_m_ / (1 - eccentricity_));
    pen_.dashes(point_m(0), point_m(astro::pi), mint * glm::vec4(1, 1, 1, 0.45F), 40);
    const glm::dvec3 empty_m = focus_m_ - nearwards_ * (2 * axis_m() * eccentricity_);
    pen_.dot(focus_m_, mint);
    pen_.dot(empty_m, mint);
    pen_.label("Empty focus", empty_m, mint, Pen::Side::below, diagram_rank + 1);
  }

  void draw_speed() {
    constexpr glm::vec4 orange{1, 0.65F, 0.3F, 1};
    const glm::dvec3 here_m = canvas_.system.position_m(target_) - canvas_.view.offset_m;
    const double speed_m_s = glm::length(state_.velocity_m_s);
    const glm::dvec3 way = state_.velocity_m_s / speed_m_s;
    // Its length follows the speed, from one share of the greatest to another.
    const double greatest_m_s = std::sqrt(gm_m3_s2_ / latus_m_) * (1 + eccentricity_);
    const double longest_m = std::min(110 * pen_.pixel_m(here_m), is_closed() ? 0.6 * axis_m() : HUGE_VAL);
    const glm::dvec3 from_m = here_m + way * object_of(canvas_.library, target_)->radius_m();
    const glm::dvec3 to_m = from_m + way * (longest_m * speed_m_s / greatest_m_s);
    pen_.arrow(from_m, to_m, orange);
    pen_.label(fmt::format("{} km/s", sky::number_in_words(speed_m_s / 1e3)), to_m, orange,
               glm::dot(way, canvas_.camera().up()) > 0 ? Pen::Side::above : Pen::Side::below,
               rank::target + 1);
  }

  void draw_areas(picture::Fills& fills) {
    constexpr int sectors = 12;
    constexpr int slivers = 12;
    constexpr glm::vec3 blue{0.35F, 0.6F, 1};
    constexpr glm::vec3 gold{1, 0.8F, 0.35F};
    const auto edge_rad = [&](int edge) {
      const double mean_rad = 2 * astro::pi * edge / sectors;
      return mean_rad +
             std::remainder(astro::eccentric_anomaly_rad(mean_rad, eccentricity_) - mean_rad, 2 * astro::pi);
    };
    double now_rad = std::atan2(glm::dot(state_.position_m, onwards_) / std::sqrt(axis_m() * latus_m_),
                                glm::dot(state_.position_m, nearwards_) / axis_m() + eccentricity_);
    if (now_rad < 0) now_rad += 2 * astro::pi;
    for (int sector = 0; sector < sectors; ++sector) {
      const double from_rad = edge_rad(sector);
      const double to_rad = edge_rad(sector + 1);
      const bool is_now = now_rad >= from_rad && now_rad < to_rad;
      const glm::vec4 wash = is_now ? glm::vec4(gold, 0.4F) : glm::vec4(blue, sector % 2 == 0 ? 0.3F : 0.1F);
      const auto rim_m = [&](int sliver) {
        return point_m(from_rad + (to_rad - from_rad) * sliver / slivers);
      };
      for (int sliver = 0; sliver < slivers; ++sliver) {
        const std::array<Tracer::Point, 3> outline{
            {{focus_m_, wash}, {rim_m(sliver), wash}, {rim_m(sliver + 1), wash}}};
        tint(canvas_, outline, fills);
      }
      pen_.line(focus_m_, rim_m(0), {blue, 0.6F});
    }
    const glm::dvec3 down = -canvas_.camera().up();
    const glm::dvec3 lowest_m = point_m(
        std::atan2(glm::dot(onwards_, down) * std::sqrt(latus_m_ / axis_m()), glm::dot(nearwards_, down)));
    const double period_s = 2 * astro::pi * std::sqrt(std::pow(axis_m(), 3) / gm_m3_s2_);
    pen_.label(fmt::format("Each sector takes {}", sky::duration_in_words(period_s / sectors)),
               lowest_m + down * (22 * pen_.pixel_m(lowest_m)), {blue, 1}, Pen::Side::below);
  }

  Canvas& canvas_;
  Pen pen_;
  Target target_;
  Target parent_;
  astro::StateVector state_;
  double gm_m3_s2_;
  glm::dvec3 focus_m_;
  double eccentricity_ = 0;
  double latus_m_ = 0;  ///< The semi-latus rectum.
  glm::dvec3 nearwards_{0};
  glm::dvec3 onwards_{0};
};

}  // namespace

void draw_orbit_marks(Canvas& canvas, picture::Fills& fills) {
  const ViewState& view = canvas.view;
  const Target target = object_of(canvas.library, view.target)->anchor().value_or(view.anchor);
  const auto object = object_of(canvas.library, target);
  const auto parent = object->parent();
  if (parent && parent->body() && !object->absence(view.time))
    OrbitMarker(canvas, target, *parent).draw(fills);
}

}  // namespace orrery::scene::space
