#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <glm/vec3.hpp>

#include "server/assets/library.hpp"

namespace orrery::assets {

/// Galaxies come first, and of them the discs.
enum class DeepType : unsigned char {
  spiral,
  barred,
  lenticular,
  elliptical,
  irregular,
  dwarf,
  galaxy,  ///< Of no known class.
  group,   ///< Of galaxies.
  globular,
  open,
  nebula,
  reflection,
  planetary,
  remnant,
  dark,
  black_hole,
  stars,    ///< One or a few, which the cataloguer took for a nebula.
  missing,  ///< Nothing is at the catalogue's place.
};

enum class DistanceBasis : unsigned char { unknown, measured, redshift, virgo_member };

/// A galaxy, nebula or cluster, as it is seen from the Sun.
struct DeepObject {
  std::string designations;  ///< "M 31|NGC 224", the best known first. A few objects have only a name.
  std::string name;          ///< Empty if it goes by its designation.
  std::string other_names;   ///< Parted by '|'.
  std::string about;
  DeepType type = DeepType::galaxy;
  DistanceBasis basis = DistanceBasis::unknown;
  glm::dvec3 direction{0};  ///< ICRF, of length 1.
  double distance_m = 0;    ///< If unknown, one that is usual for its type.
  std::optional<float> magnitude;
  float major_rad = 0;  ///< Its whole length; 0 if unknown.
  float minor_rad = 0;
  float angle_rad = 0;           ///< Of its length, east of north.
  float appeal = 0;              ///< As a showpiece's; 0 for most.
  std::vector<int> photographs;  ///< That show it, the best first.

  glm::dvec3 position_m() const { return direction * distance_m; }
  double radius_m() const { return distance_m * major_rad / 2; }
  bool has_distance() const { return basis != DistanceBasis::unknown; }
  bool is_galaxy() const { return type <= DeepType::galaxy; }
  bool is_messier() const { return designations.starts_with("M "); }
  std::string_view designation() const {
    return std::string_view(designations).substr(0, designations.find('|'));
  }
  /// Whether that is a catalogue and a plain number. If not, it has a name.
  bool is_numbered() const;
  /// Whether it is a group, and the other is one of its galaxies.
  bool holds(const DeepObject& other) const;
};

struct Photograph {
  std::filesystem::path file;
  int subject = 0;  ///< It stands at that object's distance.
  int width_px = 0;
  std::array<glm::dvec3, 4> corners{};  ///< Directions: top left, top right, bottom right, bottom left.
  std::string by;
  std::string licence;
  std::filesystem::path starless;  ///< For a view from close by; most have none.

  double width_rad() const;
};

/// The folder deep-sky. Get it with Library::derived(). Throws protocol::Error "bad_data".
struct DeepSky {
  explicit DeepSky(const Library& library);

  std::vector<DeepObject> objects;  ///< Brightest first, then those with no magnitude.
  std::vector<Photograph> photographs;
  std::vector<int> unnumbered;
  std::filesystem::path models;
};

}  // namespace orrery::assets
