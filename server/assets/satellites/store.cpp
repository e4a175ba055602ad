#include "server/assets/satellites/store.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include <fmt/format.h>

#include "server/assets/files.hpp"
#include "server/assets/table.hpp"

namespace orrery::assets {
namespace {

/// The epochs of sky/satellites.tle lie from 1 to 20 June 2022.
constexpr double packaged_from_days = 8186.5;
constexpr double packaged_until_days = 8206.5;

double epoch_of(const astro::sgp4::Propagator& orbit) { return orbit.elements().epoch_utc_days; }

}  // namespace

const astro::sgp4::Propagator& Satellite::nearest_orbit(double utc_days) const {
  const auto next = std::ranges::upper_bound(orbits, utc_days, {}, epoch_of);
  if (next == orbits.begin()) return *next;
  return next == orbits.end() || utc_days - epoch_of(next[-1]) < epoch_of(*next) - utc_days ? next[-1]
                                                                                            : *next;
}

const astro::sgp4::Propagator* Satellite::fresh_orbit(double utc_days) const {
  const astro::sgp4::Propagator& orbit = nearest_orbit(utc_days);
  return std::abs(utc_days - epoch_of(orbit)) <= fresh_days ? &orbit : nullptr;
}

const Satellite* SatelliteSet::find(int number) const {
  const auto found = std::ranges::lower_bound(all, number, {}, &Satellite::number);
  return found != all.end() && found->number == number ? &*found : nullptr;
}

std::shared_ptr<const SatelliteSet> SatelliteStore::current() const {
  const std::scoped_lock lock(mutex_);
  if (!current_) current_ = joined_with_packaged({});
  return current_;
}

std::shared_ptr<const SatelliteSet> SatelliteStore::near(double utc_days) const {
  if (utc_days >= packaged_from_days - fresh_days && utc_days <= packaged_until_days + fresh_days)
    return current();
  const std::scoped_lock lock(mutex_);
  const auto epoch = std::ranges::lower_bound(given_epochs_, utc_days - fresh_days);
  return epoch != given_epochs_.end() && *epoch <= utc_days + fresh_days ? current_ : nullptr;
}

void SatelliteStore::update(const std::vector<ElementSet>& sets) {
  const std::scoped_lock one_at_a_time(updating_);
  for (const ElementSet& set : sets) {
    for (auto [held, end] = given_.equal_range(set.number); held != end;)
      held = held->second.elements.epoch_utc_days <= set.elements.epoch_utc_days ? given_.erase(held)
                                                                                 : std::next(held);
  }
  for (const ElementSet& set : sets) given_.emplace(set.number, set);

  std::vector<double> epochs;
  std::string listing;
  for (const auto& [number, set] : given_) {
    epochs.push_back(set.elements.epoch_utc_days);
    listing += fmt::format("{} {} {}\n", number, epochs.back(), set.elements.anomaly_rad);
  }
  std::ranges::sort(epochs);
  std::shared_ptr<const SatelliteSet> next = joined_with_packaged(given_);
  const std::size_t revision = std::hash<std::string>()(listing);
  const std::scoped_lock lock(mutex_);
  current_.swap(next);
  given_epochs_.swap(epochs);
  revision_ = revision;
}

std::size_t SatelliteStore::revision() const {
  const std::scoped_lock lock(mutex_);
  return revision_;
}

std::shared_ptr<const SatelliteSet> SatelliteStore::joined_with_packaged(const Given& given) const {
  const std::filesystem::path file = folder_ / "satellites.tle";
  const std::vector<ElementSet> packaged = read_two_line_sets(read_file(file, 4), file.string());
  std::vector<const ElementSet*> sets;
  sets.reserve(packaged.size() + given.size());
  for (const ElementSet& set : packaged) sets.push_back(&set);
  for (const auto& [number, set] : given) sets.push_back(&set);
  std::ranges::stable_sort(
      sets, {}, [](const ElementSet* set) { return std::pair(set->number, set->elements.epoch_utc_days); });

  auto joined = std::make_shared<SatelliteSet>();
  std::vector<Satellite>& all = joined->all;
  for (const ElementSet* set : sets) {
    if (all.empty() || all.back().number != set->number)
      all.push_back({set->number, fmt::format("Satellite {}", set->number)});
    if (!set->name.empty()) all.back().name = set->name;
    if (!set->launch.empty()) all.back().launch = set->launch;
    all.back().orbits.emplace_back(set->elements);
  }
  read_table(folder_ / "satellite-magnitudes.tsv", "number\tmagnitude", [&](const Row& row) {
    if (const Satellite* known = joined->find(static_cast<int>(row.number(0))))
      all[known - all.data()].standard_magnitude = row.number(1);
  });
  return joined;
}

}  // namespace orrery::assets
