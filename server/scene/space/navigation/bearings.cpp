#include "server/scene/space/navigation/bearings.hpp"

#include <cmath>
#include <map>

#include <nlohmann/json.hpp>

#include "server/astro/units.hpp"
#include "server/scene/common/turning.hpp"
#include "server/scene/space/navigation/anchors.hpp"
#include "server/scene/space/navigation/ground.hpp"

namespace orrery::scene::space {
namespace {

constexpr double faintest_landmark_mag = 1.5;
constexpr std::uint32_t polaris_hip = 11767;

/// Within a magnitude or so, which is enough to rank them.
double landmark_magnitude(const assets::Body& body, const glm::dvec3& from_eye_m,
                          const glm::dvec3& from_sun_m) {
  constexpr double sun_mag = -26.74;
  if (body.parent < 0) return sun_mag;
  const double phase = (1 + std::cos(angle_between(from_eye_m, from_sun_m))) / 2;
  return sun_mag - 5 * std::log10(std::sqrt(body.geometric_albedo * phase) * body.radii_m.x /
                                  glm::length(from_eye_m) * astro::au_m / glm::length(from_sun_m));
}

}  // namespace

nlohmann::json bearings_of(const assets::Library& library, const Sight& sight) {
  const System system(library, sight);
  std::multimap<double, Target> landmarks;
  for (int i = 0; i < std::ssize(library.bodies); ++i) {
    const glm::dvec3 at_m = system.geometric_m({Target::Kind::body, i});
    const double magnitude =
        landmark_magnitude(library.bodies[i], at_m - sight.offset_m, at_m - system.origin_m());
    const Target body{Target::Kind::body, i};
    if (body != sight.anchor && magnitude < faintest_landmark_mag) landmarks.emplace(magnitude, body);
  }
  for (int i = 0; i < std::ssize(library.stars) && library.stars[i].magnitude < 2.5; ++i) {
    const assets::Star& star = library.stars[i];
    if (star.magnitude < faintest_landmark_mag || star.hip == polaris_hip) {
      landmarks.emplace(star.magnitude, Target{Target::Kind::star, i});
    }
  }

  const glm::dmat3 icrf_from_enu = Ground(library, sight).icrf_from_enu(sight.offset_m);
  nlohmann::json bearings = nlohmann::json::array();
  for (const auto& [magnitude, target] : landmarks) {
    const glm::dvec3 enu = glm::normalize(system.sightline_m(target)) * icrf_from_enu;
    if (enu.z <= 0) continue;
    bearings.push_back({{"name", name_of(library, target)},
                        {"azimuthDeg", std::fmod(std::atan2(enu.x, enu.y) / astro::degree + 360, 360)},
                        {"elevationDeg", std::asin(enu.z) / astro::degree}});
  }
  return bearings;
}

}  // namespace orrery::scene::space
