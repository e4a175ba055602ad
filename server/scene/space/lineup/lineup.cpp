#include "server/scene/space/lineup/lineup.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "protocol/error.hpp"
#include "protocol/text.hpp"
#include "server/sky/search/lookup.hpp"

namespace orrery::scene::space {
namespace {

std::vector<sky::Target> lineup_members_named(const assets::Library& library, std::string_view name) {
  if (protocol::link_name(name) == "planets") {
    std::vector<sky::Target> planets = object_of(library, sky::sun_target)->children();
    std::erase_if(planets,
                  [&](const sky::Target& one) { return object_of(library, one)->type() != "planet"; });
    return planets;
  }
  const sky::Target target = sky::target_named(library, name);
  const auto object = object_of(library, target);
  const bool is_guess = target.star() && !library.stars[target.index].distance_measured;
  if (!sky::framed_as<sky::framing::Globe>(library, target) || object->radius_m() <= 0 || is_guess ||
      object->absence(astro::Instant::from_utc(lineup_utc_days))) {
    throw protocol::Error(
        "bad_link",
        fmt::format("{} cannot be lined up. Choose a body or a star whose size is known.", object->name()));
  }
  return {target};
}

}  // namespace

Lineup Lineup::from_link(const assets::Library& library, const protocol::Link& link) {
  if (link.target.find('/') != std::string::npos)
    protocol::refuse_link_value("The target", link.target, "lineup alone, as in lineup;of=earth,mars");
  Lineup lineup;
  lineup.add(library, link.key("of").value_or("planets"));
  lineup.sort_by(link.key("sort").value_or("0"));
  lineup.zoom = protocol::read_number("zoom", link.key("zoom").value_or("1"), 1, most_zoom);
  lineup.middle = protocol::read_number("at", link.key("at").value_or("0"), 0, most_members);
  lineup.layers = read_layers(link, lineup_layers);
  return lineup;
}

std::string Lineup::link(const assets::Library& library) const {
  std::vector<std::string> ids;
  ids.reserve(members.size());
  for (const sky::Target& member : members)
    ids.push_back(member.body() ? library.bodies[member.index].slug : id_of(library, member));
  protocol::Link link{.target = "lineup", .keys = {{"of", fmt::format("{}", fmt::join(ids, ","))}}};
  if (sort != nullptr) link.keys.emplace_back("sort", sort_text());
  if (zoom != 1) {
    link.keys.emplace_back("zoom", protocol::write_number(zoom, 4));
    link.keys.emplace_back("at", protocol::write_number(middle, protocol::decimals_for(1e-4 / zoom, 4)));
  }
  write_layers(link, lineup_layers, layers);
  return protocol::write_link(link);
}

void Lineup::add(const assets::Library& library, std::string_view names) {
  for (const std::string_view name : protocol::parts_of(names, ',')) {
    for (const sky::Target& target : lineup_members_named(library, name)) {
      if (std::ranges::count(members, target) == 0) members.push_back(target);
    }
    if (members.size() > most_members) break;
  }
  if (members.empty() || members.size() > most_members)
    throw protocol::Error("bad_link", fmt::format("A line-up has from 1 to {} members.", most_members));
}

void Lineup::sort_by(std::string_view text) {
  greatest_first = text.starts_with('-');
  const auto columns = figure_columns();
  const auto column =
      std::ranges::find(columns, protocol::lowered(text.substr(greatest_first ? 1 : 0)), &FigureColumn::id);
  sort = column == columns.end() ? nullptr : &*column;
  if (sort != nullptr || text == "0") return;
  std::vector<std::string_view> ids;
  for (const FigureColumn& each : columns) ids.push_back(each.id);
  protocol::refuse_link_value("sort", text,
                              fmt::format("one of {}, after - for the greatest first", fmt::join(ids, ", ")));
}

std::string Lineup::sort_text() const {
  return sort == nullptr ? "" : fmt::format("{}{}", greatest_first ? "-" : "", sort->id);
}

std::vector<sky::Target> Lineup::in_order(const assets::Library& library) const {
  std::vector<sky::Target> ordered = members;
  if (sort == nullptr) return ordered;
  std::ranges::stable_sort(ordered, {}, [&](const sky::Target& member) {
    const auto value = sort->value(library, member);
    return !value ? HUGE_VAL : greatest_first ? -*value : *value;
  });
  return ordered;
}

}  // namespace orrery::scene::space
