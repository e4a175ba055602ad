#include "server/city/comparison.hpp"

#include <nlohmann/json.hpp>

namespace orrery::city {
namespace {

struct Differences {
  void add(std::string_view name) {
    if (count++ == 0) first = name;
  }

  std::size_t count = 0;
  std::string_view first;
};

/// Districts are not compared: their arrows count every use, and a module's fans only its imports.
Differences other_fans(const Model& model, const Navigator& navigator) {
  const City& city = model.city();
  Differences differences;
  // A replay has no arrows, whatever its code.
  if (city.arrows.empty()) return differences;
  std::size_t lacking = 0;
  bool has_more = false;
  for (const Node& node : navigator.nodes) {
    const std::uint32_t element =
        node.category == Category::type && node.coupling ? city.find(node.id) : none;
    if (!city.is_building(element)) continue;
    const std::size_t in = model.type_arrows().into(element).size();
    const std::size_t out = model.type_arrows().out_of(element).size();
    if (in == node.coupling->fan_in && out == node.coupling->fan_out) continue;
    differences.add(node.name);
    has_more = has_more || in > node.coupling->fan_in || out > node.coupling->fan_out;
    if (!has_more) lacking += node.coupling->fan_in - in + node.coupling->fan_out - out;
  }
  return has_more || lacking > city.dropped_arrows + city.skipped_arrows ? differences : Differences{};
}

}  // namespace

nlohmann::json comparison_of(const Model& model, const Navigator& navigator) {
  const City& city = model.city();
  const bool has_ids = !navigator.by_id.empty();
  Differences only_in_city;
  for (const Element& building : city.buildings()) {
    if (has_ids && building.height > 0 && navigator.find(building.id) == none)
      only_in_city.add(building.name);
  }
  Differences only_in_navigator;
  for (const Node& node : navigator.nodes) {
    if (node.category == Category::type && !node.stub && !node.id.empty() && city.find(node.id) == none)
      only_in_navigator.add(node.name);
  }
  if (only_in_navigator.count <= city.unplaced_buildings) only_in_navigator = {};
  const Differences fans = other_fans(model, navigator);

  nlohmann::json json{{"agree", has_ids ? only_in_city.count + only_in_navigator.count + fans.count == 0
                                        : city.name == navigator.name},
                      {"onlyInCity", only_in_city.count},
                      {"onlyInNavigator", only_in_navigator.count},
                      {"otherFans", fans.count}};
  for (const Differences& each : {fans, only_in_navigator, only_in_city}) {
    if (each.count > 0) json["example"] = each.first;
  }
  return json;
}

}  // namespace orrery::city
