#pragma once

#include <string>
#include <string_view>

namespace orrery::protocol {

/// The link in whatever was pasted: a link itself, a page's or a snapshot's address, or that of a point on a
/// web map. It is still percent-encoded. Throws Error "bad_link" for an address that holds something else.
std::string link_in_address(std::string_view text);

}  // namespace orrery::protocol
