#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <glm/mat3x3.hpp>
#include <glm/vec3.hpp>

#include "server/assets/library.hpp"
#include "server/astro/time.hpp"
#include "server/sky/target.hpp"

namespace orrery::sky {

class NameList;
class System;
struct Motions;
struct Night;
struct Showpiece;

/// A thing as an observer sees it: where its light left it, at the observer's scale.
struct ApparentState {
  glm::dvec3 position_m{0};  ///< From the anchor's centre, ICRF.
  glm::dvec3 radii_m{1};
  glm::dmat3 icrf_from_body{1};  ///< For what has no ground, the ecliptic of date.
  astro::Instant time;           ///< When the light left.
};

struct Fact {
  std::string label;
  std::string value;
};

/// What the panel says about a thing, in plain words and units.
struct FactSheet {
  std::string about;
  std::vector<Fact> facts;  ///< The most telling first.
};

/// The ways in which a camera can show a thing well.
namespace framing {

/// It flies up until the thing fills most of the picture.
struct Globe {
  bool from_any_side = false;  ///< It has no night side, so a flight goes straight to it.
};
/// It stands there.
struct Standpoint {
  const assets::Place* place = nullptr;
};
/// It stays in the solar system, and faces the thing.
struct Figure {
  std::vector<Target> outline;
  double width_rad = 0;  ///< Of one so small that the field must narrow to show it.
};
/// It flies up to a cloud of stars, gas or galaxies, which it can circle and enter.
struct Cloud {
  glm::dvec3 side{0, 0, 1};  ///< From its centre towards the camera.
  glm::dvec3 up{0, 1, 0};
  double span_m = 0;  ///< What the picture should hold; without it, the thing's own width.
};
/// It looks down on a plane, whose pole is the z axis, from the side of -x.
struct Disc {
  glm::dmat3 icrf_from_disc{1};
  double sun_distance_m = 0;  ///< From its centre.
};

/// It is too small to draw as more than a point.
struct Point {
  std::optional<Target> host;  ///< The planet that it circles closely. A camera that rides it turns with it.
};

}  // namespace framing

using Framing = std::variant<framing::Globe, framing::Standpoint, framing::Figure, framing::Cloud,
                             framing::Disc, framing::Point>;

/// A ball to fill the picture with, and the side to see it from. Vectors are ICRF.
struct Vantage {
  Target anchor;
  glm::dvec3 centre_m{0};    ///< From the anchor's.
  glm::dvec3 side{0, 0, 1};  ///< A unit vector, towards the camera.
  glm::dvec3 up{0, 1, 0};
  double radius_m = 1;
};

/// Anything that can be named. It is made on demand from a Target, refers to the library, and keeps nothing.
class Object {
 public:
  Object(const assets::Library& library, const Target& target) : library_(library), target_(target) {}
  virtual ~Object() = default;

  // Names and facts
  /// As a link's target: "sun/earth/paris", "hip:32349".
  virtual std::string id() const = 0;
  virtual std::string name() const = 0;
  /// Enough to tell it from its namesakes: "Cadiz, Philippines".
  virtual std::string full_name() const { return name(); }
  /// "the Moon", "Mars"
  virtual std::string name_in_sentence() const { return full_name(); }
  /// The `kind` of the routes and messages: "planet", "place".
  virtual std::string_view type() const = 0;
  /// "Moon of Saturn", "City, France"
  virtual std::string detail() const = 0;
  /// What may be typed beside its name in a search, besides its regions.
  virtual std::vector<std::string> keywords() const { return {detail()}; }
  virtual std::vector<std::string_view> regions() const { return {}; }
  virtual FactSheet facts(const astro::Instant& time) const = 0;

  /// Why it cannot be shown at that time, in whole sentences. Its position then means nothing.
  virtual std::optional<std::string> absence(const astro::Instant& /*time*/) const { return std::nullopt; }

  // Relations
  /// What it goes round, or lies on.
  virtual std::optional<Target> parent() const { return std::nullopt; }
  /// What goes round it; of a crowd, the largest.
  virtual std::vector<Target> children() const { return {}; }
  /// For a search within it.
  virtual bool contains(const Target& other) const { return other == target_; }
  /// The body or star that a camera there rides on: itself, or its ground. None if one cannot be at it.
  virtual std::optional<Target> anchor() const { return std::nullopt; }
  /// Whether one can stand on it.
  virtual bool has_ground() const { return false; }

