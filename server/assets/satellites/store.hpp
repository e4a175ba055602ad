#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "server/assets/derived.hpp"
#include "server/assets/satellites/element_sets.hpp"
#include "server/astro/sgp4/propagator.hpp"

namespace orrery::assets {

/// Further than this from its elements, a satellite could be anywhere along its orbit.
inline constexpr double fresh_days = 30;

struct Satellite {
  int number = 0;
  std::string name;
  std::string launch;
  std::optional<float> standard_magnitude;      ///< At 1,000 km, half lit.
  std::vector<astro::sgp4::Propagator> orbits;  ///< In order of epoch; at least one.

  const astro::sgp4::Propagator& nearest_orbit(double utc_days) const;
  /// Null if even that one is too far from the date.
  const astro::sgp4::Propagator* fresh_orbit(double utc_days) const;
};

/// Every satellite that was known at one moment. It never changes.
struct SatelliteSet {
  std::vector<Satellite> all;  ///< In order of number.
  Derived indexes;

  const Satellite* find(int number) const;
};

/// The packaged satellites with the user's, which may be brought up to date while pictures are being drawn.
/// Nothing is read until it is needed. Safe on any thread.
class SatelliteStore {
 public:
  explicit SatelliteStore(std::filesystem::path folder) : folder_(std::move(folder)) {}

  std::shared_ptr<const SatelliteSet> current() const;
  /// The same, or null if it is plain without looking that none is fresh at that time.
  std::shared_ptr<const SatelliteSet> near(double utc_days) const;

  /// Each satellite's sets replace its older ones from earlier calls. Those that are not among them stay.
  void update(const std::vector<ElementSet>& sets);
  /// The same on any server that was given the same sets; 0 before any.
  std::size_t revision() const;

 private:
  using Given = std::multimap<int, ElementSet>;
  std::shared_ptr<const SatelliteSet> joined_with_packaged(const Given& given) const;

  std::filesystem::path folder_;
  std::mutex updating_;
  Given given_;

  mutable std::mutex mutex_;  ///< For the rest.
  mutable std::shared_ptr<const SatelliteSet> current_;
  std::vector<double> given_epochs_;  ///< In order.
  std::size_t revision_ = 0;
};

}  // namespace orrery::assets
