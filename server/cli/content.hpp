#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "server/cli/options.hpp"
#include "server/feed/satellite_feed.hpp"
#include "server/scene/registry.hpp"

namespace orrery::cli {

/// The folder that holds data/ and web/.
std::filesystem::path find_share();

/// All that is drawn, loaded once. A file that is refused throws protocol::Error.
struct Content {
  /// For a command that soon ends: it asks the satellites' address, if that is due.
  explicit Content(const ContentOptions& options);
  /// For a server, which does that in the background.
  Content(const ContentOptions& options, const std::optional<std::filesystem::path>& state_dir);

  std::filesystem::path share;  ///< Holds data/ and web/.
  std::shared_ptr<const assets::Library> library;
  std::unique_ptr<feed::SatelliteFeed> satellites;  ///< Null without --satellites.
  std::shared_ptr<city::Store> cities;
  scene::Registry scenes;
};

/// Changes when the program or any file that it draws from does.
std::string edition_of(const Content& content, const ContentOptions& options);

}  // namespace orrery::cli
