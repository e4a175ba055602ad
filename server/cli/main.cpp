#include <algorithm>
#include <csignal>
#include <iostream>

#include "server/cli/commands.hpp"

namespace orrery::cli {

int run(const Message& message) {
  (message.exit_code == 0 ? std::cout : std::cerr) << message.text;
  return message.exit_code;
}

}  // namespace orrery::cli

/// For jemalloc. Caches that any thread may fill would leave the system's allocator with hundreds of
/// megabytes of holes. With this, what is freed goes back at once, and a thread keeps only small blocks.
// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): its name and type are jemalloc's
const char* malloc_conf =
    "narenas:4,tcache_max:4096,dirty_decay_ms:250,background_thread:true,max_background_threads:1";

int main(int count, char** arguments) {
  using namespace orrery;
  // Whoever reads the log may go away.
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
  try {
    return std::visit([](const auto& command) { return cli::run(command); },
                      cli::read_command({arguments + 1, arguments + count}));
  } catch (const std::exception& error) {
    std::cerr << "orrery: " << error.what() << '\n';
    return dynamic_cast<const protocol::Error*>(&error) != nullptr ? cli::exit_wrong_call : cli::exit_failure;
  }
}
