#include "server/sky/translations.hpp"

#include <gmock/gmock.h>

#include "protocol/language.hpp"
#include "server/sky/search/lookup.hpp"
#include "server/sky/search/search.hpp"
#include "tests/server/assets/support.hpp"

namespace orrery::sky {
namespace {

std::string name_for(std::string_view id, std::string_view tag) {
  const assets::Library& all = assets::library();
  return name_of(all, target_named(all, id), language_for(all, protocol::language_tag(tag).value()));
}

TEST(Translations, NamePlanetsMoonsStarsAndConstellations) {
  EXPECT_EQ(name_for("mars", "es"), "Marte");
  EXPECT_EQ(name_for("moon", "de"), "Mond");
  EXPECT_EQ(name_for("moon", "ja"), "月");
  EXPECT_EQ(name_for("sun", "ar"), "الشمس");
  EXPECT_EQ(name_for("sirius", "ru"), "Сириус");
  EXPECT_EQ(name_for("ursa-major", "fr"), "Grande Ourse");
  EXPECT_EQ(name_for("earth/paris", "ja"), "Paris");
}

TEST(Translations, ServeTheNearestLanguageOrElseEnglish) {
  EXPECT_EQ(name_for("moon", "de_AT.UTF-8"), "Mond");
  EXPECT_EQ(name_for("moon", "ES-419"), "Luna");
  EXPECT_EQ(name_for("sun", "zh-CN"), "太阳");
  EXPECT_EQ(name_for("sun", "zh-TW"), "太陽");
  for (const char* tag : {"", "en", "en-GB", "tlh"}) EXPECT_EQ(name_for("moon", tag), "Moon") << tag;
  for (const char* typed : {"german!", "d", "de--AT", "../de"})
    EXPECT_FALSE(protocol::language_tag(typed)) << typed;
}

TEST(Translations, AtLeastFifteenLanguagesHaveTheConstellations) {
  const auto has_them = [](const Translations::Language& language) {
    return std::ranges::count_if(language.names, [](const auto& entry) {
             return Target::unpacked(entry.first).kind == &constellation_kind;
           }) >= 75;
  };
  EXPECT_GE(std::ranges::count_if(assets::library().derived<Translations>().languages(), has_them), 15);
}

TEST(Translations, SearchAndLinksTakeThemInAnyLanguage) {
  const assets::Library& all = assets::library();
  for (const auto& [name, id] :
       std::to_array<std::pair<const char*, const char*>>({{"Marte", "sun/mars"},
                                                           {"Mond", "sun/earth/moon"},
                                                           {"月", "sun/earth/moon"},
                                                           {"Юпитер", "sun/jupiter"},
                                                           {"화성", "sun/mars"},
                                                           {"المريخ", "sun/mars"},
                                                           {"grosser bar", "asterism:ursa-major"}})) {
    EXPECT_EQ(id_of(all, target_named(all, name)), id);
    EXPECT_EQ(id_of(all, SearchIndex(all).find(name).at(0)), id);
  }
}

TEST(Translations, GiveWayToCitiesAndAreCompletedOnlyInTheReadersOwnLanguage) {
  const assets::Library& all = assets::library();
  EXPECT_THAT(id_of(all, target_named(all, "leon")), testing::StartsWith("sun/earth/"));
  EXPECT_EQ(id_of(all, SearchIndex(all).find("Milchstr", "", 1, language_for(all, "de")).at(0)), "milkyway");
  EXPECT_THAT(SearchIndex(all).find("Milchstr"),
              testing::Not(testing::Contains(target_named(all, "milkyway"))));
}

}  // namespace
}  // namespace orrery::sky
