#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "server/sky/object.hpp"

namespace orrery::sky {

/// A point on a body, known only by its coordinates.
struct SurfacePoint {
  int body = 0;
  double latitude_deg = 0;
  double longitude_deg = 0;
};

/// "sun/earth@48.8584,2.2945"
std::string id_of(const assets::Library& library, const SurfacePoint& point);
std::optional<SurfacePoint> point_with_id(const assets::Library& library, std::string_view id);
/// Such an id, or coordinates alone: on the body that `within` names, or else on the Earth.
std::optional<SurfacePoint> point_typed(const assets::Library& library, std::string_view query,
                                        std::string_view within);

/// "48.8584° N, 2.2945° E"
std::string name_of(const SurfacePoint& point, int decimals);
/// "Near Paris, France", "On Mars"
std::string detail_of(const assets::Library& library, const SurfacePoint& point);
std::optional<Target> nearest_to(const assets::Library& library, const SurfacePoint& point);

FactSheet facts_about(const assets::Library& library, const SurfacePoint& point, const astro::Instant& time);
/// The same for a named place on the body `ground`.
FactSheet place_facts(const assets::Library& library, int ground, const assets::Place& place,
                      const std::string& detail, const astro::Instant& time);

}  // namespace orrery::sky
