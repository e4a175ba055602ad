#include "server/cli/secret.hpp"

#include <cstdlib>
#include <fstream>
#include <stdexcept>

#include "server/logging/log.hpp"
#include "server/session/signer.hpp"

namespace orrery::cli {
namespace {

namespace fs = std::filesystem;

fs::path variable(const char* name) {
  const char* value = secure_getenv(name);
  return value == nullptr ? "" : value;
}

/// The file appears whole or not at all. Unless it `replaces` one, of two servers that start together the
/// first one's stands.
void make_secret(const fs::path& file, bool replaces) {
  fs::create_directories(file.parent_path());
  const fs::path draft = file.string() + "." + session::random_hex(4);
  std::ofstream out(draft);
  if (!out) throw std::runtime_error("cannot write in " + file.parent_path().string());
  fs::permissions(draft, fs::perms::owner_read | fs::perms::owner_write);
  out << session::random_hex(32) << '\n' << std::flush;
  if (std::error_code already_there; out) {
    replaces ? fs::rename(draft, file) : fs::create_hard_link(draft, file, already_there);
  }
  fs::remove(draft);
}

/// Empty for a file without one, or with the zeros that a power cut can leave in place of it.
std::string secret_in(const fs::path& file) {
  std::ifstream in(file);
  if (!in) throw std::runtime_error(file.string() + " cannot be read");
  std::string secret;
  in >> secret;
  return secret.find_first_not_of('\0') == std::string::npos ? "" : secret;
}

}  // namespace

std::optional<fs::path> usual_state_folder() {
  if (fs::path systemd = variable("STATE_DIRECTORY"); !systemd.empty()) return systemd;
  if (const fs::path state = variable("XDG_STATE_HOME"); !state.empty()) return state / "orrery";
  if (const fs::path home = variable("HOME"); !home.empty()) return home / ".local/state/orrery";
  return std::nullopt;
}

std::string kept_secret(const std::optional<fs::path>& folder) {
  try {
    const std::optional<fs::path> chosen = folder ? folder : usual_state_folder();
    if (!chosen) throw std::runtime_error("HOME is not set");
    const fs::path file = fs::absolute(*chosen) / "secret";
    if (!fs::exists(file)) make_secret(file, false);
    if (secret_in(file).empty()) {
      logging::log(logging::Level::warning, "replacing a damaged secret", {{"file", file.string()}});
      make_secret(file, true);
    }
    if (std::string secret = secret_in(file); !secret.empty()) return secret;
    throw std::runtime_error("cannot write " + file.string());
  } catch (const std::runtime_error& error) {
    logging::log(logging::Level::warning, "classes will not survive a restart",
                 {{"cause", error.what()}, {"fix", "set ORRERY_SECRET or --state-dir"}});
    return session::random_hex(32);
  }
}

}  // namespace orrery::cli
