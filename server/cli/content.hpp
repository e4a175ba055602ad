#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "server/cli/options.hpp"
#include "server/scene/registry.hpp"

namespace orrery::cli {

/// The folder that holds data/ and web/.
std::filesystem::path find_share();

/// All that is drawn, loaded once. A file that is refused throws protocol::Error.
struct Content {
  explicit Content(const ContentOptions& options);

  std::filesystem::path share;  ///< Holds data/ and web/.
  std::shared_ptr<const assets::Library> library;
  std::shared_ptr<city::Store> cities;
  scene::Registry scenes;
};

/// Changes when the program or any file that it draws from does.
std::string edition_of(const Content& content, const ContentOptions& options);

}  // namespace orrery::cli
