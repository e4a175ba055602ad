#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "protocol/link.hpp"

/// Two views in one link: `FIRST;beside=TARGET@POSITION;beside.key=value`, or likewise with `inset`.
namespace orrery::scene::space {

enum class Pairing : unsigned char { beside, inset };

std::string_view name_of(Pairing pairing);
/// None for "one". Throws protocol::Error "bad_command".
std::optional<Pairing> pairing_named(std::string_view name);

struct SecondLink {
  Pairing pairing;
  protocol::Link link;  ///< With no time and no clock.
};

/// Throws protocol::Error "bad_link".
std::optional<SecondLink> second_link_in(const protocol::Link& link);
/// Both are written links of one moment.
std::string join_links(std::string_view first, Pairing pairing, std::string_view second);

}  // namespace orrery::scene::space
