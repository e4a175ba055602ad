#include "server/cli/content.hpp"

#include <set>
#include <stdexcept>

#include <fmt/format.h>

#include "server/api/text.hpp"
#include "server/assets/library.hpp"
#include "server/city/store.hpp"
#include "server/cli/secret.hpp"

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
      scenes(library, cities, options.city || options.navigator ? "city" : "") {}

std::string edition_of(const Content& content, const ContentOptions& options) {
  std::set<fs::path> files{own_binary(), options.city.value_or(""), options.navigator.value_or("")};
  for (const fs::path& folder : {content.share / "data", options.data.value_or("")}) {
    if (!fs::is_directory(folder)) continue;
    for (const auto& entry :
         fs::recursive_directory_iterator(folder, fs::directory_options::skip_permission_denied)) {
      files.insert(entry.path());
    }
  }
  std::string listing;
  for (const fs::path& file : files) {
    if (std::error_code unreadable; !fs::is_regular_file(file, unreadable)) continue;
    listing += fmt::format("{} {} {}\n", file.filename().string(), fs::file_size(file),
                           fs::last_write_time(file).time_since_epoch().count());
  }
  return api::digest(listing);
}

}  // namespace orrery::cli
