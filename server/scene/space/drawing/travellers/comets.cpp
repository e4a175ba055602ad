#include "server/scene/space/drawing/travellers/comets.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "server/astro/units.hpp"
#include "server/scene/common/turning.hpp"
#include "server/scene/space/drawing/travellers/puffs.hpp"

namespace orrery::scene::space {
namespace {

class CometPainter {
 public:
  CometPainter(const Canvas& canvas, const Exposure& exposure, const sky::Comet& comet,
               const glm::dvec3& nucleus_m)
      : canvas_(canvas),
        comet_(comet),
        nucleus_m_(nucleus_m),
        puffs_(canvas, exposure),
        light_(std::pow(10, -0.4 * comet.own_magnitude)) {}

  std::optional<picture::Mist> paint() {
    add_coma();
    if (comet_.tail_m * canvas_.camera().focal > 2 * glm::length(nucleus_m_)) {
      add_dust();
      add_gas();
    }
    return puffs_.summed();
  }

 private:
  void add(const glm::dvec3& offset_m, double sigma_m, const glm::vec3& colour, double share) {
    puffs_.add(nucleus_m_ + offset_m, sigma_m, colour * static_cast<float>(light_ * share));
  }

  /// Puffs closer together than this would only be more work.
  double finest_m(const glm::dvec3& offset_m) const {
    return glm::length(nucleus_m_ + offset_m) / canvas_.camera().focal * (canvas_.still() ? 1 : 2.5);
  }

  /// Its light falls as one over the distance from the nucleus. Carbon's green reaches further than the dust.
  void add_coma() {
    const glm::vec3 gas = glm::mix(glm::vec3(0.55F, 1, 0.85F), glm::vec3(0.85F, 1, 0.97F),
                                   1 - fade(comet_.own_magnitude + 5, 7, 12));
    double share = 0.3;
    for (int shell = 0; shell < 6; ++shell, share /= 2) {
      const double sigma_m = comet_.coma_m / 6 / std::exp2(shell);
      const bool last = sigma_m < finest_m(glm::dvec3(0)) / 2;
      add(comet_.downwind * (0.5 * sigma_m), sigma_m,
          glm::mix(gas, glm::vec3(1, 1, 0.95F), std::min(static_cast<float>(shell) / 3, 1.0F)), share);
      if (last) break;
    }
  }

  /// Grains of one size lie along one curve, the oldest farthest out; large ones lag behind.
  void add_dust() {
    constexpr int sizes = 12;
    constexpr int ages = 10;
    const double pull_m_s2 = astro::sun_gm_m3_s2 / glm::dot(comet_.state.position_m, comet_.state.position_m);
    const double oldest_s = std::min(std::sqrt(1.5 * comet_.tail_m / pull_m_s2), 90 * astro::day_s);
    // A faint comet is mostly gas.
    const double dustiness = 1.5 - 1.1 * glm::smoothstep(2.0, 9.0, comet_.own_magnitude);
    for (int size = 0; size < sizes; ++size) {
      const double fineness = (size + 0.5) / sizes;
      const double beta = 0.9 * std::pow(0.09, 1 - fineness);
      const double share = dustiness * (0.25 + 1.5 * fineness) / sizes;
      // The curve starts as a parabola, so it is smooth once that is divided out.
      std::array<glm::dvec3, ages + 1> bends{};
      for (int age = 0; age <= ages; ++age) {
        const double part = std::max(age / static_cast<double>(ages), 0.02);
        bends.at(age) = comet_.dust_m(part * oldest_s, beta) / (part * part);
      }
      for (double part = 0.01; part < 1;) {
        const auto age = static_cast<int>(part * ages);
        const glm::dvec3 bend_m = glm::mix(bends.at(age), bends.at(age + 1), part * ages - age);
        const glm::dvec3 offset_m = bend_m * (part * part);
        const double sigma_m = comet_.coma_m / 16 + 170 * part * oldest_s + 0.035 * glm::length(offset_m);
        const double step = std::clamp(
            0.65 * std::max(sigma_m, finest_m(offset_m)) / (part * glm::length(bend_m)), 0.008, 0.07);
        add(offset_m, sigma_m, {1, 0.96F, 0.88F}, share * step * 2 * (1 - part));
        part += step;
      }
    }
  }

  /// Thin blue rays, which wave a little from day to day.
  void add_gas() {
    constexpr auto rays = std::to_array<std::array<double, 2>>(
        {{0, 0.3}, {0.017, 0.2}, {0.024, 0.16}, {0.04, 0.11}, {0.052, 0.09}, {0.07, 0.08}, {0.09, 0.06}});
    const double days = canvas_.view.time.tdb_days;
    const glm::dvec3 aside = across(comet_.downwind, comet_.state.velocity_m_s);
    const glm::dvec3 above = glm::cross(comet_.downwind, aside);
    double turn = 0;
    for (const auto& [spread, share] : rays) {
      turn += 2.4;
      const double length_m = 0.7 * comet_.tail_m * (1 - 5 * spread);
      const glm::dvec3 outwards = aside * std::cos(turn + 0.3 * days) + above * std::sin(turn + 0.3 * days);
      for (double part = 0; part < 1;) {
        const double along_m = part * length_m;
        const glm::dvec3 wave =
            aside * std::sin(9 * part - 5 * days + turn) + above * std::cos(7 * part - 4 * days - turn);
        const glm::dvec3 offset_m = along_m * (comet_.downwind + spread * outwards + 0.004 * wave);
        const double sigma_m = comet_.coma_m / 30 + 0.0095 * along_m;
        const double step = std::max(1.3 * std::max(sigma_m, finest_m(offset_m)) / length_m, 0.001);
        add(offset_m, sigma_m, {0.42F, 0.68F, 1.2F}, 0.75 * share * step * (1 - part) * (1 - part));
        part += step;
      }
    }
  }

  const Canvas& canvas_;
  const sky::Comet& comet_;
  glm::dvec3 nucleus_m_;
  Puffs puffs_;
  double light_;
};

}  // namespace

void draw_comet(Canvas& canvas, const Exposure& exposure, const sky::Comet& comet,
                const glm::dvec3& nucleus_m) {
  const double reach_m = comet.tail_m + comet.coma_m;
  const double magnitude = comet.own_magnitude + 5 * std::log10(glm::length(nucleus_m) / astro::au_m);
  if (!comet.is_active() || !canvas.system.scale().is_true() || magnitude > exposure.star_limit_mag + 1 ||
      !canvas.may_show(canvas.lens.seen(nucleus_m), reach_m))
    return;
  if (auto mist = CometPainter(canvas, exposure, comet, nucleus_m).paint()) canvas.add(std::move(*mist));
}

}  // namespace orrery::scene::space
