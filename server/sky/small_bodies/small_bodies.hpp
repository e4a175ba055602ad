#pragma once

#include <optional>
#include <vector>

#include "server/assets/small_bodies/catalogue.hpp"
#include "server/sky/system.hpp"

namespace orrery::sky {

/// `index` is among assets::SmallBodies::all().
constexpr Target small_body_target(int index) { return {&small_body_kind, index}; }
const assets::SmallBody& small_body_at(const assets::Library& library, int index);

/// Measured, or else judged from its brightness.
glm::dvec3 radii_of(const assets::SmallBody& body);

/// V, with any coma; none for a spacecraft. The vectors are from the body.
std::optional<double> magnitude_of(const assets::SmallBody& body, const glm::dvec3& to_sun_m,
                                   const glm::dvec3& to_eye_m);

/// How long before and after the epoch of its elements they place it to a small part of a degree.
double trusted_days(const assets::SmallBody& body, const astro::PerturbedOrbit& orbit);
bool is_trusted(const assets::SmallBody& body, double tdb_days);

/// Where a point of the true solar system is shown at the observer's scale. Both are from the Sun.
glm::dvec3 scaled_m(const System& system, const glm::dvec3& true_m);

FactSheet small_body_facts(const assets::Library& library, const assets::SmallBody& body,
                           const astro::Instant& time);

/// Picks out the few of the thousands that show without being asked for. Get it with Library::derived().
class SmallBodyIndex {
 public:
  explicit SmallBodyIndex(const assets::Library& library);

  /// Every one that may be as bright as that from a point (from the Sun), with some that are not.
  std::vector<int> bright(const glm::dvec3& eye_m, double tdb_days, double faintest_mag) const;
  /// Those that a chart of the solar system marks: dwarf planets, spacecraft, and the user's own.
  const std::vector<int>& charted() const { return charted_; }

 private:
  /// The years in which one set of elements is used, and the part of each orbit that is worth a look.
  struct Season {
    double from_days;
    double until_days;
    double perihelion_days;
    double period_days;
    double near_days;
    double brightest_mag;
    int body;
    bool drifts;  ///< The planets shift its passes by months.
  };

  const std::vector<assets::SmallBody>& bodies_;
  std::vector<Season> seasons_;  ///< Brightest first.
  std::vector<int> charted_;
};

}  // namespace orrery::sky
