#include "server/cli/secret.hpp"

#include <cstdlib>
#include <fstream>
#include <stdexcept>

#include "server/api/log.hpp"
#include "server/session/signer.hpp"

namespace orrery::cli {
namespace {

namespace fs = std::filesystem;

fs::path variable(const char* name) {
  const char* value = secure_getenv(name);
  return value == nullptr ? "" : value;
}

fs::path state_folder() {
  if (fs::path systemd = variable("STATE_DIRECTORY"); !systemd.empty()) return systemd;
  if (const fs::path state = variable("XDG_STATE_HOME"); !state.empty()) return state / "orrery";
  if (const fs::path home = variable("HOME"); !home.empty()) return home / ".local/state/orrery";
  throw std::runtime_error("HOME is not set");
}

/// The file appears whole or not at all, and of two servers that start together the first one's stands.
void make_secret(const fs::path& file) {
  fs::create_directories(file.parent_path());
  const fs::path draft = file.string() + "." + session::random_hex(4);
  std::ofstream out(draft);
  if (!out) throw std::runtime_error("cannot write in " + file.parent_path().string());
  fs::permissions(draft, fs::perms::owner_read | fs::perms::owner_write);
  out << session::random_hex(32) << '\n' << std::flush;
  if (std::error_code already_there; out) fs::create_hard_link(draft, file, already_there);
  fs::remove(draft);
}

}  // namespace

std::string kept_secret(const std::optional<fs::path>& folder) {
  try {
    const fs::path file = fs::absolute(folder ? *folder : state_folder()) / "secret";
    if (!fs::exists(file)) make_secret(file);
    std::string secret;
    if (std::ifstream(file) >> secret) return secret;
    throw std::runtime_error(file.string() + " is empty or cannot be read");
  } catch (const std::runtime_error& error) {
    api::log(api::Level::warning, "classes will not survive a restart",
             {{"cause", error.what()}, {"fix", "set ORRERY_SECRET or --state-dir"}});
    return session::random_hex(32);
  }
}

}  // namespace orrery::cli
