#include "server/city/city.hpp"

#include <algorithm>
#include <array>
#include <string>

#include <boost/sort/pdqsort/pdqsort.hpp>
#include <fmt/core.h>

#include "protocol/text.hpp"
#include "server/city/history_reader.hpp"
#include "server/city/json_reader.hpp"

namespace orrery::city {
namespace {

/// Beyond this, floats could no longer tell neighbouring buildings apart.
constexpr double max_length = 1e6;

[[noreturn]] void refuse_no_layout(std::string_view what) {
  refuse_file(fmt::format("this city has no layout: {} is missing", what));
}

float read_size(Value value) { return static_cast<float>(value.number(0, max_length)); }

Plot read_plot(Value corner, Value size) {
  return {static_cast<float>(corner["x"].number(-max_length, max_length)),
          static_cast<float>(corner["y"].number(-max_length, max_length)), read_size(size["width"]),
          read_size(size["depth"])};
}

/// Arrows of one count come in a scattered order, so that the first few are a fair sample of the city.
void sort_heaviest_first(std::vector<Arrow>& arrows) {
  const auto scattered = [](const Arrow& arrow) {
    constexpr std::uint64_t golden = 0x9E3779B97F4A7C15;
    const std::uint64_t mixed = (std::uint64_t{arrow.from} << 32U | arrow.to) * golden;
    return (mixed ^ mixed >> 32U) * golden;
  };
  boost::sort::pdqsort_branchless(arrows.begin(), arrows.end(), [&](const Arrow& a, const Arrow& b) {
    return a.count != b.count ? a.count > b.count : scattered(a) > scattered(b);
  });
}

void mark_mutual(std::vector<Arrow>& arrows) {
  const auto ends = [](const Arrow& arrow) {
    return std::uint64_t{std::min(arrow.from, arrow.to)} << 32U | std::max(arrow.from, arrow.to);
  };
  boost::sort::pdqsort_branchless(arrows.begin(), arrows.end(),
                                  [&](const Arrow& a, const Arrow& b) { return ends(a) < ends(b); });
  for (std::size_t i = 1; i < arrows.size(); ++i) {
    if (ends(arrows[i - 1]) == ends(arrows[i])) arrows[i - 1].mutual = arrows[i].mutual = true;
  }
}

/// Sections come in any order, so ids are numbered as they are met and looked up at the end.
class CityReader {
 public:
  explicit CityReader(City& city) : city_(city), history_(city) {}

  void read(std::string_view text) {
    using enum Section::Shape;
    const std::array<Section, 15> sections{{
        {"view", value, [&](Value view) { view_name_ = city_.texts.keep(view["name"].text_or()); }},
        {"corpus", value, [&](Value corpus) { read_corpus(corpus); }},
        {"conventions", value, [&](Value conventions) { check_conventions(conventions); }},
        {"bindings", required_list, [&](Value binding) { read_binding(binding); }},
        {"districts", required_list, [&](Value district) { read_district(district); }},
        {"buildings", required_list, [&](Value building) { read_building(building); }},
        {"arrows", required_list, [&](Value arrow) { city_.arrows.push_back(read_arrow(arrow)); }},
        {"districtArrows", list, [&](Value arrow) { city_.district_arrows.push_back(read_arrow(arrow)); }},
        {"diagnostics", value, [&](Value diagnostics) { read_diagnostics(diagnostics); }},
        {"layout", value, [&](Value layout) { has_layout_ = layout.is_object(); }},
        {"bounds", value, [&](Value bounds) { read_bounds(bounds); }},
        {"replay", group, nullptr},
        {"replay.ticks", required_list, [&](Value tick) { history_.read_tick(tick); }},
        {"replay.series", required_object, [&](Value series) { history_.read_series(series); }},
        {"replay.coChange", list, [&](Value pair) { history_.read_co_change(pair); }},
    }};
    read_sections(text, sections);
    if (!has_layout_) refuse_no_layout("layout");
    if (!has_bounds_) refuse_no_layout("bounds");
    if (!has_conventions_) refuse_file("conventions is missing");
    if (city_.name.empty()) city_.name = view_name_.empty() ? "city" : view_name_;
    join();
    history_.join();
  }

 private:
  struct Symbol {
    std::uint32_t index = none;  ///< Among its own kind.
    bool building = false;
  };

