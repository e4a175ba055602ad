#include "server/logging/log.hpp"

#include <algorithm>
#include <array>

#include <nlohmann/json.hpp>
#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

namespace orrery::logging {
namespace {

struct Journal {
  Level least = Level::warning;
  LogFormat format = LogFormat::text;
  spdlog::logger logger{"orrery", std::make_shared<spdlog::sinks::stderr_sink_mt>()};
};

Journal& journal() {
  static Journal only;
  return only;
}

/// In ASCII, so that no value can start a line of its own or talk to a terminal.
std::string log_string(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', true, nlohmann::json::error_handler_t::replace);
}

bool is_bare_word(std::string_view text) {
  return !text.empty() &&
         std::ranges::all_of(text, [](char c) { return c > ' ' && c <= '~' && c != '"' && c != '='; });
}

}  // namespace

void configure_log(Level least, LogFormat format) {
  journal().least = least;
  journal().format = format;
  journal().logger.set_level(spdlog::level::debug);
  journal().logger.set_pattern(
      format == LogFormat::json ? R"({"time":"%Y-%m-%dT%T.%eZ","level":"%l",%v})" : "%Y-%m-%dT%T.%eZ %l %v",
      spdlog::pattern_time_type::utc);
}

bool is_logged(Level level) { return level >= journal().least; }

void log(Level level, std::string_view event, LogFields fields) {
  static constexpr std::array levels{spdlog::level::debug, spdlog::level::info, spdlog::level::warn,
                                     spdlog::level::err, spdlog::level::info};
  if (!is_logged(level)) return;
  const std::string text = log_text(journal().format, event, fields);
  journal().logger.log(levels.at(static_cast<std::size_t>(level)), spdlog::string_view_t(text));
}

std::string log_text(LogFormat format, std::string_view event, LogFields fields) {
  const bool json = format == LogFormat::json;
  std::string text = json ? "\"event\":" + log_string(event) : std::string(event);
  for (const auto& [key, value] : fields) {
    text += json ? "," + log_string(key) + ":" : " " + std::string(key) + "=";
    text += !json && is_bare_word(value) ? std::string(value) : log_string(value);
  }
  return text;
}

}  // namespace orrery::logging
