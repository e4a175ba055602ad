#include <algorithm>
#include <csignal>
#include <iostream>

#include <malloc.h>

#include "server/cli/commands.hpp"
#include "server/pipeline/cores.hpp"

namespace orrery::cli {

int run(const Message& message) {
  (message.exit_code == 0 ? std::cout : std::cerr) << message.text;
  return message.exit_code;
}

}  // namespace orrery::cli

int main(int count, char** arguments) {
  using namespace orrery;
  // Whoever reads the log may go away.
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
  // Any thread may fill a cache, and each arena would in time grow to that cache's whole budget.
  const int arenas = std::max(pipeline::usable_cores() / 2, 1);
  mallopt(M_ARENA_MAX, arenas);  // NOLINT(concurrency-mt-unsafe): there are no threads yet
  try {
    return std::visit([](const auto& command) { return cli::run(command); },
                      cli::read_command({arguments + 1, arguments + count}));
  } catch (const std::exception& error) {
    std::cerr << "orrery: " << error.what() << '\n';
    return dynamic_cast<const protocol::Error*>(&error) != nullptr ? cli::exit_wrong_call : cli::exit_failure;
  }
}
