#include "server/city/pages.hpp"

#include <algorithm>
#include <map>
#include <ranges>

#include <nlohmann/json.hpp>

#include "server/city/cards.hpp"
#include "server/city/search.hpp"

namespace orrery::city {
namespace {

using Json = nlohmann::json;

template <typename Item, typename Describe>
Json page_of(const std::vector<Item>& items, Page page, Describe describe) {
  Json listed = Json::array();
  for (std::size_t i = page.offset; i < items.size() && listed.size() < page.limit; ++i)
    listed.push_back(describe(items[i]));
  return {{"total", items.size()}, {"items", std::move(listed)}};
}

bool is_listed(const Node& node, Externals externals) { return !node.stub || externals == Externals::shown; }

/// `id` is that of the node or of its nearest ancestor that has one: what the city can show of it.
Json brief(const Navigator& navigator, std::uint32_t index) {
  const Node& node = navigator.nodes[index];
  Json json{{"node", index},         {"name", node.name},
            {"kind", node.kind},     {"category", category_names[static_cast<std::size_t>(node.category)]},
            {"external", node.stub}, {"children", node.child_count}};
  if (node.parent != none) json["within"] = navigator.nodes[node.parent].name;
  constexpr int farthest_owner = 64;
  for (int step = 0; index != none && step < farthest_owner; ++step, index = navigator.nodes[index].parent) {
    if (navigator.nodes[index].id.empty()) continue;
    json["id"] = navigator.nodes[index].id;
    break;
  }
  if (node.coupling) {
    json.update({{"fanIn", node.coupling->fan_in},
                 {"fanOut", node.coupling->fan_out},
                 {"instability", node.coupling->instability}});
  }
  return json;
}

Json nodes_page(const Navigator& navigator, const std::vector<std::uint32_t>& nodes, Page page) {
  return page_of(nodes, page, [&](std::uint32_t node) { return brief(navigator, node); });
}

void add_source(Json& json, const Navigator& navigator, const Anchor& anchor, const Repository& repository) {
  if (anchor.file == none) return;
  const std::string_view file = navigator.files[anchor.file];
  json["source"] = {{"file", file},
                    {"line", anchor.first_line},
                    {"url", source_url(repository, file, anchor.first_line, anchor.last_line)}};
}

template <typename Visit>
void for_rows(const Navigator& navigator, const RowQuery& query, Visit visit) {
  const Node& node = navigator.nodes[query.node];
  const bool incoming = query.direction == Direction::incoming;
  for (const Dependency& row : navigator.dependencies) {
    const std::uint32_t near = incoming ? row.to : row.from;
    const std::uint32_t far = incoming ? row.from : row.to;
    const bool own = near == query.node || (incoming ? row.to_member : row.member) == query.node;
    if ((own || (navigator.holds(node, near) && !navigator.holds(node, far))) &&
        is_listed(navigator.nodes[far], query.externals)) {
      visit(row);
    }
  }
}

Json count_roles(const Navigator& navigator, const RowQuery& query) {
  static constexpr auto usual_order = std::to_array<std::string_view>(
      {"import", "extends", "implements", "embeds", "usesTrait", "includesFile", "invokes", "reads", "writes",
       "returnType", "parameterType", "localVariableType", "fieldType", "typeReference"});
  std::map<std::uint32_t, std::size_t> counts;
  for_rows(navigator, query, [&](const Dependency& row) { ++counts[row.role]; });
  std::vector<std::pair<std::uint32_t, std::size_t>> roles(counts.begin(), counts.end());
  std::ranges::stable_sort(roles, {}, [&](const auto& role) {
    return std::ranges::find(usual_order, navigator.words[role.first]);
  });
  return page_of(roles, {}, [&](const auto& role) {
    return Json{{"role", navigator.words[role.first]}, {"count", role.second}};
  })["items"];
}

}  // namespace

Json children_page(const Navigator& navigator, std::uint32_t parent, Externals externals, Page page) {
  const std::vector<Node>& nodes = navigator.nodes;
  std::vector<std::uint32_t> children;
  const std::size_t end = parent == none ? nodes.size() : nodes[parent].place + nodes[parent].size;
  for (std::size_t place = parent == none ? 0 : nodes[parent].place + 1; place < end;) {
    const std::uint32_t child = navigator.preorder[place];
    if (is_listed(nodes[child], externals)) children.push_back(child);
    place += nodes[child].size;
  }
  return nodes_page(navigator, children, page);
}

Json search_page(const Navigator& navigator, std::string_view text, Externals externals, Page page) {
  std::vector<std::uint32_t> found = find_nodes(navigator, text);
  std::erase_if(found, [&](std::uint32_t node) { return !is_listed(navigator.nodes[node], externals); });
  return nodes_page(navigator, found, page);
}

Json search_page(const City& city, std::string_view text, Externals externals, Page page) {
  std::vector<std::uint32_t> found = find_elements(city, text);
  if (externals == Externals::hidden)
    std::erase_if(found, [&](std::uint32_t element) { return city.elements[element].stub; });
  return page_of(found, page, [&](std::uint32_t index) {
    const Element& element = city.elements[index];
    Json json{{"id", element.id},
              {"name", element.name},
              {"kind", element.kind},
              {"category", city.is_building(index) ? "type" : "module"},
              {"external", element.stub}};
    if (element.district != none) json["within"] = city.elements[element.district].name;
    return json;
  });
}

Json node_details(const Navigator& navigator, std::uint32_t node, Externals externals,
                  const Repository& repository) {
  constexpr std::size_t most_ancestors = 64;
  const Node& subject = navigator.nodes[node];
  Json json = brief(navigator, node);
  if (!subject.signature.empty()) json["signature"] = subject.signature;
  add_source(json, navigator, subject.anchor, repository);
  Json& path = json["path"] = Json::array();
  for (auto above = subject.parent; above != none && path.size() < most_ancestors;
       above = navigator.nodes[above].parent) {
    path.insert(path.begin(), brief(navigator, above));
  }
  json["incoming"] = count_roles(navigator, {node, Direction::incoming, {}, externals});
  json["outgoing"] = count_roles(navigator, {node, Direction::outgoing, {}, externals});
  return json;
}

Json rows_page(const Navigator& navigator, const RowQuery& query, const Repository& repository, Page page) {
  std::vector<const Dependency*> rows;
  for_rows(navigator, query, [&](const Dependency& row) {
    if (navigator.words[row.role] == query.role) rows.push_back(&row);
  });
  return page_of(rows, page, [&](const Dependency* row) {
    Json json{{"from", brief(navigator, row->from)},
              {"to", brief(navigator, row->to)},
              {"provenance", navigator.words[row->provenance]}};
    if (row->member != none) json["member"] = navigator.nodes[row->member].name;
    if (row->to_member != none) json["toMember"] = navigator.nodes[row->to_member].name;
    if (!navigator.words[row->detail].empty()) json["detail"] = navigator.words[row->detail];
    add_source(json, navigator, row->anchor, repository);
    return json;
  });
}

Json coupling_page(const Navigator& navigator, const CouplingQuery& query, Page page) {
  const std::vector<Node>& nodes = navigator.nodes;
  std::vector<std::uint32_t> listed = find_nodes(navigator, query.filter);
  std::erase_if(listed, [&](std::uint32_t index) {
    const Node& node = nodes[index];
    return node.category != query.level || !node.coupling || !is_listed(node, query.externals);
  });
  std::ranges::sort(listed);
  const auto key = [&](std::uint32_t index) {
    const Coupling& coupling = *nodes[index].coupling;
    const std::array<double, 4> columns{1.0 * coupling.fan_in, 1.0 * coupling.fan_out, coupling.instability,
                                        0};
    return std::pair{columns[static_cast<std::size_t>(query.sort)],
                     query.sort == CouplingQuery::Column::name ? nodes[index].name : ""};
  };
  std::ranges::stable_sort(listed, [&](std::uint32_t a, std::uint32_t b) {
    return query.descending ? key(b) < key(a) : key(a) < key(b);
  });
  return nodes_page(navigator, listed, page);
}

Json cycles_page(const Navigator& navigator, Category level, Page page) {
  constexpr std::size_t named_members = 4;
  const std::vector<Cycle>& cycles = navigator.cycles[static_cast<std::size_t>(level)];
  Json json = page_of(cycles, page, [&](const Cycle& cycle) {
    Json names = Json::array();
    for (const std::uint32_t member : cycle.members | std::views::take(named_members))
      names.push_back(navigator.nodes[member].name);
    return Json{{"cycle", CycleRank{level, static_cast<std::size_t>(&cycle - cycles.data())}.name()},
                {"members", cycle.members.size()},
                {"names", names},
                {"links", cycle.edges.size()},
                {"cuts", std::ranges::count(cycle.edges, true, &CycleEdge::cut)},
                {"weight", cycle.weight},
                {"tangle", cycle.tangle}};
  });
  json["reported"] = navigator.has_cycles;
  return json;
}

Json cycle_members_page(const Navigator& navigator, const Cycle& cycle, Page page) {
  return nodes_page(navigator, cycle.members, page);
}

Json cycle_links_page(const Navigator& navigator, const Cycle& cycle, Page page) {
  return page_of(cycle.edges, page, [&](const CycleEdge& edge) {
    return Json{{"from", brief(navigator, edge.from)},
                {"to", brief(navigator, edge.to)},
                {"count", edge.count},
                {"inferred", edge.inferred},
                {"cut", edge.cut}};
  });
}

}  // namespace orrery::city
