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
