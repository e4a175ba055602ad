#include "server/almanac/upcoming.hpp"

#include <algorithm>
#include <array>

#include "protocol/link.hpp"
#include "protocol/text.hpp"
#include "server/almanac/events.hpp"
#include "server/astro/calendar.hpp"
#include "server/astro/de440.hpp"
#include "server/astro/units.hpp"
#include "server/sky/search/lookup.hpp"

namespace orrery::almanac {
namespace {

struct Phrase {
  std::string_view words;
  std::string_view kinds;
  std::string_view body;
  bool needs_target = false;
};

/// The first that fits is taken, so the longer of two comes first.
constexpr auto phrases = std::to_array<Phrase>({
    {"solar eclipse", "solar-eclipse"},
    {"sun eclipse", "solar-eclipse"},
    {"lunar eclipse", "lunar-eclipse"},
    {"moon eclipse", "lunar-eclipse"},
    {"blood moon", "lunar-eclipse"},
    {"eclipse", "solar-eclipse,lunar-eclipse"},
    {"full moon", "full-moon"},
    {"new moon", "new-moon"},
    {"first quarter", "first-quarter"},
    {"last quarter", "last-quarter"},
    {"third quarter", "last-quarter"},
    {"half moon", "first-quarter,last-quarter"},
    {"moon phase", "new-moon,first-quarter,full-moon,last-quarter"},
    {"perigee", "perigee"},
    {"apogee", "apogee"},
    {"sunset", "set", "sun"},
    {"sunrise", "rise", "sun"},
    {"moonset", "set", "moon"},
    {"moonrise", "rise", "moon"},
    {"set", "set", "", true},
    {"rise", "rise", "", true},
    {"dusk", "dusk"},
    {"dawn", "dawn"},
    {"twilight", "dusk,dawn"},
    {"equinox", "equinox"},
    {"solstice", "solstice"},
    {"perihelion", "perihelion"},
    {"aphelion", "aphelion"},
    {"opposition", "opposition"},
    {"greatest elongation", "greatest-elongation"},
    {"elongation", "greatest-elongation"},
    {"retrograde", "station"},
    {"conjunction", "conjunction"},
    {"occultation", "occultation"},
    {"transit", "solar-transit"},
    {"meteor shower", "meteor-shower"},
    {"meteor", "meteor-shower"},
    {"shooting star", "meteor-shower"},
    {"red spot", "red-spot"},
    {"shadow", "jupiter-shadow", "", true},
});

/// What is typed last may be unfinished.
bool stands_for(std::string_view typed, std::string_view word, bool is_last) {
  if (typed.starts_with(word)) return typed.size() == word.size() || typed.substr(word.size()) == "s";
  return is_last && typed.size() >= 5 && word.starts_with(typed);
}

struct Wish {
  EventQuery query;
  std::string_view kinds;
  std::string_view type;
};

std::optional<Wish> wish_with(const Watcher& watcher, const Phrase& phrase,
                              std::vector<std::string_view> words, double utc_days) {
  const std::string_view last = words.back();
  for (const std::string_view word : protocol::split(phrase.words, ' ')) {
    const auto found =
        std::ranges::find_if(words, [&](auto typed) { return stands_for(typed, word, typed == last); });
    if (found == words.end()) return std::nullopt;
    words.erase(found);
  }
  constexpr auto types = std::to_array<std::string_view>(
      {"total", "annular", "partial", "hybrid", "penumbral", "civil", "nautical", "astronomical"});
  Wish wish{{utc_days}, phrase.kinds};
  std::string name(phrase.body);
  for (const std::string_view word : words) {
    const double year = word.size() == 4 ? protocol::as_number(word).value_or(0) : 0;
    if (const auto* type = std::ranges::find(types, word); type != types.end()) {
      wish.type = *type;
    } else if (year >= 1000 && year < 7900) {
      wish.query.from_utc_days =
          astro::utc_days_from_civil({static_cast<int>(year)}, astro::Calendar::gregorian);
    } else {
      name += " " + std::string(word);
    }
  }
  if (name.empty()) return phrase.needs_target ? std::nullopt : std::optional(wish);
  wish.query.target = sky::find_target(watcher.library, protocol::trimmed(name));
  wish.query.target_only = true;
  return wish.query.target && anchor_of(watcher.library, *wish.query.target) != watcher.earth
             ? std::optional(wish)
             : std::nullopt;
}

/// Looks further and further ahead, but never for long.
std::vector<Event> next_events(const Watcher& watcher, Wish wish, std::size_t count) {
  EventQuery& query = wish.query;
  query.kinds = read_kinds(wish.kinds, watcher.lookout.has_value(), false);
  query.to_utc_days = query.from_utc_days;
  const double longest_days = longest_span_days(watcher, query);
  const bool is_rare = wish.kinds.ends_with("eclipse") || wish.kinds == "solar-transit";
  // Outside DE440's years a search is slow.
  const double quick_until_days =
      query.from_utc_days < astro::de440_first_days ? query.from_utc_days : astro::de440_last_days;
  const double last_days =
      std::min({query.from_utc_days + longest_days / (is_rare ? 2 : 60), astro::furthest_utc_days,
                std::max(quick_until_days, query.from_utc_days + 5 * astro::year_days)});
  std::vector<Event> events;
  for (double span_days = 3; events.size() < count && query.to_utc_days < last_days; span_days *= 2) {
    query.from_utc_days = query.to_utc_days;
    query.to_utc_days = std::min(query.from_utc_days + span_days, last_days);
    for (Event& event : find_events(watcher, query)) {
      if (events.size() < count && (wish.type.empty() || event.type == wish.type))
        events.push_back(std::move(event));
    }
  }
  return events;
}

}  // namespace

Upcoming find_upcoming(const Watcher& watcher, std::string_view words, double utc_days) {
  constexpr auto fillers =
      std::to_array<std::string_view>({"next", "the", "of", "when", "is", "does", "a", "in", "at", "time",
                                       "times", "today", "tonight", "great"});
  std::string plain = protocol::link_name(words.substr(0, 200));
  std::erase(plain, '?');
  std::vector<std::string_view> typed = protocol::parts_of(plain, '-');
  std::erase_if(typed, [&](std::string_view word) { return std::ranges::count(fillers, word) > 0; });
  if (typed.empty()) return {};
  for (const Phrase& phrase : phrases) {
    const auto wish = wish_with(watcher, phrase, typed, utc_days);
    if (!wish) continue;
    const auto kinds = event_kinds();
    if (!watcher.lookout &&
        std::ranges::find(kinds, protocol::split(wish->kinds, ',')[0], &EventKind::id)->needs_lookout())
      return {.needs_lookout = true};
    const bool may_be_far = watcher.lookout && wish->kinds.starts_with("solar-eclipse");
    Upcoming upcoming{next_events(watcher, *wish, may_be_far ? 3 : 4)};
    if (may_be_far)
      upcoming.elsewhere =
          next_events({watcher.library, std::nullopt}, {wish->query, "solar-eclipse", wish->type}, 2);
    return upcoming;
  }
  return {};
}

}  // namespace orrery::almanac