  // Position, size and brightness
  /// From the Sun's centre, where it is at the system's time.
  virtual glm::dvec3 heliocentric_m(const System& system) const = 0;
  /// Against the Sun, at true scale, for an observer who rides it. A star is taken to be at rest.
  virtual glm::dvec3 velocity_m_s(const astro::Instant& /*time*/) const { return glm::dvec3(0); }
  /// From the anchor's centre, with light time and aberration.
  virtual glm::dvec3 position_m(const System& system) const;
  virtual ApparentState apparent(const System& system) const;
  /// At true scale; 0 for a point or a figure.
  virtual double radius_m() const { return 0; }
  /// How far its rings reach, in its own radii; 0 without any.
  virtual double rings_radii() const { return 0; }
  /// V, above any air, and without eclipses. None for what does not shine as one light.
  virtual std::optional<double> magnitude(const System& /*system*/) const { return std::nullopt; }
  virtual Framing framing() const = 0;
  /// Where there is more to see than the thing itself, such as a tail or an orbit. It comes before the
  /// framing.
  virtual std::optional<Vantage> vantage(const System& /*system*/) const { return std::nullopt; }

 protected:
  const assets::Library& library() const { return library_; }
  const Target& target() const { return target_; }

 private:
  const assets::Library& library_;
  Target target_;
};

/// What is true of all the objects of one class. Each is a file in kinds/, and a row in kinds.cpp.
struct ObjectKind {
  std::unique_ptr<const Object> (*make)(const assets::Library&, const Target&) = nullptr;
  /// From the parts between an id's slashes, each as a slug. There is at least one.
  std::optional<Target> (*with_id)(const assets::Library&, std::span<const std::string> slugs) = nullptr;
  void (*list_names)(const assets::Library&, NameList&) = nullptr;
  /// How fast they move, between two moments of one observer. Null if they move only with other things.
  void (*list_motions)(const System& now, const System& later, Motions&) = nullptr;
  /// Adds those that may be worth going out to see. Null if none are.
  void (*list_showpieces)(const assets::Library&, const Night&, std::vector<Showpiece>&) = nullptr;
  /// Further names, which may change while the server runs. Null if there are none.
  std::shared_ptr<const NameList> (*changing_names)(const assets::Library&) = nullptr;
};

/// For ObjectKind::make.
template <typename Class>
std::unique_ptr<const Object> make_object(const assets::Library& library, const Target& target) {
  return std::make_unique<const Class>(library, target);
}

/// The earlier one wins a tie, for an id and in search.
std::span<const ObjectKind* const> all_kinds();

inline std::unique_ptr<const Object> object_of(const assets::Library& library, const Target& target) {
  return target.kind->make(library, target);
}
inline std::string id_of(const assets::Library& library, const Target& target) {
  return object_of(library, target)->id();
}
inline std::string name_of(const assets::Library& library, const Target& target) {
  return object_of(library, target)->name();
}
/// The body or star that a position near it is measured from: the Sun, if it has none of its own.
inline Target anchor_of(const assets::Library& library, const Target& target) {
  return object_of(library, target)->anchor().value_or(sun_target);
}
inline bool has_ground(const assets::Library& library, const Target& target) {
  return object_of(library, target)->has_ground();
}
template <typename Style>
std::optional<Style> framed_as(const assets::Library& library, const Target& target) {
  Framing framing = object_of(library, target)->framing();
  return std::holds_alternative<Style>(framing) ? std::optional(std::get<Style>(std::move(framing)))
                                                : std::nullopt;
}
/// The planet that a satellite circles; none for anything else.
inline std::optional<Target> host_of(const assets::Library& library, const Target& target) {
  return framed_as<framing::Point>(library, target).value_or(framing::Point{}).host;
}

inline Target earth_target(const assets::Library& library) {
  return body_target(library.find_body("earth").value_or(0));
}

}  // namespace orrery::sky
