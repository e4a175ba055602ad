#pragma once

#include <cstddef>
#include <stop_token>
#include <string>

namespace orrery::feed {

struct Download {
  long status = 0;  ///< 0 if no whole answer came.
  std::string body;
  std::string trouble;  ///< Why not, or where a redirection leads.
};

/// One GET, over HTTP or HTTPS. It follows no redirection, so it contacts no other address but the usual
/// proxy's.
Download download(const std::string& url, std::size_t most_bytes, const std::stop_token& stop,
                  long most_s = 300);

}  // namespace orrery::feed
