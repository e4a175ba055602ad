#include "server/scene/space/drawing/air/night_glow.hpp"

#include <cmath>

#include "server/astro/angles.hpp"
#include "server/astro/units.hpp"
#include "server/scene/space/drawing/shadows.hpp"
#include "server/sky/sky_glow.hpp"

namespace orrery::scene::space {

NightGlow::NightGlow(const Canvas& canvas, float immersion) {
  lamps = (sky::night_glow(canvas.view.bortle) - 1) * immersion;
  const std::optional<int> index = canvas.library.find_body("moon");
  if (!index || !canvas.system.scale().is_true()) return;
  const Solid& solid = canvas.body(*index);
  const double altitude_deg = 90 - astro::angle_between(solid.centre_m, canvas.view.offset_m) / astro::degree;
  if (altitude_deg < -2) return;
  const glm::dvec3 to_sun = solid.on_body(glm::normalize(canvas.body(0).centre_m - solid.centre_m));
  moon =
      sky::moonlight_glow(*object_of(canvas.library, solid.target)->magnitude(canvas.system), altitude_deg) *
      sunlit_share(shadows_on(canvas, *index), glm::dvec3(0), to_sun) * immersion;
}

glm::vec3 NightGlow::shown() const {
  constexpr glm::vec3 lamplight{0.00105F, 0.00078F, 0.00052F};
  constexpr glm::vec3 moonlight{0.00030F, 0.00062F, 0.00140F};
  const double adapted = std::pow(total(), -0.35);
  return lamplight * static_cast<float>(lamps * adapted) + moonlight * static_cast<float>(moon * adapted);
}

}  // namespace orrery::scene::space
