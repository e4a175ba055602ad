#include "server/almanac/observe.hpp"
#include "server/sky/search/lookup.hpp"
#include "tests/server/almanac/support.hpp"

namespace orrery::almanac {
namespace {

using testing::HasSubstr;

nlohmann::json night_of(const Parameters& given) {
  const Inquiry inquiry = inquiry_of(given);
  const Watcher watcher = inquiry.watcher();
  return tonight_json(watcher, plan_night(watcher, inquiry.night(watcher)));
}

nlohmann::json sight_called(const nlohmann::json& night, const char* name) {
  const auto found =
      std::ranges::find_if(night["objects"], [&](const auto& sight) { return sight["name"] == name; });
  return found == night["objects"].end() ? nlohmann::json() : *found;
}

nlohmann::json seen_from(const char* at, const char* target, const std::string& utc) {
  return observe_json(inquiry_of({{"at", at}}).watcher(), sky::target_named(assets::library(), target),
                      days_of(utc));
}

TEST(Tonight, OffersOnlyWhatIsUpInTheDark) {
  const nlohmann::json night = night_of({{"at", "edinburgh"}, {"t", "2027-01-16"}});
  EXPECT_EQ(night["objects"][0]["name"], "Moon");
  EXPECT_EQ(sight_called(night, "Saturn")["aid"], "eye");
  EXPECT_EQ(sight_called(night, "Uranus")["aid"], "binoculars");
  EXPECT_THAT(sight_called(night, "Venus")["where"].get<std::string>(), HasSubstr("south-east"));
  EXPECT_TRUE(sight_called(night, "Crux").is_null());
  for (const auto& sight : night["objects"]) {
    const std::string id = sight["id"];
    for (const char* when : {"from", "best", "until"}) {
      EXPECT_GT(seen_from("edinburgh", id.c_str(), sight[when]["utc"])["altitudeDeg"], 2) << id;
      EXPECT_LT(seen_from("edinburgh", "sun", sight[when]["utc"])["altitudeDeg"], 0) << id;
    }
  }
  EXPECT_EQ(std::ranges::count_if(night["times"], [](const auto& time) { return time["kind"] == "dusk"; }),
            3);
  EXPECT_THAT(night["moon"]["summary"].get<std::string>(), HasSubstr("Waxing gibbous"));
}

TEST(Tonight, AsksMoreOfTheEyeUnderLamps) {
  const auto aid_for_uranus = [](const char* sky) {
    return sight_called(night_of({{"at", "madrid"}, {"t", "2026-11-09"}, {"bortle", sky}}), "Uranus")["aid"];
  };
  EXPECT_EQ(aid_for_uranus("dark"), "eye");
  EXPECT_EQ(aid_for_uranus("city"), "binoculars");
}

TEST(Tonight, BeginsOnThePlacesOwnDay) {
  for (const char* at : {"honolulu", "auckland", "1.87,-157.43"}) {
    const nlohmann::json night = night_of({{"at", at}, {"t", "2027-01-16"}});
    const auto sunset =
        std::ranges::find_if(night["times"], [](const auto& time) { return time["title"] == "Sunset"; });
    EXPECT_THAT((*sunset)["local"].get<std::string>(), testing::StartsWith("2027-01-16")) << at;
  }
  EXPECT_EQ(night_of({{"at", "honolulu"}, {"t", "2027-01-16T03:00Z"}})["date"], "2027-01-15");
  // In the small hours it is the night that is under way.
  EXPECT_EQ(night_of({{"at", "edinburgh"}})["date"], "2027-01-15");
  EXPECT_EQ(night_of({{"at", "tokyo"}})["date"], "2027-01-16");
}

TEST(Tonight, SaysSoInPolarDayAndNight) {
  const auto summary = [](const char* at, const char* day) {
    return night_of({{"at", at}, {"t", day}})["summary"].get<std::string>();
  };
  EXPECT_THAT(summary("tromso", "2027-06-21"), HasSubstr("Polar day"));
  EXPECT_THAT(summary("tromso", "2027-12-21"),
              HasSubstr("Polar night: the Sun does not rise. It is dark from"));
  EXPECT_THAT(summary("-90,0", "2027-06-21"), HasSubstr("There is no twilight"));
  EXPECT_THAT(summary("edinburgh", "2027-06-21"), HasSubstr("never gets fully dark"));
  EXPECT_TRUE(night_of({{"at", "tromso"}, {"t", "2027-06-21"}})["objects"].empty());
}

TEST(Observing, TellsWhenSomethingNextRises) {
  const nlohmann::json sun = seen_from("78.22,15.63", "sun", "2026-12-21");
  EXPECT_FALSE(sun["isUp"]);
  // At Longyearbyen the polar night ends in the middle of February.
  EXPECT_NEAR(days_of(sun["rise"]["utc"]), days_of("2027-02-16"), 1);
  EXPECT_FALSE(seen_from("edinburgh", "canopus", "2027-01-16").contains("rise"));
  const nlohmann::json polaris = seen_from("edinburgh", "polaris", "2027-01-16");
  EXPECT_FALSE(polaris.contains("set"));
  EXPECT_EQ(polaris["constellation"], "Ursa Minor");
  for (const auto& point : polaris["curve"]) EXPECT_NEAR(point["altitudeDeg"].get<double>(), 55.95, 0.75);
}

}  // namespace
}  // namespace orrery::almanac
