#include "server/api/view_query.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "protocol/language.hpp"
#include "protocol/text.hpp"

namespace orrery::api {

protocol::Link link_in(const Request& request) {
  // Any other name may be there only to get past a cache.
  static constexpr auto link_keys =
      std::to_array<std::string_view>({"t", "from", "up", "cq", "look", "fov", "s", "scale", "ev", "mag",
                                       "sm", "atmosphere", "belt", "sel", "proj", "tilt", "style"});
  std::string text = request.parameter("view").value_or("");
  const protocol::Link link = protocol::read_link(text);
  for (const auto& [name, value] : request.query) {
    const bool belongs = name.starts_with("time:")
                             ? !link.token("time")
                             : std::ranges::find(link_keys, name) != link_keys.end() && !link.key(name);
    if (belongs) text.append(";").append(name).append(value.empty() ? "" : "=").append(value);
  }
  return text == link.text ? link : protocol::read_link(text);
}

std::string language_in(const Request& request) {
  const std::string typed =
      request.parameter("lang").value_or(std::string(request.link.key("lang").value_or("")));
  if (auto tag = protocol::language_tag(typed)) return *tag;
  throw protocol::Error("bad_query", fmt::format("lang is {}, but it must be {}.", protocol::in_quotes(typed),
                                                 protocol::a_language_tag));
}

}  // namespace orrery::api
