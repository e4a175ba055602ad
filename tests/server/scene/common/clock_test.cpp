#include "server/scene/common/clock.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "protocol/error.hpp"
#include "server/astro/calendar.hpp"

namespace orrery::scene {

TEST(Clock, KeepsRealTimeAtTheFurthestDate) {
  Clock clock(-astro::furthest_utc_days, 0);
  for (int frame = 0; frame < 600; ++frame) clock.advance(1.0 / 60, 0);
  EXPECT_NEAR((clock.utc_days() + astro::furthest_utc_days) * 86400, 10, 1e-4);
}

TEST(Clock, PausesAtEitherEndAndRunsBack) {
  Clock clock(astro::furthest_utc_days - 1, 0);
  clock.set_rate(86400, 0);
  EXPECT_DOUBLE_EQ(clock.seconds_until_end(), 1);
  clock.advance(5, 0);
  EXPECT_TRUE(clock.paused());
  EXPECT_EQ(clock.utc_days(), astro::furthest_utc_days);
  clock.set_rate(-86400, 0);
  clock.set_paused(false, 0);
  clock.advance(2, 0);
  EXPECT_EQ(clock.utc_days(), astro::furthest_utc_days - 2);
}

TEST(Clock, HasAStatusThatStandsStillWhileItRuns) {
  Clock clock(100, 5000);
  const auto before = clock.status();
  clock.advance(43200, 48200);
  EXPECT_EQ(clock.status(), before);
  clock.set_rate(2, 48200);
  EXPECT_EQ(
      clock.status(),
      (nlohmann::json{{"t", 100.5}, {"atUnixS", 48200}, {"rate", 2}, {"paused", false}, {"live", false}}));
}

TEST(Clock, StepsByTheCalendar) {
  Clock clock(read_time("2024-01-31T10:00Z", 0), 0);
  for (const char* step : {"+month", "-year", "day", "-hour"}) clock.step(step, 0);
  EXPECT_EQ(astro::iso_text(clock.utc_days()), "2023-03-01T09:00:00Z");
  EXPECT_THROW(clock.step("+fortnight", 0), protocol::Error);
}

TEST(Clock, TravelsInALinksToken) {
  for (const std::string text : {"a", "a;time:pause", "a;time:rate=-0.25", "a;time:pause,rate=8"}) {
    Clock clock;
    clock.read_token(protocol::read_link(text), 0);
    protocol::Link link{"a"};
    clock.write_token(link);
    EXPECT_EQ(protocol::write_link(link), text);
  }
}

namespace {

Clock clock_with(const std::string& arguments) {
  Clock clock(100, 0);
  clock.read_token(protocol::read_link("a;time:" + arguments), 0);
  return clock;
}

double seconds_run(const Clock& clock) { return (clock.utc_days() - 100) * 86400; }

}  // namespace

TEST(Clock, TakesCelestiarysStepsAndRates) {
  EXPECT_EQ(clock_with("step=1d,rate=32").rate(), 32 * 86400);
  EXPECT_EQ(clock_with("rate=-4,step=1d").rate(), -4 * 86400);
  EXPECT_EQ(clock_with("step=1d").rate(), 86400);
  EXPECT_EQ(clock_with("rate=1099511627776").rate(), Clock::fastest_rate);
  EXPECT_EQ(clock_with("step=1d,rate=-1e305").rate(), -Clock::fastest_rate);
}

TEST(Clock, StopsWhereItsTokenSays) {
  for (const auto& [arguments, end_s] : {std::pair{"rate=20,for=10min", 600},
                                         {"rate=-20,for=600s", -600},
                                         {"rate=20,until=2000-04-10T12:10Z", 600}}) {
    Clock clock = clock_with(arguments);
    EXPECT_NEAR(clock.seconds_until_end(), 30, 1e-6) << arguments;
    clock.advance(31, 0);
    EXPECT_TRUE(clock.paused());
    EXPECT_NEAR(seconds_run(clock), end_s, 1e-6);
    clock.set_paused(false, 0);
    clock.advance(1, 0);
    EXPECT_NEAR(std::abs(seconds_run(clock)), 620, 1e-6);
  }
}

TEST(Clock, LoopsAndKeepsItsLoopInALink) {
  Clock clock = clock_with("rate=20,loop,for=10min");
  clock.advance(95, 0);
  EXPECT_NEAR(seconds_run(clock), 100, 1e-3);
  protocol::Link link{"a"};
  clock.write_token(link);
  Clock again(clock.utc_days(), 0);
  again.read_token(protocol::read_link(protocol::write_link(link)), 0);
  again.advance(26, 0);
  EXPECT_NEAR(seconds_run(again), 20, 1e-3);
  again.set_rate(-20, 0);
  again.advance(2, 0);
  EXPECT_NEAR(seconds_run(again), 580, 1e-3);
  for (const char* wrong : {"loop", "loop,until=100", "for=3", "for=-3s", "until=soon", "step=1w"}) {
    EXPECT_THROW(clock_with(wrong), protocol::Error) << wrong;
  }
}

TEST(Clock, KeepsToThePresentUntilItIsChanged) {
  constexpr double noon_unix_s = 946728000;
  Clock clock = Clock::present(noon_unix_s);
  clock.set_rate(1, noon_unix_s);
  clock.set_paused(false, noon_unix_s);
  // The machine slept for a day, which a steady clock does not count.
  clock.advance(1, noon_unix_s + 86400);
  EXPECT_TRUE(clock.live());
  EXPECT_EQ(clock.utc_days(), 1);
  std::array<Clock, 3> changed{clock, clock, clock};
  changed[0].set_paused(true, noon_unix_s);
  changed[1].set_rate(2, noon_unix_s);
  changed[2].step("+hour", noon_unix_s);
  for (const Clock& one : changed) EXPECT_FALSE(one.live());
}

TEST(Clock, KeepsAZonesHourAcrossItsClockChange) {
  // Paris went from UTC+1 to UTC+2 on 30 March 2025.
  for (const auto& [from, step, to] :
       {std::tuple{"2025-03-29T20:00Z", "+day Europe/Paris", "2025-03-30T19:00:00Z"},
        {"2025-04-02T19:00Z", "-week Europe/Paris", "2025-03-26T20:00:00Z"},
        {"2025-02-28T23:30Z", "+month Europe/Paris", "2025-03-31T22:30:00Z"},
        {"2025-03-30T00:30Z", "+hour Europe/Paris", "2025-03-30T01:30:00Z"}}) {
    Clock clock(read_time(from, 0), 0);
    clock.step(step, 0);
    EXPECT_EQ(astro::iso_text(clock.utc_days()), to) << step;
  }
  EXPECT_THROW(Clock().step("+day Paris", 0), protocol::Error);
}

TEST(Clock, ReadsTimesAsTyped) {
  for (const char* text : {"2024-04-08 18:42 UTC", "2024-04-08 18:42:00 gmt", "2024-4-8 13:42 -05:00",
                           "2024-04-08 13:42 UTC−5", "2024/04/08 1:42 pm GMT-0500", "8 April 2024, 18:42 UTC",
                           "April 8, 2024 at 6:42PM", "2024-Apr-08 18:42", "2024–04–08T20:42+02"}) {
    EXPECT_EQ(astro::iso_text(read_time(text, 0)), "2024-04-08T18:42:00Z") << text;
  }
  for (const char* text :
       {"2024-04-08 13:42 CDT", "2024-04-08 1:42 pm CDT", "2024-04-08 13:42 America/Chicago"}) {
    EXPECT_THAT([&] { read_time(text, 0); },
                testing::ThrowsMessage<protocol::Error>(testing::HasSubstr("offset")));
  }
  for (const char* text : {"04/08/2024", "8 Smarch 2024", "2024-04-08 13:42 pm", "4 July 1054"}) {
    EXPECT_THROW(read_time(text, 0), protocol::Error) << text;
  }
}

TEST(Clock, ReadsEveryFormOfTime) {
  EXPECT_EQ(read_time("9233.5jd", 0), 9233.5);
  EXPECT_EQ(read_time("-12", 0), -12);
  EXPECT_EQ(read_time("Now", 946728000 + 86400), 1);
  for (const char* text : {"1e12", "soon", "", "inf", "9000-01-01"}) {
    EXPECT_THAT([&] { read_time(text, 0); },
                testing::ThrowsMessage<protocol::Error>(testing::StartsWith("t is")));
  }
  EXPECT_EQ(write_time(9233.5), "9233.50000jd");
}

}  // namespace orrery::scene
