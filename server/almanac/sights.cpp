#include "server/almanac/sights.hpp"

#include <algorithm>
#include <cmath>
#include <deque>

#include <glm/common.hpp>

#include "server/almanac/views.hpp"
#include "server/astro/angles.hpp"
#include "server/astro/units.hpp"
#include "server/sky/deep_sky.hpp"
#include "server/sky/sky_glow.hpp"

namespace orrery::almanac {
namespace {

constexpr std::size_t most_sights = 28;
/// The deep sky has so many that they would crowd out the fainter planets.
constexpr int most_deep_sights = 8;
constexpr double least_merit = 8;
// How much fainter each reaches than the eye.
constexpr double binoculars_mag = 3.3;
constexpr double telescope_mag = 6;

/// The sky at one step of the night.
struct Watch {
  Watch(const Watcher& watcher, double utc_days) : moment(watcher.at(utc_days)) {
    const double glow =
        sky::night_glow(watcher.lookout->bortle) + sky::twilight_glow(moment.true_altitude_deg(sun_target)) +
        sky::moonlight_glow(*moment.magnitude(watcher.moon), moment.true_altitude_deg(watcher.moon));
    faintest_mag = sky::faintest_seen_mag(glow);
    const double from_midnight_hours = 24 * std::remainder(watcher.zone().wall_days(utc_days) - 0.5, 1);
    convenience = 1 - 0.4 * glm::smoothstep(-3.0, 2.0, from_midnight_hours);
  }

  Moment moment;
  double faintest_mag = 0;
  double convenience = 1;  ///< Few stay up for the small hours.
};

struct Prospect {
  double merit = 0;
  Aid aid = Aid::eye;
};

Prospect prospect_of(const sky::Showpiece& piece, const sky::Object& object, std::optional<double> magnitude,
                     const Watch& watch) {
  const sky::System& system = watch.moment.system();
  const double altitude_deg =
      90 - astro::angle_between(object.position_m(system) - system.observer().offset_m,
                                watch.moment.icrf_from_enu()[2]) /
               astro::degree;
  // What is bright can be followed down to the rooftops.
  const bool bright = !piece.diffuse && magnitude && *magnitude < 1.2 && piece.target.body();
  if (altitude_deg < (bright ? 3 : 10)) return {};
  const double lost_mag = sky::faintest_seen_mag(1) - watch.faintest_mag;
  // A figure needs its third-magnitude stars. A glow competes with the whole sky behind it.
  const double needed_mag = magnitude ? *magnitude + (piece.diffuse ? 1.2 + 0.3 * lost_mag : 0.5) : 3;
  const double spare_mag = watch.faintest_mag - sky::extinction_mag(altitude_deg) - needed_mag;
  if (spare_mag < (magnitude ? -telescope_mag : 0)) return {};
  // Nobody hunts for a faint thing in bright twilight.
  if (spare_mag < 0 && watch.faintest_mag < (bright ? 0 : 3)) return {};
  const Aid aid = spare_mag >= 0 ? Aid::eye : spare_mag >= -binoculars_mag ? Aid::binoculars : Aid::telescope;
  const double height = (bright ? 0.6 : 0.3) +
                        (bright ? 0.4 : 0.7) * std::sin(std::min(1.6 * altitude_deg, 90.0) * astro::degree);
  const double contrast = std::exp(-lost_mag * (piece.diffuse ? 0.13 : 0.02)) *
                          (0.6 + 0.4 * glm::smoothstep(-2.0, 2.5, watch.faintest_mag));
  const double ease = 1 + 0.04 * std::min(spare_mag, 0.0);
  return {piece.appeal * height * contrast * ease * watch.convenience, aid};
}

Sight passing_sight(const Watcher& watcher, const sky::Showpiece& piece) {
  const Watch watch(watcher, piece.pass->highest_utc_days);
  const std::optional<double> magnitude = watch.moment.magnitude(piece.target);
  return {.showpiece = piece,
          .merit = piece.appeal * watch.convenience,
          .from_utc_days = piece.pass->from_utc_days,
          .best_utc_days = piece.pass->highest_utc_days,
          .until_utc_days = piece.pass->until_utc_days,
          .aid = magnitude > watch.faintest_mag ? Aid::binoculars : Aid::eye};
}

Sight steady_sight(const Watcher& watcher, const sky::Showpiece& piece, const std::deque<Watch>& watches) {
  Sight sight{piece};
  if (watches.empty()) return sight;
  const auto object = object_of(watcher.library, piece.target);
  const std::optional<double> magnitude = object->magnitude(watches[watches.size() / 2].moment.system());
  std::vector<Prospect> prospects;
  prospects.reserve(watches.size());
  for (const Watch& watch : watches) prospects.push_back(prospect_of(piece, *object, magnitude, watch));
  const auto best = std::ranges::max_element(prospects, {}, &Prospect::merit);
  const auto is_poor = [&](const Prospect& prospect) {
    return prospect.merit == 0 || prospect.aid > best->aid;
  };
  const auto days_of = [&](auto at) { return watches[at - prospects.begin()].moment.time().utc_days; };
  if (best->merit == 0) return sight;
  sight.merit = best->merit;
  sight.aid = best->aid;
  sight.from_utc_days = days_of(std::find_if(std::reverse_iterator(best), prospects.rend(), is_poor).base());
  sight.best_utc_days = days_of(best);
  sight.until_utc_days = days_of(std::find_if(best, prospects.end(), is_poor) - 1);
  return sight;
}

}  // namespace

std::vector<Sight> rank_sights(const Watcher& watcher, const sky::Night& night) {
  constexpr double steps_a_day = 144;
  std::deque<Watch> watches;
  for (long step = std::lround(std::ceil(night.from_utc_days * steps_a_day));
       static_cast<double>(step) < night.until_utc_days * steps_a_day; ++step)
    watches.emplace_back(watcher, static_cast<double>(step) / steps_a_day);

  std::vector<sky::Showpiece> showpieces;
  for (const sky::ObjectKind* kind : sky::all_kinds()) {
    if (kind->list_showpieces != nullptr) kind->list_showpieces(watcher.library, night, showpieces);
  }
  std::vector<Sight> sights;
  for (const sky::Showpiece& piece : showpieces) {
    Sight sight = piece.pass ? passing_sight(watcher, piece) : steady_sight(watcher, piece, watches);
    // A Moon that is hardly lit is bright enough by its magnitude, but lost beside the Sun.
    const bool is_new_moon =
        piece.target == watcher.moon && watcher.at(sight.best_utc_days).lit_share(watcher.moon) < 0.01;
    if (sight.merit >= least_merit && !is_new_moon) sights.push_back(std::move(sight));
  }
  std::ranges::stable_sort(sights, std::greater{}, &Sight::merit);
  int deep_sights = 0;
  std::erase_if(sights, [&](const Sight& sight) {
    return sight.showpiece.target.kind == &sky::deep_sky_kind && ++deep_sights > most_deep_sights;
  });
  if (sights.size() > most_sights) sights.resize(most_sights);
  for (Sight& sight : sights) {
    const Moment moment = watcher.at(sight.best_utc_days);
    const Target& target = sight.showpiece.target;
    sight.bearing = moment.bearing(target);
    sight.magnitude = moment.magnitude(target);
    sight.link = ground_link(watcher, target, sight.best_utc_days,
                             sight.showpiece.pass ? 70 : fitting_fov_deg(moment, target));
  }
  return sights;
}

}  // namespace orrery::almanac
