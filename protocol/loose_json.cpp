#include "protocol/loose_json.hpp"

#include <algorithm>

namespace orrery::protocol {
namespace {

/// Just past the comment that starts there; `at` itself if none does, or if it is never closed.
std::size_t end_of_comment(std::string_view text, std::size_t at) {
  const std::string_view opening = text.substr(at, 2);
  if (opening == "//") return std::min(text.find_first_of("\r\n", at), text.size());
  const std::size_t closing = opening == "/*" ? text.find("*/", at + 2) : std::string_view::npos;
  return closing == std::string_view::npos ? at : closing + 2;
}

}  // namespace

std::string strict_json(std::string_view text) {
  std::string json(text);
  char last = '[';
  std::size_t comma = std::string::npos;  // The last mark, if it is a comma that follows a value.
  for (std::size_t at = 0; at < json.size(); ++at) {
    const char mark = json[at];
    if (mark == ' ' || mark == '\t' || mark == '\r' || mark == '\n') continue;
    if (mark == '/') {
      const std::size_t end = end_of_comment(text, at);
      if (end == at) break;
      for (; at < end; ++at) json[at] = json[at] == '\n' ? '\n' : ' ';
      --at;
      continue;
    }
    if ((mark == ']' || mark == '}') && comma != std::string::npos) json[comma] = ' ';
    comma = mark == ',' && last != '[' && last != '{' && last != ',' ? at : std::string::npos;
    last = mark;
    if (mark != '"') continue;
    for (++at; at < json.size() && json[at] != '"'; ++at) {
      if (json[at] == '\\') ++at;
    }
  }
  return json;
}

}  // namespace orrery::protocol
