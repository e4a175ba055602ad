#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

/// One line an event on standard error, from any thread. Never give it a pupil's name, a code or a token.
namespace orrery::logging {

/// A notice is written at every level.
enum class Level : unsigned char { debug, info, warning, error, notice };
enum class LogFormat : unsigned char { text, json };

using LogFields = std::initializer_list<std::pair<std::string_view, std::string_view>>;

/// Call it before there is a second thread.
void configure_log(Level least, LogFormat format);
bool is_logged(Level level);
void log(Level level, std::string_view event, LogFields fields = {});

/// What follows the time and the level.
std::string log_text(LogFormat format, std::string_view event, LogFields fields);

}  // namespace orrery::logging
