#include "server/session/nicknames.hpp"

#include <algorithm>
#include <stdexcept>

#include <fmt/core.h>
#include <unicode/normalizer2.h>
#include <unicode/uspoof.h>

namespace orrery::session {
namespace {

/// The skeleton of Unicode's TS 39, without case, spaces or invisible characters.
std::string looks_of(const std::string& name) {
  UErrorCode status = U_ZERO_ERROR;
  static const icu::LocalUSpoofCheckerPointer checker(uspoof_open(&status));
  const icu::Normalizer2* folding = icu::Normalizer2::getNFKCCasefoldInstance(status);
  if (checker.isNull() || folding == nullptr) throw std::runtime_error("ICU lacks its data.");
  const auto skeleton = [&](const icu::UnicodeString& text) {
    icu::UnicodeString result;
    uspoof_getSkeletonUnicodeString(checker.getAlias(), 0, text, result, &status);
    return result;
  };
  // Before folding too, since some letters are alike only as capitals.
  std::string looks;
  skeleton(folding->normalize(skeleton(icu::UnicodeString::fromUTF8(name)), status)).toUTF8String(looks);
  std::erase(looks, ' ');
  std::ranges::replace(looks, 'i', 'l');  // "I" became "l" before it could be folded.
  return looks;
}

}  // namespace

Nickname Nicknames::take(const std::string& typed, int number) {
  std::string plain = typed.empty() ? "Pupil" : typed;
  if (looks_of(plain).find("teacher") != std::string::npos) plain += " (pupil)";
  const auto numbered = [&](int which) {
    const std::string shown = which == 1 ? plain : fmt::format("{} ({})", plain, which);
    return Nickname{.typed = typed, .number = which, .shown = shown, .looks = looks_of(shown)};
  };

  Nickname name = numbered(number);
  if (taken_.contains(name.looks)) name = numbered(1);
  if (const auto first = taken_.find(name.looks); first != taken_.end()) {
    while (taken_.contains(name.looks)) name = numbered(++first->second);
  }
  taken_.emplace(name.looks, 1);
  return name;
}

}  // namespace orrery::session
