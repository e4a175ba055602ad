#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/assets/body.hpp"
#include "server/assets/terrain.hpp"

namespace orrery::assets {

/// One `orrery.body/1` file (docs/data.md), before it is joined to the others.
struct Descriptor {
  std::filesystem::path file;
  Body body;  ///< Its paths are as written, and it has no id, parent, children or places yet.
  std::string parent;
  std::vector<std::string> children;
  std::filesystem::path places;
  std::optional<Terrain> terrain;
  double since_periapsis = 0;  ///< As read_jpl_elements returns it.
};

/// Reads no file: `file` gives the slug, and is named in errors. With `base`, the text of another
/// descriptor, `text` is laid over that. Throws protocol::Error.
Descriptor parse_descriptor(std::string_view text, const std::filesystem::path& file,
                            std::string_view base = {});

/// The file's name in lower case, with hyphens for spaces.
std::string slug_of_file(const std::filesystem::path& file);

}  // namespace orrery::assets
