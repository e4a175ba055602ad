#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "server/api/exchange.hpp"

namespace orrery::api {

/// An http or https address, without its query and fragment.
struct WebAddress {
  std::string scheme;
  std::string host;  ///< In lower case; IPv6 in brackets.
  std::string port;  ///< Empty for the scheme's own.
  std::string path;  ///< Still encoded.

  std::string origin() const { return scheme + "://" + host + (port.empty() ? "" : ":" + port); }
  /// With a slash at the end.
  std::string folder() const { return origin() + path + (path.ends_with('/') ? "" : "/"); }
};

/// Nothing for any other scheme, or for an address with a user's name.
std::optional<WebAddress> read_web_address(std::string_view text);

/// Fills `path` and `query` from `target`. Throws protocol::Error "bad_request".
void read_target(Request& request);

/// For a query's value or a fragment. The punctuation of links stays readable.
std::string url_escaped(std::string_view text);

}  // namespace orrery::api
