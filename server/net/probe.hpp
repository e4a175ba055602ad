#pragma once

#include <string>
#include <string_view>

namespace orrery::net {

struct Probed {
  int status = 0;
  std::string body;
};

/// One GET, for health checks where there is no curl. Throws std::runtime_error with no answer in 3 s.
Probed probe(const std::string& host, int port, std::string_view path);

}  // namespace orrery::net
