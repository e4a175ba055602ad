#include "server/api/view_query.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "protocol/link.hpp"

namespace orrery::api {
namespace {

/// Opening the link is what reports its mistakes.
std::optional<protocol::Link> link_if_readable(std::string_view text) {
  try {
    return protocol::read_link(text);
  } catch (const protocol::Error&) {
    return std::nullopt;
  }
}

}  // namespace

std::string link_in(const Request& request) {
  // Any other name may be there only to get past a cache.
  static constexpr auto link_keys = std::to_array<std::string_view>(
      {"t", "from", "up", "cq", "look", "fov", "s", "scale", "ev", "mag", "sm", "atmosphere", "belt", "sel"});
  std::string text = request.parameter("view").value_or("");
  const std::optional<protocol::Link> link = link_if_readable(text);
  if (!link) return text;
  for (const auto& [name, value] : request.query) {
    const bool belongs = name.starts_with("time:")
                             ? !link->token("time")
                             : std::ranges::find(link_keys, name) != link_keys.end() && !link->key(name);
    if (belongs) text.append(";").append(name).append(value.empty() ? "" : "=").append(value);
  }
  return text;
}

bool is_city_link(std::string_view link) {
  const std::optional<protocol::Link> read = link_if_readable(link);
  return read && (read->target == "city" || read->target.starts_with("city/"));
}

}  // namespace orrery::api
