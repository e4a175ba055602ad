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

std::size_t end_of_text(std::string_view text, std::size_t at) {
  for (++at; at < text.size() && text[at] != '"'; ++at) {
    if (text[at] == '\\') ++at;
  }
  return std::min(at + 1, text.size());
}

bool is_digit_at(std::string_view text, std::size_t at) {
  return at < text.size() && text[at] >= '0' && text[at] <= '9';
}

}  // namespace

std::string strict_json(std::string_view text) {
  std::string json;
  char last = '[';
  std::size_t comma = std::string::npos;  // The last mark, if it is a comma that follows a value.
  for (std::size_t at = 0, end = 0; at < text.size(); at = end) {
    const char mark = text[at];
    end = mark == '/' ? end_of_comment(text, at) : mark == '"' ? end_of_text(text, at) : at + 1;
    if (end == at) return json.append(text.substr(at));
    if (mark == '/' || mark == ' ' || mark == '\t' || mark == '\r' || mark == '\n') {
      for (const char blank : text.substr(at, end - at)) json += blank == '\n' ? '\n' : ' ';
      continue;
    }
    if ((mark == ']' || mark == '}') && comma != std::string::npos) json[comma] = ' ';
    comma = mark == ',' && last != '[' && last != '{' && last != ',' ? json.size() : std::string::npos;
    last = mark;
    if (mark == '.' && !is_digit_at(text, at - 1) && is_digit_at(text, end)) json += '0';
    json += text.substr(at, end - at);
    if (mark == '.' && is_digit_at(text, at - 1) && !is_digit_at(text, end)) json += '0';
  }
  return json;
}

}  // namespace orrery::protocol
