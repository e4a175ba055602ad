#include "server/scene/space/links/paired_links.hpp"

#include <fmt/core.h>

#include "protocol/error.hpp"
#include "protocol/text.hpp"

namespace orrery::scene::space {
namespace {

bool sets_the_time(std::string_view key) { return key == "t" || key == "up"; }

}  // namespace

std::string_view name_of(Pairing pairing) { return pairing == Pairing::beside ? "beside" : "inset"; }

std::optional<Pairing> pairing_named(std::string_view name) {
  for (const Pairing pairing : {Pairing::beside, Pairing::inset}) {
    if (name == name_of(pairing)) return pairing;
  }
  if (name != "one") throw protocol::Error("bad_command", "The value of views must be one, beside or inset.");
  return std::nullopt;
}

std::optional<SecondLink> second_link_in(const protocol::Link& link) {
  const auto beside = link.key("beside");
  const auto inset = link.key("inset");
  if (!beside && !inset) return std::nullopt;
  if (beside && inset)
    throw protocol::Error("bad_link", "A link holds two views at most, so it has beside or inset, not both.");
  const Pairing pairing = beside ? Pairing::beside : Pairing::inset;
  const std::string_view head = beside ? *beside : *inset;
  const auto mark = head.find('@');
  SecondLink second{pairing, {.target = protocol::link_name(head.substr(0, mark))}};
  if (mark != std::string_view::npos) second.link.position = protocol::trimmed(head.substr(mark + 1));

  const std::string prefix = fmt::format("{}.", name_of(pairing));
  for (const auto& [name, value] : link.keys) {
    const std::string lower = protocol::lowered(name);
    if (!lower.starts_with(prefix)) continue;
    if (sets_the_time(lower.substr(prefix.size())))
      throw protocol::Error("bad_link", fmt::format("Both views are on one clock, so there is no {}.", name));
    second.link.keys.emplace_back(name.substr(prefix.size()), value);
  }
  return second;
}

std::string join_links(std::string_view first, Pairing pairing, std::string_view second) {
  protocol::Link both = protocol::read_link(first);
  const protocol::Link other = protocol::read_link(second);
  // Each has as many decimals as its own view needs.
  const std::string_view time = other.key("t").value_or("");
  for (auto& [name, value] : both.keys) {
    if (name == "t" && time.size() > value.size()) value = time;
  }
  both.keys.emplace_back(name_of(pairing), protocol::write_link({other.target, other.position}));
  for (const auto& [name, value] : other.keys) {
    if (!sets_the_time(name)) both.keys.emplace_back(fmt::format("{}.{}", name_of(pairing), name), value);
  }
  return protocol::write_link(both);
}

}  // namespace orrery::scene::space
