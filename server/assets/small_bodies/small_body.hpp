#pragma once

#include <filesystem>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/assets/body.hpp"
#include "server/astro/course.hpp"
#include "server/astro/rotation.hpp"

namespace orrery::assets {

/// The parts of a name as JPL or the Minor Planet Center write it.
struct Designation {
  std::string code;    ///< "4", "2024 YR4", "1P", "C/1995 O1"; for a craft, its name.
  std::string proper;  ///< "Vesta", "Hale-Bopp"; empty if it has none.
  std::string whole;   ///< "4 Vesta", "C/1995 O1 (Hale-Bopp)"
  bool of_comet = false;

  /// From any of "4 Vesta (A807 FA)", "(4) Vesta", "Hale-Bopp (C/1995 O1)", "Juno (spacecraft) (-61)"...
  static Designation read(std::string_view text);
};

/// An asteroid, a comet or a spacecraft.
struct SmallBody {
  enum class Type : unsigned char { asteroid, dwarf_planet, comet, spacecraft };

  Designation designation;
  Type type = Type::asteroid;
  std::string name;  ///< Its label.
  std::string slug;
  std::vector<std::string> other_names;
  std::string about;
  bool notable = false;        ///< People ask for it by name.
  std::filesystem::path file;  ///< The user's, if its course is from one.
  std::optional<int> body;     ///< The body with a descriptor that stands in for it.

  astro::Course course;
  /// TDB days from J2000 between which the course's orbits apply.
  double from_days = -std::numeric_limits<double>::infinity();
  double until_days = std::numeric_limits<double>::infinity();

  /// H and G; for a comet, the magnitude at 1 au from both the Sun and the eye, and the factor of log r.
  std::optional<double> magnitude;
  std::optional<double> slope;
  std::optional<glm::dvec3> radii_m;
  std::optional<double> albedo;
  std::optional<double> turn_days;
  std::optional<astro::IauRotation> rotation;
  std::filesystem::path map;
  Survey survey;

  bool exists_at(double tdb_days) const {
    return course.table.covers(tdb_days) ||
           (!course.orbits.empty() && tdb_days >= from_days && tdb_days <= until_days);
  }
};

/// With the name, slug and type that go with a designation.
SmallBody small_body_called(std::string_view text);

/// Elements round the Sun, on the J2000 ecliptic.
struct CometaryElements {
  double perihelion_au = 0;
  double eccentricity = 0;
  double inclination_deg = 0;
  double node_deg = 0;
  double argument_deg = 0;
  double perihelion_jd = 0;

  /// Sets the perihelion's distance and time. The eccentricity must be set already.
  void place(double axis_au, double mean_anomaly_deg, double epoch_jd);
  /// What is wrong with them, or nothing.
  std::optional<std::string> fault() const;
  astro::Conic conic() const;
};

/// From widths such as "14.9x8.2" or "939.4".
std::optional<glm::dvec3> radii_from_km(std::string_view widths);

}  // namespace orrery::assets
