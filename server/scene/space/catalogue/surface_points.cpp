#include "server/scene/space/catalogue/surface_points.hpp"

#include <cmath>

#include <fmt/format.h>

#include "protocol/degrees.hpp"
#include "protocol/link.hpp"
#include "server/scene/space/catalogue/targets.hpp"

namespace orrery::scene::space {
namespace {

std::optional<SurfacePoint> point_on(const std::optional<Target>& ground,
                                     const std::optional<protocol::LatLng>& at) {
  if (!at || !ground || ground->kind != Target::Kind::body) return std::nullopt;
  return SurfacePoint{ground->index, at->latitude_deg, std::remainder(at->longitude_deg, 360)};
}

}  // namespace

std::string id_of(const assets::Library& library, const SurfacePoint& point) {
  return fmt::format("{}@{},{}", library.bodies[point.body].id, protocol::write_number(point.latitude_deg, 6),
                     protocol::write_number(point.longitude_deg, 6));
}

std::optional<SurfacePoint> point_with_id(const assets::Library& library, std::string_view id) {
  const std::size_t at = id.find('@');
  if (at == std::string_view::npos) return std::nullopt;
  return point_on(find_target(library, at == 0 ? "earth" : id.substr(0, at)),
                  protocol::as_lat_lng(id.substr(at + 1)));
}

std::optional<SurfacePoint> point_typed(const assets::Library& library, std::string_view query,
                                        std::string_view within) {
  const auto at = protocol::as_lat_lng(query);
  if (!at) return point_with_id(library, query);
  const Target scope = target_named(library, within.empty() ? "earth" : within);
  const bool holds_the_earth = scope.kind == Target::Kind::galaxy || scope == Target{};
  return point_on(holds_the_earth ? find_target(library, "earth") : scope, at);
}

std::string name_of(const SurfacePoint& point, int decimals) {
  return fmt::format("{0:.{4}f}° {1}, {2:.{4}f}° {3}", std::abs(point.latitude_deg),
                     point.latitude_deg < 0 ? 'S' : 'N', std::abs(point.longitude_deg),
                     point.longitude_deg < 0 ? 'W' : 'E', decimals);
}

std::optional<Target> nearest_to(const assets::Library& library, const SurfacePoint& point) {
  const auto place = library.nearest_place(point.body, point.latitude_deg, point.longitude_deg, 1);
  if (!place) return std::nullopt;
  return Target{Target::Kind::place, point.body, *place};
}

std::string detail_of(const assets::Library& library, const SurfacePoint& point) {
  const assets::Body& body = library.bodies[point.body];
  const auto near = nearest_to(library, point);
  if (!near) return "On " + name_in_sentence(body);
  const assets::Place& place = body.places[near->place];
  return fmt::format("Near {}, {}", place.name,
                     place.region.empty() ? "on " + name_in_sentence(body) : place.region);
}

}  // namespace orrery::scene::space
