#include "server/scene/space/drawing/solids/landscape.hpp"

#include <algorithm>
#include <cmath>

#include "server/astro/units.hpp"
#include "server/scene/space/drawing/shadows.hpp"
#include "server/scene/space/model/landscapes.hpp"

namespace orrery::scene::space {
namespace {

/// What the white of a photograph that was taken by day looks like now.
glm::vec3 light_on_landscape(const Canvas& canvas, const Exposure& exposure, double sun_sine) {
  constexpr glm::vec3 night{0.07F, 0.085F, 0.125F};
  constexpr glm::vec3 low_sun{1, 0.88F, 0.76F};
  constexpr glm::vec3 dusk{0.72F, 0.8F, 1};
  const Solid& ground = canvas.anchor();
  if (exposure.air == nullptr) {
    const double lit =
        sunlit_share(shadows_on(canvas, ground.target.index),
                     ground.on_body(glm::normalize(-ground.centre_m)), sun_direction(canvas, ground));
    return glm::mix(night, glm::vec3(1),
                    static_cast<float>(std::sqrt(lit) * glm::smoothstep(-0.03, 0.12, sun_sine)));
  }
  // The sky's light has the twilight and any eclipse in it.
  const auto level = static_cast<float>(std::pow(std::clamp(2 * exposure.air->sky_level(), 0.0, 1.0), 0.3));
  const glm::vec3 sunny =
      glm::mix(low_sun, glm::vec3(1), static_cast<float>(glm::smoothstep(0.03, 0.3, sun_sine)));
  return glm::mix(night, glm::mix(dusk, sunny, static_cast<float>(glm::smoothstep(-0.06, 0.02, sun_sine))),
                  level);
}

}  // namespace

const assets::Landscape* shown_landscape(const assets::Library& library, const ViewState& view) {
  constexpr double highest_m = 100;
  const assets::Landscape* landscape = landscape_of(library, view);
  if (landscape == nullptr || view.anchor.body() != landscape->body) return nullptr;
  return Ground(library, view).height_m(view.offset_m) > highest_m ? nullptr : landscape;
}

void draw_landscape(Canvas& canvas, const Exposure& exposure) {
  const ViewState& view = canvas.view;
  const assets::Landscape* landscape = shown_landscape(canvas.library, view);
  if (landscape == nullptr) return;
  const Ground ground(canvas.library, view);
  const glm::dmat3 icrf_from_enu = ground.icrf_from_enu(view.offset_m);
  const double sun_sine = glm::dot(icrf_from_enu[2], glm::normalize(canvas.body(0).centre_m));
  canvas.add(picture::Landscape{landscape->panorama, landscape->top_deg() * astro::degree, icrf_from_enu,
                                light_on_landscape(canvas, exposure, sun_sine) * std::sqrt(exposure.gain)});

  const auto cover = [&](const glm::dvec2& at) {
    const glm::dvec3 enu = canvas.camera().ray(at) * icrf_from_enu;
    return landscape->cover(std::atan2(enu.x, enu.y) / astro::degree,
                            std::atan2(enu.z, std::hypot(enu.x, enu.y)) / astro::degree);
  };
  for (WantedLabel& label : canvas.labels) label.presence *= 1 - cover(label.at);
  for (picture::Object& object : canvas.picture.objects) {
    if (object.handle != view.anchor.packed() && cover(object.at) > 0.5F) object.hidden = true;
  }
}

}  // namespace orrery::scene::space
