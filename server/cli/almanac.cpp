#include <cerrno>
#include <iostream>
#include <stdexcept>

#include <nlohmann/json.hpp>

#include "server/almanac/answers.hpp"
#include "server/almanac/inquiry.hpp"
#include "server/almanac/tables.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/content.hpp"
#include "server/cli/secret.hpp"
#include "server/net/loop.hpp"

namespace orrery::cli {

int run(const AlmanacCommand& command) {
  const auto library = assets::load_library(find_share() / "data", command.data);
  if (!command.satellites.empty())
    feed::SatelliteFeed(command.satellites, usual_state_folder(), *library->satellites).refresh();
  const auto text = [&](std::string_view name) {
    const auto given = command.query.find(name);
    return given == command.query.end() ? "" : given->second;
  };
  const almanac::Inquiry inquiry{*library, text, net::Loop().unix_s()};
  const almanac::Watcher watcher = inquiry.watcher();
  const almanac::EventQuery query = inquiry.events(watcher);
  const std::vector<almanac::Event> events = almanac::find_events(watcher, query);
  switch (command.format) {
    case AlmanacCommand::Format::text:
      std::cout << almanac::text_table(watcher, events, query.from_utc_days);
      break;
    case AlmanacCommand::Format::csv:
      std::cout << almanac::csv_table(watcher, events);
      break;
    case AlmanacCommand::Format::json:
      std::cout << almanac::events_json(watcher, events, query.from_utc_days).dump(2) << '\n';
      break;
  }
  // A reader such as `head` may have gone, which is no failure.
  if (!std::cout.flush() && errno != EPIPE) throw std::runtime_error("The table could not be written.");
  return 0;
}

}  // namespace orrery::cli
