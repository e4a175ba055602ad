#include <iostream>

#include "server/cli/commands.hpp"
#include "server/net/probe.hpp"

namespace orrery::cli {

int run(const HealthCommand& command) {
  const net::Probed answer = net::probe(command.host, command.port, "/healthz");
  std::cout << answer.body;
  return answer.status == 200 ? 0 : exit_failure;
}

}  // namespace orrery::cli
