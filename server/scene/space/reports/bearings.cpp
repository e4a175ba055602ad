#include "server/scene/space/reports/bearings.hpp"

#include <cmath>
#include <map>

#include <nlohmann/json.hpp>

#include "server/astro/units.hpp"
#include "server/scene/common/turning.hpp"
#include "server/scene/space/model/view_state.hpp"

namespace orrery::scene::space {
namespace {

constexpr double faintest_landmark_mag = 1.5;
constexpr std::uint32_t polaris_hip = 11767;

}  // namespace

nlohmann::json bearings_of(const assets::Library& library, const ViewState& view) {
  const System system(library, view);
  std::multimap<double, Target> landmarks;
  for (int i = 0; i < std::ssize(library.bodies); ++i) {
    const Target body = sky::body_target(i);
    if (body == view.anchor) continue;
    const double magnitude = *object_of(library, body)->magnitude(system);
    if (magnitude < faintest_landmark_mag) landmarks.emplace(magnitude, body);
  }
  for (int i = 0; i < std::ssize(library.stars) && library.stars[i].magnitude < 2.5; ++i) {
    const assets::Star& star = library.stars[i];
    if (star.magnitude < faintest_landmark_mag || star.hip == polaris_hip) {
      landmarks.emplace(star.magnitude, sky::star_target(i));
    }
  }

  const glm::dmat3 icrf_from_enu = Ground(library, view).icrf_from_enu(view.offset_m);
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
