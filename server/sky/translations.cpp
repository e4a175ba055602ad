#include "server/sky/translations.hpp"

#include <algorithm>

#include <unicode/localematcher.h>

#include "protocol/text.hpp"
#include "server/assets/table.hpp"
#include "server/sky/search/names.hpp"

namespace orrery::sky {
namespace {

icu::Locale locale_of(std::string_view tag) {
  UErrorCode status = U_ZERO_ERROR;
  return icu::Locale::forLanguageTag(std::string(tag), status);
}

}  // namespace

struct Translations::Matcher {
  icu::LocaleMatcher english_then_the_others;
};

Translations::Translations(const assets::Library& library) {
  icu::LocaleMatcher::Builder builder;
  builder.addSupportedLocale(icu::Locale::getEnglish());
  std::unordered_map<std::string, std::optional<Target>> targets;
  assets::read_table(library.folder / "names/languages.tsv", "tag\tname", [&](const assets::Row& listed) {
    Language& language = languages_.emplace_back(Language{listed.text(0), listed.text(1)});
    builder.addSupportedLocale(locale_of(language.tag));
    const auto add = [&](const assets::Row& row) {
      const auto [known, is_new] = targets.try_emplace(row.text(0));
      if (is_new) known->second = target_with_id(library, slugs_in_id(row.cells[0]));
      const auto names = protocol::parts_of(row.cells[1], '|');
      if (known->second) language.names[known->second->packed()].assign(names.begin(), names.end());
    };
    assets::read_table(library.folder / "names" / (language.tag + ".tsv"), "id\tnames", add);
  });
  UErrorCode status = U_ZERO_ERROR;
  matcher_ = std::make_unique<const Matcher>(Matcher{builder.build(status)});
}

Translations::~Translations() = default;

std::string_view Translations::nearest(std::string_view tag) const {
  UErrorCode status = U_ZERO_ERROR;
  const icu::Locale wanted = locale_of(tag);
  const int place = matcher_->english_then_the_others.getBestMatchResult(wanted, status).getSupportedIndex();
  return place > 0 ? std::string_view(languages_[place - 1].tag) : std::string_view();
}

std::string_view language_for(const assets::Library& library, std::string_view tag) {
  return tag.empty() ? std::string_view() : library.derived<Translations>().nearest(tag);
}

bool is_ever_translated(const assets::Library& library, const Target& target) {
  return std::ranges::any_of(
      library.derived<Translations>().languages(),
      [handle = target.packed()](const auto& one) { return one.names.contains(handle); });
}

const std::string* translated_name(const assets::Library& library, const Target& target,
                                   std::string_view language) {
  if (language.empty()) return nullptr;
  const auto all = library.derived<Translations>().languages();
  const auto& names = std::ranges::find(all, language, &Translations::Language::tag)->names;
  const auto found = names.find(target.packed());
  return found == names.end() ? nullptr : found->second.data();
}

}  // namespace orrery::sky
