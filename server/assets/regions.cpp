#include "server/assets/regions.hpp"

#include <algorithm>
#include <vector>

#include <fnmatch.h>

#include "server/assets/fields.hpp"
#include "server/assets/table.hpp"

namespace orrery::assets {

Regions::Regions(const std::filesystem::path& folder) {
  read_table(folder / "geonames.tsv", "code\tregion\twithin\ttime_zone", [&](const Row& row) {
    if (by_code_.empty()) by_code_.reserve(row.likely_rows);
    by_code_.emplace(row.text(0), Region{row.text(1), row.text(2), row.text(3)});
  });
  std::vector<std::string> zones;
  read_table(folder / "time-zones.tsv", "name", [&](const Row& row) { zones.push_back(row.text(0)); });
  for (const std::string& zone : zones) {
    if (zone.starts_with("Etc/")) continue;  // Etc/GMT+1 is an hour behind, which nobody means by GMT+1.
    const auto [entry, added] = zones_.emplace(lower_case(zone.substr(zone.rfind('/') + 1)), zone);
    if (!added) entry->second.clear();
  }
  for (const std::string& zone : zones) zones_[lower_case(zone)] = zone;
}

const Regions::Region* Regions::find(std::string_view code) const {
  const auto found = by_code_.find(std::string(code));
  return found == by_code_.end() ? nullptr : &found->second;
}

std::optional<std::string> Regions::time_zone(std::string_view typed) const {
  std::string key = lower_case(std::string(typed));
  if (fnmatch("[-+][01][0-9]:[0-5][0-9]", key.c_str(), 0) == 0) return key;
  std::ranges::replace(key, ' ', '_');
  const auto found = zones_.find(key);
  if (found == zones_.end() || found->second.empty()) return std::nullopt;
  return found->second;
}

}  // namespace orrery::assets
