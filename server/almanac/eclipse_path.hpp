#pragma once

#include <memory>
#include <string>
#include <vector>

#include <glm/vec4.hpp>

#include "protocol/degrees.hpp"
#include "server/assets/library.hpp"

namespace orrery::almanac {

/// The map of a solar eclipse.
struct EclipsePath {
  enum class Line : unsigned char {
    centre,
    central_limit,  ///< Round the band in which it is total or annular.
    partial_limit,  ///< Round all that sees any of it.
    partial_step,   ///< Where at most 20, 40, 60 or 80% of the Sun's width is covered.
  };
  /// A piece of a line, mostly under 100 km long. It may cross the date line.
  struct Stroke {
    Line line;
    protocol::LatLng from;
    protocol::LatLng to;
  };

  double greatest_utc_days = 0;
  std::vector<Stroke> strokes;
};

/// How long either side of an eclipse its map is shown.
inline constexpr double eclipse_map_days = 3;

/// Null if there is no eclipse that near. Safe on any thread, and quick enough for every frame: a path takes
/// a few milliseconds once, and the last few are kept.
std::shared_ptr<const EclipsePath> eclipse_path_near(const assets::Library& library, double utc_days);

/// The message for a tap on the map, from which the page asks for that place's times.
std::string eclipse_spot_message(const EclipsePath& path, const protocol::LatLng& place);

/// How every scene draws it.
glm::vec4 ink_of(EclipsePath::Line line);

}  // namespace orrery::almanac
