#include "server/city/navigator.hpp"

#include <algorithm>
#include <charconv>
#include <numeric>
#include <ranges>

#include <fmt/core.h>

#include "protocol/text.hpp"
#include "server/city/json_reader.hpp"

namespace orrery::city {
namespace {

/// Indexes into one list, which may come before that list does. The highest is checked at the end.
class Indexes {
 public:
  std::uint32_t read_optional(Value value) { return value ? read(value) : none; }

  std::uint32_t read(Value value) {
    const std::uint32_t index = value.whole();
    if (index >= needed_) {
      needed_ = index + 1;
      highest_ = value;
    }
    return index;
  }

  /// Names the highest index while its entry is still at hand, unless the list already reaches it.
  void end_entry(std::size_t count) {
    if (highest_ && needed_ > count) place_ = highest_->place();
    highest_.reset();
  }

  void check(std::size_t count, std::string_view list) const {
    if (needed_ <= count) return;
    refuse_file(
        fmt::format("{} is {}, which is out of range: there are {} {}", place_, needed_ - 1, count, list));
  }

 private:
  std::size_t needed_ = 0;
  std::optional<Value> highest_;
  std::string place_;
};

Category category_of(std::string_view name) {
  const auto* found = std::ranges::find(category_names, name);
  return found == category_names.end() ? Category::other
                                       : static_cast<Category>(found - category_names.begin());
}

class NavigatorReader {
 public:
  explicit NavigatorReader(Navigator& navigator) : out_(navigator) { word(""); }

  void read(std::string_view text) {
    using enum Section::Shape;
    const std::array<Section, 6> sections{{
        {"corpus", value, [&](Value corpus) { out_.name = out_.texts.keep(corpus["name"].text_or()); }},
        {"files", required_list, [&](Value file) { out_.files.push_back(out_.texts.keep(file.text())); }},
        {"nodes", required_list, with_indexes([&](Value node) { read_node(node); })},
        {"roots", required_list, with_indexes([&](Value root) { nodes_.read(root); })},
        {"deps", required_list, with_indexes([&](Value row) { read_dependency(row); })},
        {"reports", value, with_indexes([&](Value reports) { read_reports(reports["cycles"]); })},
    }};
    read_sections(text, sections);
    nodes_.check(out_.nodes.size(), "nodes");
    files_.check(out_.files.size(), "files");
    if (out_.name.empty()) out_.name = "navigator";
    order_tree();
  }

 private:
  std::uint32_t word(std::string_view text) {
    if (const auto found = words_.find(text); found != words_.end()) return found->second;
    out_.words.push_back(out_.texts.keep(text));
    return words_.emplace(out_.words.back(), out_.words.size() - 1).first->second;
  }

  template <typename Read>
  std::function<void(Value)> with_indexes(Read read) {
    return [this, read](Value entry) {
      read(entry);
      nodes_.end_entry(out_.nodes.size());
      files_.end_entry(out_.files.size());
    };
  }

  Anchor read_anchor(Value value) {
    if (!value) return {};
    return {files_.read(value.item(0, 3)), value.item(1, 3).whole(), value.item(2, 3).whole()};
  }

  void read_node(Value value) {
    const auto index = static_cast<std::uint32_t>(out_.nodes.size());
    Texts& texts = out_.texts;
    Node node{.name = texts.keep(value["name"].text()),
              .id = texts.keep(value["id"].text_or()),
              .kind = texts.share(value["kind"].text_or()),
              .signature = texts.keep(value["signature"].text_or()),
              .anchor = read_anchor(value["anchor"]),
              .category = category_of(value["category"].text_or()),
              .stub = value["isStub"].flag()};
    if (const Value parent = value["parent"]) {
      node.parent = parent.whole();
      if (node.parent >= index) {
        parent.refuse(
            fmt::format("is {}, which is out of range: a parent comes before its child", node.parent));
      }
      ++out_.nodes[node.parent].child_count;
    }
    if (!node.id.empty()) {
      if (const auto [first, is_new] = out_.by_id.emplace(node.id, index); !is_new) {
        value["id"].refuse(
            fmt::format("is {}, a duplicate of nodes[{}].id", protocol::in_quotes(node.id), first->second));
      }
    }
    if (const Value metrics = value["metrics"]) {
      node.coupling = {metrics["fanIn"].whole(), metrics["fanOut"].whole(),
                       static_cast<float>(metrics["instability"].number(0, 1))};
    }
    value["children"].each_item([&](Value child) { nodes_.read(child); });
    nodes_.read_optional(value["declaredType"]);
    out_.nodes.push_back(node);
  }

