#pragma once

#include <array>
#include <bitset>
#include <optional>
#include <string>

#include <glm/mat3x3.hpp>
#include <glm/vec3.hpp>

#include "server/scene/common/scene.hpp"
#include "server/scene/space/model/diagrams.hpp"
#include "server/sky/ground.hpp"

namespace orrery::scene::space {

enum class Layer : unsigned char {
  figures,
  asterisms,
  boundaries,
  art,
  star_names,
  names,
  orbits,
  equatorial_grid,
  ecliptic_grid,
  galactic_grid,
  radiants,
  eclipse_path,
  borders,
  milky_way,
  deep_sky,
  atmosphere,
  clouds,
  terrain,
  belt,
  satellites,
  horizon_grid,
  meridian,
  analemma,
  axis,
  tropics,
  sunlight,
  shadows,
  foci,
  speed,
  areas,
  panels,
};

/// In the order of Layer.
inline constexpr auto layer_rows = std::to_array<LayerRow>({
    {"figures", LayerGroup::annotation, "a", "Constellations", 'a'},
    {"asterisms", LayerGroup::annotation, "K", "Asterisms, such as the Plough", 0, false},
    {"boundaries", LayerGroup::annotation, "B", "Constellation boundaries", 0, false},
    {"art", LayerGroup::annotation, "R", "Constellation art", 0, false},
    {"starNames", LayerGroup::annotation, "s", "Star names", 'l'},
    {"names", LayerGroup::annotation, "p", "Planet, moon and place names", 'p'},
    {"orbits", LayerGroup::annotation, "o", "Orbits", 'o'},
    {"equatorialGrid", LayerGroup::annotation, ";", "Equatorial grid", 'e', false},
    {"eclipticGrid", LayerGroup::annotation, "E", "Ecliptic grid", 'c', false},
    {"galacticGrid", LayerGroup::annotation, "G", "Galactic grid", 'g', false},
    {"radiants", LayerGroup::annotation, "M", "Meteor showers"},
    {"eclipsePath", LayerGroup::annotation, "P", "Path of a solar eclipse", 0, false},
    {"borders", LayerGroup::annotation, "F", "Borders of countries", 0, false},
    {"milkyWay", LayerGroup::nature, "U", "Milky Way", 'U'},
    {"deepSky", LayerGroup::nature, "X", "Galaxies, nebulae and clusters"},
    {"atmosphere", LayerGroup::nature, "A", "Atmospheres"},
    {"clouds", LayerGroup::nature, "C", "Clouds"},
    {"terrain", LayerGroup::nature, "H", "Hills and mountains"},
    {"belt", LayerGroup::nature, "b", "Asteroid and Kuiper belts"},
    {"satellites", LayerGroup::nature, "I", "All satellites", 0, false},
    {"horizonGrid", LayerGroup::diagram, "", "Horizon grid", 0, false},
    {"meridian", LayerGroup::diagram, "", "Meridian", 0, false},
    {"analemma", LayerGroup::diagram, "", "The Sun at this hour, all year", 0, false},
    {"axis", LayerGroup::diagram, "", "Axis and tilt", 0, false},
    {"tropics", LayerGroup::diagram, "", "Equator, tropics and polar circles", 0, false},
    {"sunlight", LayerGroup::diagram, "", "Direction of sunlight", 0, false},
    {"shadows", LayerGroup::diagram, "", "Shadow cones", 0, false},
    {"foci", LayerGroup::diagram, "", "Foci, nearest and farthest points", 0, false},
    {"speed", LayerGroup::diagram, "", "Speed", 0, false},
    {"areas", LayerGroup::diagram, "", "Equal areas in equal times", 0, false},
    {"panels", LayerGroup::panels, "v", "Panels", 'v'},
});
static_assert(layer_rows.size() == static_cast<std::size_t>(Layer::panels) + 1);

using sky::ApparentState;
using sky::Ground;
using sky::Lens;
using sky::sun_target;
using sky::System;
using sky::Target;

/// Where the camera is and what it shows: all that a picture depends on. Navigation makes it, and drawing
/// reads it.
struct ViewState {
  astro::Instant time;
  Target anchor;           ///< A body or a star.
  glm::dvec3 offset_m{0};  ///< Of the camera from the anchor's centre, ICRF.
  glm::dmat3 icrf_from_eye{1};
  double fov_rad = 0.785;  ///< A fisheye and a panorama show a multiple of it: see projection.hpp.
  picture::Projection projection = picture::Projection::perspective;
  double bend = 1;                 ///< As picture::Camera's. No link holds it.
  std::optional<double> tilt_rad;  ///< Of the dome that a fisheye is for.
  bool chart = false;              ///< Black on white.
  Target target;
  std::bitset<layer_rows.size()> layers;
  double scale = 1;  ///< 0 is schematic and 1 is true.
  double exposure_stops = 0;
  std::optional<double> star_limit_mag;
  int bortle = 1;                ///< The light pollution of the Earth's night sky.
  std::optional<int> culture;    ///< Among assets::Patterns; none for the western one.
  std::optional<int> landscape;  ///< Among assets::Landscapes. It shows from the ground of its own body.
  bool landed = false;           ///< Shows the compass points, with the names.
  bool sky_window = false;       ///< A phone held up to the sky: shows a horizon line.
  Diagrams diagrams;

  bool shows(Layer layer) const { return layers[static_cast<std::size_t>(layer)]; }
  /// What the sky needs to know of it.
  operator sky::Observer() const { return {time, anchor, offset_m, scale, shows(Layer::atmosphere)}; }
};

/// Whether the camera is landed, or so near the ground that its viewer would say so.
bool is_on_ground(const assets::Library& library, const ViewState& view);
/// Whether the target is the camera's anchor, or lies on it. The Sun stands for what has no anchor.
bool is_at_target(const assets::Library& library, const ViewState& view);
/// Whether the camera is on the ground, and the target below its horizon.
bool target_is_down(const assets::Library& library, const ViewState& view);

/// The middle of the cloud that the camera circles, from its anchor: its target, once it is out among the
/// stars.
std::optional<glm::dvec3> circled_cloud_m(const assets::Library& library, const ViewState& view);

/// A level eye: `azimuth_deg` is east of north, and `elevation_deg` above the horizon.
glm::dmat3 enu_from_eye(double azimuth_deg, double elevation_deg);

}  // namespace orrery::scene::space
