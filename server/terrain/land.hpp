#pragma once

#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "server/assets/library.hpp"
#include "server/assets/terrain.hpp"
#include "server/terrain/landform.hpp"
#include "server/terrain/lines.hpp"
#include "server/terrain/pyramid.hpp"

namespace orrery::terrain {

/// What of a land's looks depends on the view.
struct Looks {
  static constexpr int count = 24;

  int month = 0;  ///< From 0. Months that look alike are one: see Land::looks.
  bool borders = false;

  int index() const { return 2 * month + (borders ? 1 : 0); }
};

/// The ground of one body, at true scale and on its own axes. Nothing is read until it is needed. Safe on any
/// thread, and it needs neither its body nor its library to last.
class Land : public std::enable_shared_from_this<Land> {
 public:
  enum class Map : unsigned char {
    roughness,
    water,
    heights,
    own_heights,
    colour,
    sea,
    lights,
    clouds,
    own_colour,
  };
  static constexpr int map_count = 9;

  explicit Land(const assets::Body& body);

  const assets::Terrain& terrain() const { return *terrain_; }
  const glm::dvec3& radii_m() const { return radii_m_; }
  const glm::vec3& plain_colour() const { return plain_colour_; }

  glm::dvec3 point_m(const glm::dvec3& up, double height_m) const {
    const glm::dvec3 scaled = up * (geodetic_ ? radii_m_ : over_radii_);
    return (geodetic_ ? scaled * radii_m_ : up) / std::sqrt(glm::dot(scaled, scaled)) + up * height_m;
  }
  /// The other way round: up, and the height above the ellipsoid.
  std::pair<glm::dvec3, double> place_of(const glm::dvec3& point_m) const;

  /// Of the ground above the ellipsoid, with all its made-up detail.
  double height_m(double latitude_deg, double longitude_deg) const;

  /// Null if it has none.
  const Pyramid* map(Map which) const { return maps_[static_cast<int>(which)].get(); }
  const Pyramid* season(int month) const { return seasons_.empty() ? nullptr : seasons_[month].get(); }
  /// The size of the finest real detail in a map.
  double fineness_m(const Pyramid& map) const;
  /// That of a layer of `terrain().detail`.
  const Landform& landform(std::size_t layer) const;
  const MapLines& rivers() const;
  const MapLines& borders() const;

  Looks looks(double utc_days, bool borders) const;
  std::uint64_t owner_of_patches(const Looks& looks) const { return first_owner_ + looks.index(); }

 private:
  template <typename Value>
  class Lazy {
   public:
    const Value& from(const std::filesystem::path& file) const {
      std::call_once(made_, [&] { value_ = std::make_unique<Value>(file); });
      return *value_;
    }

   private:
    mutable std::once_flag made_;
    mutable std::unique_ptr<const Value> value_;
  };

  std::shared_ptr<const assets::Terrain> terrain_;
  glm::dvec3 radii_m_;
  glm::dvec3 over_radii_;
  bool geodetic_;
  glm::vec3 plain_colour_;
  std::uint64_t first_owner_ = Store::new_owners(Looks::count);
  std::vector<std::unique_ptr<const Pyramid>> maps_;
  std::vector<std::shared_ptr<const Pyramid>> seasons_;
  std::vector<std::shared_ptr<const Lazy<Landform>>> landforms_;
  Lazy<MapLines> rivers_;
  Lazy<MapLines> borders_;
};

/// Null for a body with no terrain.
const Land* land_of(const assets::Library& library, int body);

/// Whether placing a camera may call for a tile from the web.
bool has_remote_heights(const assets::Library& library);

/// From 0 for January, as the seasons have it in any age.
int month_of(double utc_days);

}  // namespace orrery::terrain
