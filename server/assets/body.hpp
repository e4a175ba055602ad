#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <glm/vec3.hpp>

#include "server/astro/orbit.hpp"
#include "server/astro/rotation.hpp"

namespace orrery::assets {

enum class BodyType : unsigned char { star, planet, dwarf_planet, moon, asteroid, comet };

/// How the clouds of a map slide round a body, as Jupiter's Red Spot does.
struct MapDrift {
  struct Observation {
    double tdb_days = 0;
    double east_rad = 0;
  };
  std::vector<Observation> observations;  ///< In order of time, and counting whole turns.
  double rate_rad_day = 0;                ///< Before the first observation and after the last.
  double spot_rad = 0;                    ///< The longitude on the map of what was observed.

  /// What a map shows at longitude 0 lies at this body-fixed longitude. It is 0 with no observations.
  double east_rad(double tdb_days) const;
};

/// Equirectangular, north up, east to the right, longitude 0 at the centre. An empty path means none.
struct Maps {
  std::filesystem::path colour;
  std::filesystem::path normals;    ///< Red is east and green is north, with 128 for level ground.
  std::filesystem::path clouds;     ///< Grey: the cover.
  std::filesystem::path lights;     ///< Grey: what shines at night.
  std::filesystem::path water;      ///< Grey: white where the Sun glints.
  std::filesystem::path mollweide;  ///< The globe shows this instead of `colour`. In that projection.
};

/// How much of a body has been photographed.
struct Survey {
  /// The middle of the side that is most worth seeing, on the body's axes.
  std::optional<glm::dvec3> best_side;
  std::string note;  ///< Which parts of its picture are not real.
};

/// Coefficients are per metre at the ground, for red, green and blue.
struct Atmosphere {
  double height_m = 0;
  glm::dvec3 rayleigh_scattering{0};
  double rayleigh_scale_height_m = 1;
  glm::dvec3 haze_scattering{0};
  glm::dvec3 haze_absorption{0};
  double haze_scale_height_m = 1;
  glm::dvec3 haze_asymmetry{0};
  glm::dvec3 ozone_absorption{0};  ///< At the peak of a tent-shaped layer.
  double ozone_peak_m = 0;
  double ozone_half_width_m = 1;
};

struct Rings {
  double inner_m = 0;
  double outer_m = 0;
  std::filesystem::path profile;  ///< RGBA from the inner edge to the outer; alpha is the opacity face on.
};

/// A city, a landing site or a named feature.
struct Place {
  std::string name;
  std::string slug;    ///< Unique on its body: the last part of its id.
  std::string kind;    ///< "city", "crater"...
  std::string region;  ///< Ends with the country: "Ontario, Canada".
  std::string within;  ///< Other regions that hold it, with commas between them. Only search reads them.
  std::string time_zone;
  double latitude_deg = 0;
  double longitude_deg = 0;
  double population = 0;
  double diameter_m = 0;  ///< A feature's size; for a city or a site, a stand-in that ranks it.
  /// Where others of its name lie. "At home" is in its own country.
  enum class Namesakes : unsigned char { none, abroad, at_home } namesakes = Namesakes::none;

  /// With enough of its region to tell it from its namesakes: "Reykjavík", "Cadiz, Philippines".
  std::string full_name() const;
};

class PlaceIndex;
struct Terrain;

struct Body {
  std::string slug;  ///< "io"
  std::string id;    ///< "sun/jupiter/io"
  std::string name;
  std::string about;  ///< A sentence or two for a child.
  BodyType type = BodyType::planet;
  int parent = -1;  ///< Indexes Library::bodies.
  std::vector<int> children;

  glm::dvec3 radii_m{1};  ///< Along the body-fixed axes.
  bool geodetic = false;  ///< Latitude and height follow the ellipsoid's normal, as on the Earth's maps.
  double gm_m3_s2 = 0;
  double geometric_albedo = 0.3;
  glm::vec3 colour{1};  ///< sRGB: its point of light, and its surface when it has no map.

  astro::Orbit orbit;
  double mean_distance_m = 0;  ///< On an open orbit, the least distance.
  double period_days = 0;      ///< Infinite on an open orbit.
  /// TDB days from J2000 between which the orbit is accurate. Equal when it never is.
  double accurate_from_days = 0;
  double accurate_until_days = 0;
  astro::Rotation rotation;

  Maps maps;
  std::shared_ptr<const Terrain> terrain;  ///< Null for a body that is smooth however near one comes.
  MapDrift drift;
  std::filesystem::path shape;  ///< An OBJ file, or empty. Shapes has what is drawn.
  std::filesystem::path
      beneath;  ///< A map of the ground under the clouds that `maps.colour` shows, or empty.
  Survey survey;
  std::optional<Atmosphere> atmosphere;
  std::optional<Rings> rings;
  std::vector<Place> places;                      ///< Largest `diameter_m` first.
  std::shared_ptr<const PlaceIndex> place_index;  ///< Null with no places.
};

}  // namespace orrery::assets
