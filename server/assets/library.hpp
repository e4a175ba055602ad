#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "render/picture/image.hpp"
#include "server/assets/body.hpp"
#include "server/assets/derived.hpp"
#include "server/astro/units.hpp"

namespace orrery::assets {

class SatelliteStore;
struct SmallBody;

struct Star {
  glm::dvec3 position_m{0};  ///< From the Sun, ICRF, at J2000.
  /// Against the Sun. It gives the true proper motion even at a guessed distance, and has a radial part only
  /// where that is known.
  glm::dvec3 velocity_m_s{0};
  float magnitude = 0;  ///< V, from the Sun, at J2000.
  float b_minus_v = 0;
  float temperature_k = 0;  ///< From the spectral type, or without one from the colour.
  std::uint32_t hip = 0;
  bool distance_measured = true;  ///< Otherwise it is a guess from the brightness.

  /// Where it is seen from the Sun at that time, before aberration.
  glm::dvec3 position_at(double tdb_days) const {
    return position_m + velocity_m_s * (tdb_days * astro::day_s);
  }
};

struct StarNames {
  std::vector<std::string> proper;        ///< The usual one first.
  std::string bayer;                      ///< "α Cen", "α1 Cen" or "61 Cyg".
  std::vector<std::string> designations;  ///< `bayer`, and any others.
};

struct Constellation {
  std::string name;  ///< "Ursa Major"
  std::string slug;
  std::string abbreviation;
  std::string genitive;
  std::string english;
  std::vector<std::pair<int, int>> lines;  ///< Index Library::stars.
  std::vector<std::string> other_names;    ///< "Scorpio"
};

struct Asteroid {
  astro::Ellipse orbit;
  float absolute_magnitude = 0;
  bool trojan = false;
};

struct Credit {
  std::string what;
  std::string by;
  std::string licence;
};

/// Another name that people search for, such as "Sea of Tranquility".
struct Alias {
  std::string id;
  std::string name;
};

/// Everything in the data folder, loaded once and never changed.
struct Library {
  std::filesystem::path folder;  ///< For catalogues that are read only when they are first needed.
  std::optional<std::filesystem::path> users_folder;
  std::vector<Body> bodies;                       ///< The Sun first, and parents before their children.
  std::vector<Star> stars;                        ///< Brightest first.
  std::unordered_map<int, StarNames> star_names;  ///< By index in `stars`.
  std::vector<Constellation> constellations;
  std::vector<Asteroid> asteroids;
  std::shared_ptr<const std::vector<SmallBody>> dropped;  ///< The user's files of orbits; may be null.
  std::shared_ptr<SatelliteStore> satellites;             ///< The one part that changes, behind its own lock.
  std::filesystem::path milky_way;  ///< Equirectangular in ICRF, as the maps of bodies: east to the right.
  std::filesystem::path font;
  std::vector<Credit> credits;
  std::vector<Alias> aliases;
  /// Other names of countries and regions, by their usual one: "España" under "Spain".
  std::unordered_map<std::string, std::vector<std::string>> region_names;
  std::vector<int> star_by_hip;  ///< Indexes `stars`; -1 where the catalogue skips a number.
  Derived indexes;

  /// An index that a layer above makes from the library, once.
  template <typename Index>
  const Index& derived() const {
    return indexes.from<Index>(*this);
  }

  std::optional<int> find_body(std::string_view slug) const;
  std::optional<int> find_star(std::uint32_t hip) const;
  std::optional<int> find_constellation(std::string_view slug) const;
  /// The one that a star's designation names, if it has one.
  const Constellation* constellation_of(int star) const;
  std::optional<int> find_place(int body, std::string_view slug) const;
  /// Indexes the body's places; none if there is none within that arc. Quick enough for every frame.
  std::optional<int> nearest_place(int body, double latitude_deg, double longitude_deg,
                                   double reach_deg) const;
};

/// `extra` adds or overrides descriptors and maps. Throws protocol::Error naming the file, field and reason.
std::shared_ptr<const Library> load_library(const std::filesystem::path& data,
                                            const std::optional<std::filesystem::path>& extra = {});

/// A JPEG or PNG, as 1 or 4 channels.
picture::Image read_image(const std::filesystem::path& file, int channels);

/// An estimate from the temperature and the absolute magnitude.
double radius_m(const Star& star);

}  // namespace orrery::assets
