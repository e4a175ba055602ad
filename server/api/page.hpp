#pragma once

#include <filesystem>

namespace orrery::api {

class Site;

/// Serves the bundled client. The files are read now, so no request ever names a path on
/// disk. Throws std::runtime_error when they are missing. `shared_s` is that of SnapshotOptions.
void add_page_routes(Site& site, const std::filesystem::path& web, int shared_s = 0);

}  // namespace orrery::api
