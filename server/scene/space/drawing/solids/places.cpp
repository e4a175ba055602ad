#include "server/scene/space/drawing/solids/places.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "server/assets/terrain.hpp"
#include "server/scene/space/drawing/solids/relief.hpp"

namespace orrery::scene::space {
namespace {

/// The size by which a place is ranked. Ridges and troughs are long, but few look for them.
double prominence_m(const assets::Place& place) {
  constexpr auto well_known = std::to_array<std::string_view>(
      {"crater", "mountain", "mountain range", "lava plain", "plain", "landmark", "canyon", "valleys"});
  if (place.population > 0 || place.kind.ends_with("site")) return place.diameter_m;
  return place.diameter_m * (std::ranges::find(well_known, place.kind) != well_known.end() ? 0.55 : 0.12);
}

}  // namespace

const std::vector<PlaceNames::Spot>& PlaceNames::spots() const {
  std::call_once(spots_made_, [this] {
    spots_.reserve(body_.places.size());
    for (const assets::Place& place : body_.places) {
      spots_.push_back(
          {sky::surface_point_m(body_.radii_m, body_.geodetic, place.latitude_deg, place.longitude_deg, 0),
           static_cast<float>(prominence_m(place))});
    }
  });
  return spots_;
}

void PlaceNames::draw(Canvas& canvas, const Solid& solid) const {
  constexpr double faintest_px = 16;
  constexpr std::size_t most = 150;
  if (body_.places.empty()) return;
  const double enlarged = solid.seen.radii_m.x / body_.radii_m.x;
  const double focal = canvas.camera().focal * enlarged;
  // A whole globe is left bare; from the ground, places would pile up on the horizon.
  const float near = canvas.view.shows(Layer::names)
                         ? fade(solid.radius_px / canvas.picture.viewport.height, 0.45, 0.7) *
                               fade(solid.altitude_m(), 300, 3000)
                         : 0;
  const auto name = [&](int index, bool is_target) {
    const assets::Place& place = body_.places[index];
    const Target target = sky::place_target(solid.target.index, index);
    const glm::dvec3 point_m = canvas.system.position_m(target) - canvas.view.offset_m;
    const glm::dvec3 sightline_m = solid.lensing * point_m;
    const auto at = canvas.on_screen(sightline_m);
    const double distance_m = glm::length(point_m);
    // The ground underfoot needs no name in a wide picture. On an enlarged body, rounding would shake it.
    if (!at || (distance_m < 100 && (canvas.camera().curved() || !canvas.system.scale().is_true()))) return;
    const double facing = glm::dot(glm::normalize(solid.centre_m - point_m), point_m) / distance_m;
    const double size_px = prominence_m(place) * focal / distance_m;
    const float wanted =
        is_target ? 1
                  : near * fade(size_px * std::sqrt(std::max(facing, 0.0)), faintest_px, 1.5 * faintest_px);
    float presence = wanted * fade(facing, 0.08, 0.25) * canvas.in_the_clear(sightline_m, &solid);
    // No slope is steep enough to hide what is seen from well above.
    if (presence > 0 && solid.land != nullptr && facing < 0.3 && solid.view.distance < 1.01 &&
        land_hides(solid, point_m))
      presence = 0;
    if (presence > 0.5F || is_target) canvas.add_object(target, sightline_m, 0, 5, presence <= 0);
    if (presence <= 0 || !canvas.view.shows(Layer::names)) return;
    const bool is_point = place.population > 0 || is_target;
    canvas.labels.push_back(
        {.text = is_point ? "· " + place.name : place.name,
         .at = *at - glm::dvec2(is_point ? 3 : 0, 0),
         .gap = is_point ? 1.0F : 0.0F,
         .size = 12,
         .colour = {1, 0.96F, 0.86F, 0.92F},
         .priority = is_target ? rank::target : rank::place + std::log10(prominence_m(place) + 1),
         .presence = presence,
         .handle = target.packed()});
  };

  const Target& target = canvas.view.target;
  const int targeted = target.index_among(sky::place_kind) == solid.target.index ? target.part : -1;
  if (targeted >= 0) name(targeted, true);
  if (near == 0) return;

  const std::size_t before = canvas.labels.size();
  const auto large_enough = [&](const assets::Place& place) {
    return place.diameter_m * focal >= faintest_px * solid.altitude_m();
  };
  const auto end = std::ranges::partition_point(body_.places, large_enough) - body_.places.begin();
  const glm::dmat3& icrf_from_body = canvas.system.body(solid.target.index).icrf_from_body;
  const glm::vec3 camera_m = -solid.centre_m * icrf_from_body / enlarged;
  // A place's true height takes tiles to find, so it is first tried on the smooth globe.
  const double relief_m =
      body_.terrain ? std::max(body_.terrain->highest_m, -body_.terrain->lowest_m) : body_.radii_m.x;
  const auto reach = static_cast<float>(canvas.camera().focal / faintest_px);
  const std::vector<Spot>& all = spots();
  for (int index = 0; index < end && canvas.labels.size() < before + most; ++index) {
    const glm::vec3 to_camera_m = camera_m - all[index].point_m;
    const float farthest_m = all[index].prominence_m * reach;
    if (glm::dot(to_camera_m, to_camera_m) < farthest_m * farthest_m &&
        glm::dot(to_camera_m, all[index].point_m) > 0 && index != targeted &&
        canvas.may_show(icrf_from_body * glm::dvec3(-to_camera_m), relief_m))
      name(index, false);
  }
}

}  // namespace orrery::scene::space