  TextIndex::value_type symbol_of(std::string_view id) {
    if (const auto found = city_.by_id.find(id); found != city_.by_id.end()) return *found;
    symbols_.emplace_back();
    return *city_.by_id.emplace(city_.texts.keep(id), symbols_.size() - 1).first;
  }

  void read_corpus(Value corpus) {
    Texts& texts = city_.texts;
    city_.name = texts.keep(corpus["name"].text_or());
    const Value repository = corpus["repository"];
    city_.repository = {texts.keep(repository["remote"].text_or()),
                        texts.keep(repository["commit"].text_or()), texts.keep(repository["root"].text_or()),
                        texts.keep(repository["provider"].text_or())};
  }

  void check_conventions(Value conventions) {
    for (const auto& [key, ours] :
         {std::pair{"heightAxis", "y"}, {"groundPlane", "xz"}, {"arrowAttachment", "roof"}}) {
      const std::string_view theirs = conventions[key].text();
      if (theirs != ours)
        conventions[key].refuse(
            fmt::format("is {}, but Orrery draws only \"{}\"", protocol::in_quotes(theirs), ours));
    }
    has_conventions_ = true;
  }

  void read_diagnostics(Value diagnostics) {
    if (!diagnostics.is_object()) return;
    diagnostics["unplacedBuildings"].each_item([&](Value /*id*/) { ++city_.unplaced_buildings; });
    if (const Value dropped = diagnostics["droppedArrows"]) city_.dropped_arrows = dropped.whole();
  }

  void read_bounds(Value bounds) {
    has_bounds_ = bool(bounds);
    if (bounds) city_.bounds = read_plot(bounds, bounds);
  }

  void read_binding(Value value) {
    Texts& texts = city_.texts;
    Binding binding{texts.keep(value["channel"].text()), texts.keep(value["metric"].text()),
                    texts.keep(value["unit"].text_or()), texts.keep(value["scale"].text_or())};
    if (const Value domain = value["domain"])
      binding.domain = {domain["min"].number(), domain["max"].number()};
    if (const Value unmeasured = value["unmeasured"]) binding.unmeasured = unmeasured.whole();
    city_.bindings.push_back(binding);
  }

  Element read_element(Value value, Symbol meaning, Value district) {
    const auto [id, number] = symbol_of(value["id"].text());
    if (id.empty()) value["id"].refuse("is empty");
    if (const Symbol& first = symbols_[number]; first.index != none) {
      value["id"].refuse(fmt::format("is {}, a duplicate of {}[{}].id", protocol::in_quotes(id),
                                     first.building ? "buildings" : "districts", first.index));
    }
    symbols_[number] = meaning;
    const Value identity = value["identity"];
    const std::string_view name =
        value["name"].text_or(identity[meaning.building ? "symbol" : "module"].text_or());
    return {.id = id,
            .name = name.empty() ? id : city_.texts.keep(name),
            .kind = city_.texts.share(value["kind"].text_or()),
            .district = district ? symbol_of(district.text()).second : none,
            .stub = value["isStub"].flag()};
  }

  void read_district(Value value) {
    Element district = read_element(value, {city_.district_count, false}, value["parent"]);
    const Value bounds = value["bounds"];
    if (!bounds) refuse_no_layout(fmt::format("districts[{}].bounds", city_.district_count));
    district.plot = read_plot(bounds, bounds);
    districts_.push_back(district);
    ++city_.district_count;
  }

  void read_building(Value value) {
    const auto index = static_cast<std::uint32_t>(city_.elements.size());
    Element building = read_element(value, {index, true}, value["district"]);
    if (!value["position"]) refuse_no_layout(fmt::format("buildings[{}].position", index));
    building.plot = read_plot(value["position"], value["footprint"]);
    building.height = read_size(value["height"]);
    building.role = city_.texts.share(value["role"].text_or());
    history_.read_owner(value["owner"], building);
    building.file = city_.texts.keep(value["source"]["file"].text_or());
    if (const Value span = value["source"]["span"]) {
      building.first_line = span.item(0, 2).whole();
      building.last_line = span.item(1, 2).whole();
    }
    building.metrics = appended(city_.metrics, [&] {
      value["metrics"].each_member([&](Value metric) {
        city_.metrics.push_back(
            {city_.texts.share(metric.key()), metric ? std::optional(metric.number()) : std::nullopt});
      });
    });
    building.attributes = appended(city_.members, [&] {
      value["attributes"].each_item([&](Value attribute) {
        std::string line(attribute["name"].text_or());
        if (const Value type = attribute["type"]) line.append(": ").append(type.text());
        if (const Value constant = attribute["value"]) line.append(" = ").append(constant.text());
        city_.members.push_back(city_.texts.keep(line));
      });
    });
    building.operations = appended(city_.members, [&] {
      value["operations"].each_item([&](Value operation) {
        city_.members.push_back(city_.texts.keep(operation["signature"].text_or()));
      });
    });
    city_.elements.push_back(building);
  }

