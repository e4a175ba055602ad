#include "server/assets/scanning.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <initializer_list>
#include <utility>

#include "server/assets/files.hpp"

namespace orrery::assets {
namespace {

using Replacements = std::initializer_list<std::pair<std::string_view, std::string_view>>;

std::string with_replaced(std::string text, Replacements replacements) {
  for (const auto& [from, to] : replacements) {
    std::string result;
    std::size_t done = 0;
    for (std::size_t at = 0; (at = text.find(from, done)) != std::string::npos; done = at + from.size())
      result.append(text, done, at - done).append(to);
    if (done > 0) text = result.append(text, done);
  }
  return text;
}

}  // namespace

std::optional<double> number_in(std::string_view text) {
  text = trim(text);
  if (text.starts_with('+')) text.remove_prefix(1);
  double value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  return error == std::errc() && end == text.end() && std::isfinite(value) ? std::optional(value)
                                                                           : std::nullopt;
}

bool is_digits(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

std::vector<std::string_view> words_in(std::string_view text, std::string_view gaps) {
  std::vector<std::string_view> words;
  for (std::size_t start = 0; (start = text.find_first_not_of(gaps, start)) != std::string_view::npos;) {
    words.push_back(text.substr(start, text.find_first_of(gaps, start) - start));
    start += words.back().size();
  }
  return words;
}

std::vector<std::string_view> lines_in(std::string_view text) {
  std::vector<std::string_view> lines = split(text, text.find('\n') == std::string_view::npos ? '\r' : '\n');
  for (std::string_view& line : lines) line = line.substr(0, line.find_last_not_of('\r') + 1);
  return lines;
}

std::string with_plain_spaces(std::string text) {
  return with_replaced(std::move(text), {{"\u00a0", " "}, {"\u2212", "-"}, {"\ufeff", ""}, {"\x1a", ""}});
}

std::string unescaped(std::string_view markup) {
  return with_replaced(std::string(markup), {{"&nbsp;", " "},
                                             {"&lt;", "<"},
                                             {"&gt;", ">"},
                                             {"&quot;", "\""},
                                             {"&apos;", "'"},
                                             {"&#39;", "'"},
                                             {"&#039;", "'"},
                                             {"&amp;", "&"}});
}

}  // namespace orrery::assets
