#include "server/city/history_reader.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include <fmt/format.h>

#include "protocol/text.hpp"

namespace orrery::city {
namespace {

constexpr std::size_t most_keyframes = 10'000'000;
constexpr double last_unix_s = 1e11;

/// From "Name <address>".
std::string_view without_address(std::string_view name) {
  const std::string_view plain = protocol::trimmed(name.substr(0, name.find('<')));
  return cut_to(plain.empty() ? name : plain, 80);
}

}  // namespace

void HistoryReader::read_tick(Value tick) {
  city_.history.ticks.push_back({city_.texts.keep(cut_to(tick["hash"].text_or(), 64)),
                                 city_.texts.share(without_address(tick["author"].text_or())),
                                 tick["time"] ? tick["time"].number(-last_unix_s, last_unix_s) : 0,
                                 tick["fix"].flag()});
}

void HistoryReader::read_series(Value series) {
  std::vector<History::Keyframe>& keyframes = city_.history.keyframes;
  const auto first = static_cast<std::uint32_t>(keyframes.size());
  series.each_item([&](Value item) {
    History::Keyframe& keyframe = keyframes.emplace_back();
    int count = 0;
    item.each_item([&](Value part) {
      if (count == 0) keyframe.tick = part.whole();
      if (count == 1) keyframe.height = static_cast<float>(part.number(0, 1e6));
      if (count == 1) keyframe.heat = keyframe.height > 0 ? 1 : 0;
      if (count == 2 && part) keyframe.heat = static_cast<float>(std::clamp(part.number(), 0.0, 1.0));
      ++count;
    });
    if (count < 2) item.refuse("must be a tick and a height");
  });
  if (keyframes.size() > most_keyframes)
    refuse_file(fmt::format("replay.series has more than the limit of {} keyframes", most_keyframes));
  std::ranges::stable_sort(std::span(keyframes).subspan(first), {}, &History::Keyframe::tick);
  series_.emplace_back(ids_.keep(series.key()),
                       Run{first, static_cast<std::uint32_t>(keyframes.size() - first)});
}

void HistoryReader::read_co_change(Value pair) {
  pairs_.push_back(
      {ids_.share(pair["a"].text()),
       ids_.share(pair["b"].text()),
       {.support = pair["support"] ? pair["support"].whole() : 1,
        .confidence =
            pair["confidence"] ? static_cast<float>(std::clamp(pair["confidence"].number(), 0.0, 1.0)) : 1}});
}

void HistoryReader::read_owner(Value owner, Element& building) {
  if (!owner.is_object() || owner["name"].text_or().empty()) return;
  building.owner = owners_.emplace(city_.texts.share(owner["name"].text()), owners_.size()).first->second;
  building.owner_share =
      owner["share"] ? static_cast<float>(std::clamp(owner["share"].number(), 0.0, 1.0)) : 1;
}

void HistoryReader::join_owners() {
  std::vector<std::uint32_t> ranks(owners_.size());
  for (const auto& [name, number] : owners_) {
    ranks[number] = static_cast<std::uint32_t>(city_.owners.size());
    city_.owners.push_back({without_address(name)});
  }
  for (Element& element : city_.elements) {
    if (element.owner == none) continue;
    element.owner = ranks[element.owner];
    ++city_.owners[element.owner].buildings;
  }
}

void HistoryReader::join() {
  join_owners();
  History& history = city_.history;
  if (history.ticks.empty()) return;
  for (const auto& [id, run] : series_) {
    if (run.count > 0 && run.of(history.keyframes).back().tick >= history.ticks.size()) {
      refuse_file(fmt::format("replay.series of {} has tick {}, but the last tick is {}",
                              protocol::in_quotes(id), run.of(history.keyframes).back().tick,
                              history.ticks.size() - 1));
    }
    if (const std::uint32_t building = city_.find(id); city_.is_building(building))
      city_.elements[building].keyframes = run;
  }
  for (const auto& [a, b, strength] : pairs_) {
    const std::uint32_t one = city_.find(a);
    const std::uint32_t other = city_.find(b);
    if (!city_.is_building(one) || !city_.is_building(other) || one == other) continue;
    history.co_changes.push_back({one, other, strength.support, strength.confidence});
    history.co_changes.push_back({other, one, strength.support, strength.confidence});
  }
  std::ranges::sort(history.co_changes, {}, [](const History::CoChange& pair) {
    return std::tuple{pair.from, ~pair.support, pair.to};
  });
}

}  // namespace orrery::city
