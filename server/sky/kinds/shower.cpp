#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "server/assets/slug.hpp"
#include "server/astro/calendar.hpp"
#include "server/sky/search/names.hpp"
#include "server/sky/showers.hpp"
#include "server/sky/showpiece.hpp"
#include "server/sky/system.hpp"

namespace orrery::sky {
namespace {

class ShowerObject : public Object {
 public:
  using Object::Object;

  std::string id() const override { return "shower:" + assets::slug_of(name()); }
  std::string name() const override { return shower().name; }
  std::string name_in_sentence() const override { return fmt::format("the radiant of the {}", name()); }
  std::string_view type() const override { return "meteor shower"; }
  std::string detail() const override { return "Meteor shower"; }

  FactSheet facts(const astro::Instant& time) const override {
    const double past_deg = shower().past_peak_deg(library(), time);
    // The Sun's pace is uneven, so each step takes up what the last one left.
    double peak_days = time.utc_days + (past_deg > 1 ? 360 - past_deg : -past_deg) * astro::year_days / 360;
    for (int round = 0; round < 3; ++round)
      peak_days -= shower().past_peak_deg(library(), astro::Instant::from_utc(peak_days));
    const double per_hour = shower().per_hour(past_deg);
    FactSheet sheet{
        "Grains of dust that burn up in our air. Their trails point back to this spot, but they may appear "
        "anywhere.",
        {{"Next peak", astro::date_in_words(peak_days)},
         {"At the peak", fmt::format("Up to {} an hour under a perfect sky", shower().peak_per_hour)},
         {"Now", per_hour >= 1 ? fmt::format("Up to {:.0f} an hour", per_hour) : "Hardly any"},
         {"Speed", fmt::format("{} km a second", shower().speed_km_s)}}};
    if (!shower().parent.empty()) sheet.facts.push_back({"Dust from", shower().parent});
    return sheet;
  }

  /// The radiant, far away. Out of season it is that of the peak.
  glm::dvec3 heliocentric_m(const System& system) const override {
    double past_deg = shower().past_peak_deg(library(), system.observer().time);
    if (shower().per_hour(past_deg) == 0) past_deg = 0;
    return surface_point_m(glm::dvec3(300 * astro::light_year_m), false,
                           shower().dec_deg + past_deg * shower().dec_drift,
                           shower().ra_deg + past_deg * shower().ra_drift, 0);
  }
  Framing framing() const override { return framing::Figure{{target()}}; }

 private:
  const Shower& shower() const { return all_showers(library())[target().index]; }
};

std::optional<Target> shower_with_id(const assets::Library& library, std::span<const std::string> slugs) {
  if (slugs.size() > 1 || !slugs[0].starts_with("shower-")) return std::nullopt;
  for (int index = 0; const Shower& shower : all_showers(library)) {
    if (slugs[0] == "shower-" + assets::slug_of(shower.name)) return Target{&shower_kind, index};
    ++index;
  }
  return std::nullopt;
}

void list_shower_names(const assets::Library& library, NameList& list) {
  for (int index = 0; const Shower& shower : all_showers(library))
    list.add(shower.name, {&shower_kind, index++}, 45 + shower.peak_per_hour / 10);
}

void list_active_showers(const assets::Library& library, const Night& night,
                         std::vector<Showpiece>& showpieces) {
  for (int index = 0; const Shower& shower : all_showers(library)) {
    const Target radiant{&shower_kind, index++};
    const auto past_deg = [&](double days) {
      return shower.past_peak_deg(library, astro::Instant::from_utc(days));
    };
    const double dusk_deg = past_deg(night.from_utc_days);
    const double per_hour =
        shower.per_hour(std::max(dusk_deg, std::min(0.0, past_deg(night.until_utc_days))));
    if (per_hour < 5) continue;
    showpieces.push_back(
        {.target = radiant,
         .appeal = std::min(25 + 1.2 * per_hour, 100.0),
         .diffuse = true,
         .note = fmt::format(
             "Up to {:.0f} meteors an hour under a perfect sky. Lie back and watch all of it.", per_hour)});
  }
}

}  // namespace

const ObjectKind shower_kind{.make = make_object<ShowerObject>,
                             .with_id = shower_with_id,
                             .list_names = list_shower_names,
                             .list_showpieces = list_active_showers};

}  // namespace orrery::sky
