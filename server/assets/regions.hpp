#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

namespace orrery::assets {

/// The Earth's regions and time zones, which a table of places may refer to.
class Regions {
 public:
  struct Region {
    std::string name;    ///< "England, United Kingdom"
    std::string within;  ///< "North Yorkshire"
    std::string time_zone;
  };

  explicit Regions(const std::filesystem::path& folder);

  /// By GeoNames' codes, such as "GB.ENG.J7". Null if there is none.
  const Region* find(std::string_view code) const;
  /// The zone's own spelling, from its name in any case or from its city alone: "Paris" is "Europe/Paris".
  /// An offset such as "+01:00" stands for itself.
  std::optional<std::string> time_zone(std::string_view typed) const;

 private:
  std::unordered_map<std::string, Region> by_code_;
  std::unordered_map<std::string, std::string> zones_;  ///< Empty for a city in two zones' names.
};

}  // namespace orrery::assets