  template <typename List, typename Append>
  static Run appended(const List& list, Append append) {
    const std::size_t first = list.size();
    append();
    return {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(list.size() - first)};
  }

  Arrow read_arrow(Value value) {
    const Value count = value["count"];
    return {symbol_of(value["from"].text()).second, symbol_of(value["to"].text()).second,
            count ? count.whole() : 1, value["inferred"].flag(), value["feedback"].flag()};
  }

  std::uint32_t element_of(std::uint32_t number, bool building) const {
    if (number == none || symbols_[number].index == none || symbols_[number].building != building)
      return none;
    return symbols_[number].index + (building ? city_.district_count : 0);
  }

  void join_arrows(std::vector<Arrow>& arrows, bool of_buildings) {
    for (Arrow& arrow : arrows) {
      arrow.from = element_of(arrow.from, of_buildings);
      arrow.to = element_of(arrow.to, of_buildings);
    }
    city_.skipped_arrows +=
        std::erase_if(arrows, [](const Arrow& arrow) { return arrow.from == none || arrow.to == none; });
    mark_mutual(arrows);
    sort_heaviest_first(arrows);
  }

  void join() {
    city_.elements.insert(city_.elements.begin(), districts_.begin(), districts_.end());
    for (Element& element : city_.elements) element.district = element_of(element.district, false);
    join_arrows(city_.arrows, true);
    join_arrows(city_.district_arrows, false);
    erase_if(city_.by_id, [&](const auto& entry) { return symbols_[entry.second].index == none; });
    for (auto& [id, number] : city_.by_id) number = element_of(number, symbols_[number].building);
    count_levels();
  }

  /// A parent that closes a loop counts as no parent.
  void count_levels() {
    enum class State : unsigned char { waiting, climbing, done };
    std::vector<Element>& elements = city_.elements;
    std::vector<State> states(elements.size());
    std::vector<std::uint32_t> path;
    for (std::uint32_t start = 0; start < elements.size(); ++start) {
      std::uint32_t at = start;
      for (; at != none && states[at] == State::waiting; at = elements[at].district) {
        states[at] = State::climbing;
        path.push_back(at);
      }
      if (at != none && states[at] == State::climbing) {
        for (auto loop = std::ranges::find(path, at); loop != path.end(); ++loop)
          elements[*loop].district = none;
      }
      for (; !path.empty(); path.pop_back()) {
        Element& element = elements[path.back()];
        element.level = element.district == none ? 0 : elements[element.district].level + 1;
        states[path.back()] = State::done;
      }
    }
  }

  City& city_;
  HistoryReader history_;
  std::vector<Element> districts_;
  std::vector<Symbol> symbols_;
  std::string_view view_name_;
  bool has_layout_ = false;
  bool has_bounds_ = false;
  bool has_conventions_ = false;
};

}  // namespace

std::span<const History::CoChange> History::co_changes_of(std::uint32_t building) const {
  return std::ranges::equal_range(co_changes, building, {}, &CoChange::from);
}

std::uint32_t City::find(std::string_view id) const {
  const auto found = by_id.find(id);
  return found == by_id.end() ? none : found->second;
}

bool City::is_within(std::uint32_t element, std::uint32_t other) const {
  constexpr int deepest = 64;
  for (int step = 0; step < deepest && element != none && element != other; ++step)
    element = elements[element].district;
  return element == other;
}

std::size_t City::bytes() const {
  return bytes_of(bindings, elements, arrows, district_arrows, metrics, members, owners, history.ticks,
                  history.keyframes, history.co_changes) +
         texts.bytes() + by_id.size() * Texts::index_entry_bytes;
}

std::unique_ptr<City> read_city(std::string_view text) {
  auto city = std::make_unique<City>();
  CityReader(*city).read(text);
  return city;
}

}  // namespace orrery::city