  void read_dependency(Value value) {
    out_.dependencies.push_back(
        {nodes_.read(value["from"]), nodes_.read(value["to"]), nodes_.read_optional(value["member"]),
         nodes_.read_optional(value["toMember"]), read_anchor(value["anchor"]), word(value["role"].text()),
         word(value["provenance"].text_or("declared")), word(value["detail"].text_or())});
  }

  Cycle read_cycle(Value value) {
    Cycle cycle;
    value["members"].each_item([&](Value member) { cycle.members.push_back(nodes_.read(member)); });
    double cut_weight = 0;
    value["edges"].each_item([&](Value edge) {
      const Value declared = edge["allDeclared"];
      const CycleEdge& added = cycle.edges.emplace_back(CycleEdge{
          nodes_.read(edge["from"]), nodes_.read(edge["to"]), edge["count"] ? edge["count"].whole() : 1,
          declared && !declared.flag(), edge["feedback"].flag()});
      cycle.weight += added.count;
      cut_weight += added.cut ? added.count : 0;
    });
    if (const Value weight = value["weight"]) cycle.weight = weight.number();
    cycle.tangle =
        value["tangleMetric"] ? value["tangleMetric"].number() : cut_weight / std::max(cycle.weight, 1.0);
    std::ranges::stable_sort(cycle.edges, std::greater{},
                             [](const CycleEdge& edge) { return std::pair{edge.cut, edge.count}; });
    cycle.heaviest.resize(cycle.edges.size());
    std::iota(cycle.heaviest.begin(), cycle.heaviest.end(), 0);
    std::ranges::stable_sort(cycle.heaviest, std::greater{},
                             [&](std::uint32_t edge) { return cycle.edges[edge].count; });
    return cycle;
  }

  void read_reports(Value reports) {
    out_.has_cycles = bool(reports);
    reports.each_item([&](Value report) {
      const auto level = static_cast<std::size_t>(category_of(report["level"].text()));
      if (level >= out_.cycles.size()) return;
      report["components"].each_item(
          [&](Value component) { out_.cycles[level].push_back(read_cycle(component)); });
    });
    for (std::vector<Cycle>& cycles : out_.cycles)
      std::ranges::stable_sort(cycles, std::greater{}, &Cycle::weight);
  }

  /// The file promises only that a parent comes before its children.
  void order_tree() {
    std::vector<Node>& nodes = out_.nodes;
    for (const Node& node : nodes | std::views::reverse) {
      if (node.parent != none) nodes[node.parent].size += node.size;
    }
    out_.preorder.resize(nodes.size());
    std::vector<std::uint32_t> next_place(nodes.size());
    std::uint32_t next_root_place = 0;
    for (std::uint32_t index = 0; index < nodes.size(); ++index) {
      Node& node = nodes[index];
      std::uint32_t& next = node.parent == none ? next_root_place : next_place[node.parent];
      node.place = next;
      next += node.size;
      next_place[index] = node.place + 1;
      out_.preorder[node.place] = index;
    }
  }

  Navigator& out_;
  Indexes nodes_;
  Indexes files_;
  TextIndex words_;
};

}  // namespace

std::optional<CycleRank> CycleRank::read(std::string_view name) {
  const std::size_t dash = name.find('-');
  const Category level = category_of(name.substr(0, dash));
  if (dash == std::string_view::npos || level > Category::type) return std::nullopt;
  const std::string_view digits = name.substr(dash + 1);
  std::size_t rank = 0;
  const char* end = std::from_chars(digits.begin(), digits.end(), rank).ptr;
  return end == digits.end() && rank > 0 ? std::optional(CycleRank{level, rank - 1}) : std::nullopt;
}

std::string CycleRank::name() const {
  return fmt::format("{}-{}", category_names[static_cast<std::size_t>(level)], index + 1);
}

const Cycle* Navigator::find(const CycleRank& rank) const {
  const std::vector<Cycle>& of_level = cycles[static_cast<std::size_t>(rank.level)];
  return rank.index < of_level.size() ? &of_level[rank.index] : nullptr;
}

std::uint32_t Navigator::find(std::string_view id) const {
  const auto found = by_id.find(id);
  return found == by_id.end() ? none : found->second;
}

std::size_t Navigator::bytes() const {
  std::size_t total = bytes_of(files, nodes, preorder, dependencies, words) + texts.bytes() +
                      by_id.size() * Texts::index_entry_bytes;
  for (const std::vector<Cycle>& level : cycles) {
    for (const Cycle& cycle : level)
      total += sizeof(cycle) + bytes_of(cycle.members, cycle.edges, cycle.heaviest);
  }
  return total;
}

std::unique_ptr<Navigator> read_navigator(std::string_view text) {
  auto navigator = std::make_unique<Navigator>();
  NavigatorReader(*navigator).read(text);
  return navigator;
}

}  // namespace orrery::city
