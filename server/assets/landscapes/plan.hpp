#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

namespace orrery::assets {

/// What a landscape.ini of Stellarium's says. Angles are degrees, and azimuths are east of north.
struct LandscapePlan {
  /// One equirectangular picture.
  struct Spherical {
    double top = 90;
    double bottom = -90;
  };
  /// One round picture, with the zenith in its middle.
  struct Fisheye {
    double field = 360;
  };
  /// Pictures side by side on a cylinder of radius 1, round a disc of ground that is the last picture.
  struct Strips {
    struct Side {
      std::size_t picture = 0;
      glm::dvec4 corners{0, 0, 1, 1};  ///< Left, bottom, right and top, from the picture's bottom left.
    };
    std::vector<Side> sides;
    int repeats = 1;
    bool by_angle = false;  ///< Rows are even in elevation, and not in height on the cylinder.
    double bottom = 0;      ///< An elevation or a height, as is `top`.
    double top = 0;
    double ground_height = 0;
    double ground_turn = 0;
  };
  /// A skyline, filled with `ground_colour`.
  struct Polygon {
    std::filesystem::path file;
    double degrees_per_unit = 1;
    bool from_zenith = false;
  };

  std::string name;
  std::string author;
  std::string planet = "earth";    ///< A slug.
  std::optional<glm::dvec2> site;  ///< Latitude and longitude.
  std::variant<Spherical, Fisheye, Strips, Polygon> layout{Spherical{90, -90}};
  std::vector<std::filesystem::path> pictures;
  double turn = 0;
  std::optional<glm::dvec3> ground_colour;  ///< Of what lies below the pictures.
};

/// Reads no file: `file` is named in errors, and the plan's paths are beside it. Throws protocol::Error.
LandscapePlan parse_landscape(std::string_view text, const std::filesystem::path& file);

/// The azimuths and elevations in the text of a Polygon's file, in order of azimuth, from 0 to 360.
std::vector<glm::dvec2> parse_skyline(std::string_view text, const LandscapePlan::Polygon& polygon);

}  // namespace orrery::assets
