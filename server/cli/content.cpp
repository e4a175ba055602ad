#include "server/cli/content.hpp"

#include <set>
#include <stdexcept>

#include <fmt/format.h>

#include "server/api/text.hpp"
#include "server/assets/library.hpp"
#include "server/city/store.hpp"
#include "server/cli/secret.hpp"
#include "server/terrain/service.hpp"

namespace orrery::cli {
namespace {

namespace fs = std::filesystem;

fs::path own_binary() { return fs::read_symlink("/proc/self/exe"); }

/// With neither file given, the city is Orrery's own source.
std::shared_ptr<city::Store> open_cities(const ContentOptions& options, const fs::path& share) {
  const fs::path own = share / "data/city";
  return std::make_shared<city::Store>(
      options.city || options.navigator
          ? city::StoreOptions{options.city.value_or(""), options.navigator.value_or("")}
          : city::StoreOptions{own / "city.json", own / "navigator.json"});
}

}  // namespace

fs::path find_share() {
  const fs::path folder = own_binary().parent_path();
  for (const fs::path& prefix : {folder, folder.parent_path()}) {
    if (fs::exists(prefix / "share/orrery/data")) return prefix / "share/orrery";
  }
  throw std::runtime_error(fmt::format(
      "Orrery's data is missing: there is no share/orrery/data in {} or above it.", folder.string()));
}

Content::Content(const ContentOptions& options) : Content(options, std::nullopt) {
  if (satellites) satellites->refresh();
}

Content::Content(const ContentOptions& options, const std::optional<fs::path>& state_dir)
    : share(find_share()),
      library(assets::load_library(share / "data", options.data)),
      satellites(options.satellites.empty()
                     ? nullptr
                     : std::make_unique<feed::SatelliteFeed>(options.satellites,
                                                             state_dir ? state_dir : usual_state_folder(),
                                                             *library->satellites)),
      cities(open_cities(options, share)),
      scenes(library, cities, options.city || options.navigator ? "city" : "") {
  const std::optional<fs::path> state = state_dir ? state_dir : usual_state_folder();
  terrain::set_memory_budget(options.tile_memory_bytes);
  terrain::set_disk_cache(state ? std::optional(*state / "tiles") : std::nullopt, options.tile_cache_bytes);
}

std::string edition_of(const Content& content, const ContentOptions& options) {
  std::set<fs::path> files{own_binary(), options.city.value_or(""), options.navigator.value_or("")};
  for (const fs::path& folder : {content.share / "data", options.data.value_or("")}) {
    if (!fs::is_directory(folder)) continue;
    for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied);
         entry != fs::recursive_directory_iterator(); ++entry) {
      files.insert(entry->path());
      // A zoom of tiles may hold millions. Its folder's time stands for them.
      if (api::whole_number(entry->path().filename().string())) entry.disable_recursion_pending();
    }
  }
  std::string listing;
  for (const fs::path& file : files) {
    std::error_code unreadable;
    const bool is_file = fs::is_regular_file(file, unreadable);
    if (!is_file && !(api::whole_number(file.filename().string()) && fs::is_directory(file, unreadable)))
      continue;
    listing += fmt::format("{} {} {}\n", file.filename().string(), is_file ? fs::file_size(file) : 0,
                           fs::last_write_time(file).time_since_epoch().count());
  }
  return api::digest(listing);
}

}  // namespace orrery::cli
