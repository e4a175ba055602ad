#include "server/almanac/eclipse_path.hpp"
#include "server/almanac/tables.hpp"
#include "tests/server/almanac/support.hpp"

namespace orrery::almanac {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::string refusal_of(const Parameters& given) {
  try {
    events_of(given);
  } catch (const protocol::Error& error) {
    return error.code() + ": " + error.what();
  }
  return "taken";
}

TEST(Events, FindsWhatTheAlmanacsListed) {
  struct Known {
    const char* title;
    const char* utc;
    double within_hours;
  };
  for (const auto& [title, utc, within_hours] : {
           Known{"Mars at opposition", "2020-10-13T23:26Z", 0.25},
           Known{"Jupiter passes Saturn", "2020-12-21T18:20Z", 0.25},
           Known{"Venus at greatest evening elongation", "2020-03-24T22:00Z", 1},
           Known{"Mars stands still", "2020-09-09T22:22Z", 0.5},
           Known{"The Moon is nearest", "2016-11-14T11:23Z", 0.1},
           Known{"The Perseids peak", "2024-08-12T14:00Z", 2},
           Known{"The Great Red Spot faces us", "2014-01-12T12:26Z", 0.1},
       }) {
    EXPECT_THAT(titles_of(events_around(utc, within_hours / 24, {{"kinds", "all"}})), Contains(title));
  }
}

TEST(Events, TimesTheThreeShadowsOnJupiterIn2015) {
  // All three were on the disc from 06:28 to 06:53 UTC.
  const auto events = events_around("2015-01-24T06:40Z", 0.15, {{"kinds", "jupiter-shadow"}});
  ASSERT_THAT(titles_of(events), ElementsAre(HasSubstr("Callisto"), HasSubstr("Io"), HasSubstr("Europa")));
  EXPECT_LT(seconds_between(*contact_of(events[2], "c1"), days_of("2015-01-24T06:28Z")), 120);
  EXPECT_LT(seconds_between(*contact_of(events[1], "c4"), days_of("2015-01-24T06:53Z")), 120);
}

TEST(Events, ListsAnOccultationOnlyWhereItIsSeen) {
  // From London, Mars was hidden from 05:00 to 06:00.
  const auto events =
      events_around("2022-12-08T05:00Z", 0.3, {{"kinds", "occultation"}, {"at", "earth/london"}});
  ASSERT_THAT(titles_of(events), ElementsAre("The Moon covers Mars"));
  EXPECT_LT(seconds_between(events[0].utc_days, days_of("2022-12-08T05:00Z")), 120);
  EXPECT_LT(seconds_between(*contact_of(events[0], "c4"), days_of("2022-12-08T06:00Z")), 120);
  EXPECT_THAT(events_around("2022-12-08T05:00Z", 0.3, {{"kinds", "occultation"}, {"at", "miami"}}),
              IsEmpty());
}

TEST(Events, GivesAnEclipseAsItIsSeen) {
  EXPECT_THAT(events_around("2024-04-08", 2, {{"kinds", "eclipses"}, {"at", "tokyo"}}), IsEmpty());
  // The Sun set over Edinburgh before the eclipse was greatest.
  const Event setting = events_around("2024-04-08", 2, {{"kinds", "eclipses"}, {"at", "edinburgh"}}).at(0);
  EXPECT_EQ(setting.type, "partial");
  EXPECT_NEAR(figure_of(setting, "altitudeDeg"), -0.25, 0.1);
  EXPECT_TRUE(setting.at_the_sun);
  // The Moon set over London before it was total.
  EXPECT_EQ(events_around("2025-03-14", 1, {{"kinds", "eclipses"}, {"at", "earth/london"}}).at(0).type,
            "partial");
  EXPECT_EQ(events_around("2025-03-14", 1, {{"kinds", "eclipses"}, {"at", "chicago"}}).at(0).type, "total");
}

TEST(Events, MissesAndInventsNoRisingAtAnyLatitude) {
  for (const char* at : {"67,20", "72,-40", "-79.9,10", "86,100", "-89.5,0", "90,0"}) {
    const Watcher watcher = inquiry_of({{"at", at}}).watcher();
    for (const Target& target : {sun_target, watcher.moon}) {
      const double from_days = days_of("2027-03-01");
      const auto events = find_events(watcher, {from_days, from_days + 30, {"rise", "set"}, target});
      // Against a look at every tenth minute.
      bool is_up = watcher.at(from_days).above_horizon_deg(target) > 0;
      auto next = events.begin();
      for (int step = 1; step < 30 * 144; ++step) {
        const double days = from_days + step / 144.0;
        for (; next != events.end() && next->utc_days < days; ++next, is_up = !is_up)
          ASSERT_EQ(next->kind, is_up ? "set" : "rise");
        ASSERT_EQ(is_up, watcher.at(days).above_horizon_deg(target) > 0)
            << at << " " << astro::iso_text(days);
      }
    }
  }
}

TEST(Events, AreTheSameHoweverTheSpanIsCut) {
  const auto between = [](const char* from, const char* to) {
    return titles_of(events_of({{"kinds", "all"}, {"at", "quito"}, {"from", from}, {"to", to}}));
  };
  auto parts = between("2027-07-20", "2027-08-02T10:00Z");
  for (const std::string& title : between("2027-08-02T10:00Z", "2027-08-20")) parts.push_back(title);
  EXPECT_EQ(parts, between("2027-07-20", "2027-08-20"));
}

TEST(Events, RefusesByName) {
  EXPECT_THAT(refusal_of({{"at", "krypton"}}), HasSubstr(R"(unknown_place: No place is called "krypton")"));
  for (const char* at : {"95,10", "mars", "moon/tycho", "10,10,99km", "mars@1,2", "12"})
    EXPECT_THAT(refusal_of({{"at", at}}), HasSubstr(fmt::format(R"(bad_place: The place is "{}")", at)));
  EXPECT_THAT(refusal_of({{"to", "2027-02-30"}}), HasSubstr(R"(bad_query: to is "2027-02-30")"));
  EXPECT_THAT(refusal_of({{"kinds", "krypton"}}), HasSubstr(R"("krypton")"));
  EXPECT_THAT(refusal_of({{"kinds", "rise"}}), HasSubstr("need a place"));
  EXPECT_THAT(refusal_of({{"target", "voyager-1"}, {"from", "1900-01-01"}}), HasSubstr("is shown from"));
  EXPECT_THAT(refusal_of({{"target", "earth"}}), HasSubstr("not in the Earth's sky"));
  EXPECT_THAT(refusal_of({{"from", "2027-01-01"}, {"to", "2026-01-01"}}), HasSubstr("must run forwards"));
  EXPECT_THAT(refusal_of({{"kinds", "solstice"}, {"from", "2000-01-01"}, {"to", "2400-01-01"}}),
              HasSubstr("the limit is 300 years"));
  EXPECT_THAT(refusal_of({{"kinds", "rise"}, {"at", "0,0"}, {"to", "2127-01-01"}}), HasSubstr("too_many"));
}

TEST(Lookout, IsReadAsPeopleTypeIt) {
  for (const char* at : {"Luxor", "sun/earth/luxor", "25.699,32.642", "25.699 N, 32.642 E", "25,699 32,642",
                         "25.699,32.642,80", "25.699, 32.642, 80m", "sun/earth@25.699,32.642"}) {
    const Lookout lookout = read_lookout(assets::library(), at);
    EXPECT_NEAR(lookout.longitude_deg, 32.642, 0.005) << at;
    EXPECT_EQ(lookout.zone.name(), "Africa/Cairo") << at;
  }
  EXPECT_EQ(read_lookout(assets::library(), "29,-81,10").longitude_deg, -81);
  EXPECT_EQ(read_lookout(assets::library(), "-40,-120").zone.name(), "Etc/GMT+8");
}

TEST(EclipsePath, DividesThoseWhoSeeItFromThoseWhoDoNot) {
  using enum EclipsePath::Line;
  const auto path = eclipse_path_near(assets::library(), days_of("2024-04-08"));
  ASSERT_TRUE(path);
  EXPECT_FALSE(eclipse_path_near(assets::library(), days_of("2024-05-08")));
  const auto crossings_at = [&](EclipsePath::Line line, double longitude_deg) {
    std::vector<double> latitudes;
    for (const auto& [kind, from, to] : path->strokes) {
      const double share = (longitude_deg - from.longitude_deg) / (to.longitude_deg - from.longitude_deg);
      if (kind == line && share >= 0 && share < 1 && std::abs(to.longitude_deg - from.longitude_deg) < 180)
        latitudes.push_back(std::lerp(from.latitude_deg, to.latitude_deg, share));
    }
    std::ranges::sort(latitudes);
    return latitudes;
  };
  const auto type_at = [](double latitude_deg) {
    const auto events = events_around(
        "2024-04-08", 2, {{"kinds", "solar-eclipse"}, {"at", fmt::format("{},-104.14", latitude_deg)}});
    return events.empty() ? "none" : std::string(events[0].type);
  };
  // NASA gives the greatest eclipse at 25.29 N, 104.14 W.
  EXPECT_THAT(crossings_at(centre, -104.14), ElementsAre(testing::DoubleNear(25.29, 0.03)));
  const auto band = crossings_at(central_limit, -104.14);
  const auto zone = crossings_at(partial_limit, -104.14);
  ASSERT_EQ(band.size(), 2U);
  ASSERT_FALSE(zone.empty());
  EXPECT_THAT((std::vector{type_at(zone[0] - 0.05), type_at(zone[0] + 0.05), type_at(band[0] - 0.02),
                           type_at(band[0] + 0.02), type_at(band[1] - 0.02), type_at(band[1] + 0.02)}),
              ElementsAre("none", "partial", "partial", "total", "total", "partial"));
}

TEST(Tables, WritesACalendarThatKeepsToTheStandard) {
  const Watcher watcher = inquiry_of({{"at", "luxor"}}).watcher();
  const auto events = events_around("2027-08-02", 1, {{"kinds", "eclipses"}, {"at", "luxor"}});
  std::string file =
      icalendar(watcher, events, 0, [](const std::string& link) { return "https://sky.example/#" + link; });
  for (std::size_t at = 0, end = 0; at < file.size(); at = end + 2) {
    end = file.find("\r\n", at);
    ASSERT_LE(end - at, 75U);
    EXPECT_FALSE(file[at] == ' ' && (static_cast<unsigned char>(file[at + 1]) & 0xC0U) == 0x80);
  }
  for (std::size_t fold = 0; (fold = file.find("\r\n ")) != std::string::npos;) file.erase(fold, 3);
  EXPECT_THAT(file, HasSubstr("\r\nDTSTART:20270802T1005"));
  EXPECT_THAT(file, HasSubstr("\r\nURL:https://sky.example/#" + events.at(0).link + "\r\n"));
  EXPECT_THAT(file, HasSubstr("is covered\\, almost overhead"));
  EXPECT_THAT(file, HasSubstr("Never look at the Sun"));
  // Egypt took up summer time again in 2023.
  EXPECT_THAT(csv_table(watcher, events),
              testing::ContainsRegex("Z,2027-08-02T13:05:..\\+03:00,solar-eclipse,total,"));
}

TEST(Upcoming, ReadsWhatPeopleAsk) {
  const auto asked = [](const char* words, const char* at = "") {
    return find_upcoming(inquiry_of({{"at", at}}).watcher(), words, days_of("2027-01-16"));
  };
  const auto first_day = [&](const char* words, const char* at = "") {
    const auto events = asked(words, at).here;
    return events.empty() ? "none" : astro::iso_text(events[0].utc_days).substr(0, 10);
  };
  EXPECT_EQ(first_day("Eclipse"), "2027-02-06");
  EXPECT_EQ(first_day("when is the next total solar eclipse?"), "2027-08-02");
  EXPECT_EQ(first_day("total eclipse of the sun 1999"), "1999-08-11");
  EXPECT_EQ(first_day("full moon"), "2027-01-22");
  EXPECT_EQ(first_day("mars oppos"), "2027-02-19");
  EXPECT_EQ(first_day("transit of venus"), "2117-12-11");
  EXPECT_EQ(first_day("sunset", "edinburgh"), "2027-01-16");
  EXPECT_TRUE(asked("sunset").needs_lookout);
  for (const char* name : {"moon", "sun", "new york", "sunset beach", "set", "red", ""})
    EXPECT_EQ(first_day(name, "edinburgh"), "none") << name;
}

}  // namespace
}  // namespace orrery::almanac
