#include "server/clip/lines.hpp"

#include <memory>
#include <stdexcept>

#include <unicode/brkiter.h>
#include <unicode/utext.h>

#include "protocol/text.hpp"

namespace orrery::clip {
namespace {

using MakeBreaker = icu::BreakIterator* (*)(const icu::Locale&, UErrorCode&);

std::vector<std::string_view> unbroken_pieces(std::string_view text, MakeBreaker make) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUTextPointer source(
      utext_openUTF8(nullptr, text.data(), static_cast<std::int64_t>(text.size()), &status));
  const std::unique_ptr<icu::BreakIterator> breaks(make(icu::Locale::getRoot(), status));
  if (U_FAILURE(status) != 0) throw std::runtime_error("ICU has no rules for breaking lines");
  breaks->setText(source.getAlias(), status);
  std::vector<std::string_view> pieces;
  for (int start = breaks->first(), end = breaks->next(); end != icu::BreakIterator::DONE;
       start = end, end = breaks->next()) {
    pieces.push_back(text.substr(start, end - start));
  }
  return pieces;
}

}  // namespace

std::vector<std::string> wrapped(std::string_view text, const picture::Font& font, float size, float width) {
  const auto fits = [&](std::string_view line) { return font.width(protocol::trimmed(line), size) <= width; };
  std::vector<std::string> lines;
  const auto append = [&](std::string_view piece) {
    if (!lines.back().empty() && !fits(lines.back() + std::string(piece))) lines.emplace_back();
    lines.back() += piece;
  };
  for (const std::string_view paragraph : protocol::parts_of(text, '\n')) {
    lines.emplace_back();
    for (const std::string_view word : unbroken_pieces(paragraph, icu::BreakIterator::createLineInstance)) {
      if (fits(word)) {
        append(word);
        continue;
      }
      for (const auto letter : unbroken_pieces(word, icu::BreakIterator::createCharacterInstance))
        append(letter);
    }
  }
  for (std::string& line : lines) line = std::string(protocol::trimmed(line));
  return lines;
}

}  // namespace orrery::clip
