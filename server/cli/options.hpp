#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "server/api/clips.hpp"
#include "server/api/guard.hpp"
#include "server/api/snapshots.hpp"
#include "server/logging/log.hpp"
#include "server/net/server.hpp"
#include "server/session/hub.hpp"

/// docs/cli.md describes every option.
namespace orrery::cli {

inline constexpr int exit_failure = 1;
inline constexpr int exit_wrong_call = 2;
inline constexpr int exit_cancelled = 130;  ///< As a shell reports Ctrl+C.

/// What is drawn, and with what.
struct ContentOptions {
  std::optional<std::filesystem::path> data;
  std::optional<std::filesystem::path> city;
  std::optional<std::filesystem::path> navigator;
  std::string satellites;  ///< A file or a web address.
  bool require_gpu = false;
  bool software = false;
  std::size_t tile_memory_bytes = std::size_t{160} << 20U;
  std::size_t tile_cache_bytes = std::size_t{1000} << 20U;
};

struct ServeCommand {
  ContentOptions content;
  net::ServerOptions server;
  api::Policy policy;
  session::Limits limits;
  api::SnapshotOptions snapshots;
  api::ClipOptions clips;
  std::optional<std::filesystem::path> state_dir;
  bool no_uploads = false;
  double stop_delay_s = 0;
  logging::Level log_level = logging::Level::info;
  logging::LogFormat log_format = logging::LogFormat::text;
};

struct SnapshotCommand {
  ContentOptions content;
  std::string link;
  std::filesystem::path output;
  api::SnapshotKind kind = api::SnapshotKind::png;
  std::string language;
  int width = 1280;
  int height = 720;
};

struct ClipCommand {
  ContentOptions content;
  std::string subject;  ///< A link, or a lesson's file.
  std::filesystem::path output;
  clip::Settings settings;
  std::string language;
};

struct AlmanacCommand {
  enum class Format : unsigned char { text, csv, json };

  std::map<std::string, std::string, std::less<>> query;  ///< As /api/events takes it.
  Format format = Format::text;
  std::string satellites;
  std::optional<std::filesystem::path> data;
};

/// Asks a running server whether it is well.
struct HealthCommand {
  std::string host = "127.0.0.1";
  int port = 4177;
};

/// Help, the version or what is wrong with the call.
struct Message {
  int exit_code = 0;
  std::string text;
};

using Command =
    std::variant<Message, ServeCommand, SnapshotCommand, ClipCommand, AlmanacCommand, HealthCommand>;

/// `arguments` follow the program's name. It reads the ORRERY_* variables too.
Command read_command(std::vector<std::string> arguments);

}  // namespace orrery::cli
