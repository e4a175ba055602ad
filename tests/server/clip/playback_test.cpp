#include "server/clip/playback.hpp"

#include <gmock/gmock.h>

#include "protocol/error.hpp"
#include "render/picture/picture.hpp"
#include "server/assets/library.hpp"
#include "server/clip/lines.hpp"
#include "server/clip/titles.hpp"
#include "server/scene/registry.hpp"

namespace orrery::clip {
namespace {

using protocol::read_link;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr double new_year_2025_s = 1735689600;

const std::shared_ptr<const assets::Library>& shipped_library() {
  static const auto library = assets::load_library("data");
  return library;
}

const scene::Registry& shipped_scenes() {
  static const scene::Registry scenes(shipped_library());
  return scenes;
}

std::vector<Frame> frames_of(const Script& script) {
  Playback playback(script, shipped_scenes(), new_year_2025_s);
  std::vector<Frame> frames;
  while (playback.has_next()) frames.push_back(playback.next());
  EXPECT_EQ(std::ssize(frames), script.format.frames);
  return frames;
}

std::vector<std::string> times_of(const char* link, const Settings& settings) {
  std::vector<std::string> times;
  for (const Frame& frame : frames_of(script_of(read_link(link), settings, {})))
    times.push_back(frame.view->utc());
  return times;
}

std::string refusal_of(const char* link, const Settings& settings) {
  try {
    frames_of(script_of(read_link(link), settings, {.longest_s = 60, .largest_side_px = 1920}));
  } catch (const protocol::Error& error) {
    return error.code() + ": " + error.what();
  }
  return "";
}

TEST(Playback, MovesTheClockByOneFrameAtATime) {
  const Settings three_frames{{"seconds", "1.5"}, {"fps", "2"}};
  EXPECT_THAT(times_of("mars;t=2027-08-02T10:00:00Z;time:rate=600", three_frames),
              ElementsAre("2027-08-02T10:00:00Z", "2027-08-02T10:05:00Z", "2027-08-02T10:10:00Z"));
  EXPECT_THAT(times_of("mars;t=2027-08-02;time:pause", {{"seconds", "2"}, {"fps", "1"}, {"rate", "-3600"}}),
              ElementsAre("2027-08-02T00:00:00Z", "2027-08-01T23:00:00Z"));
  EXPECT_THAT(times_of("mars;t=now", {{"seconds", "2"}, {"fps", "1"}}),
              ElementsAre("2025-01-01T00:00:00Z", "2025-01-01T00:00:01Z"));
}

TEST(Playback, FliesFromOneStillToTheOtherInAnyScene) {
  const picture::Viewport viewport;
  const auto camera_of = [&](const scene::View& view) {
    return view.picture(viewport, picture::Detail::motion);
  };
  for (const auto& [from, to] : {std::pair{"mars;t=2027-08-02", "saturn;t=2027-08-02"},
                                 {"globe/earth@0,0;t=2027-08-02", "globe/earth@40,90;t=2027-08-02"}}) {
    const auto frames =
        frames_of(script_of(read_link(from), {{"to", to}, {"seconds", "6"}, {"fps", "10"}}, {}));
    EXPECT_FALSE(frames.front().view->in_transit());
    EXPECT_TRUE(frames[50].view->in_transit()) << to;
    EXPECT_FALSE(frames[56].view->in_transit()) << to;
    for (const auto& [frame, link] : {std::pair{frames.front(), from}, {frames.back(), to}}) {
      const auto still = shipped_scenes().open(link, {viewport, new_year_2025_s}).view;
      EXPECT_EQ(frame.view->utc(), still->utc());
      EXPECT_LT(glm::distance(camera_of(*frame.view).camera.forward(), camera_of(*still).camera.forward()),
                1e-9);
    }
  }
}

TEST(Playback, AFlightsEndTakesTheTimeOfItsStart) {
  EXPECT_EQ(times_of("mars;t=2027-08-02", {{"to", "saturn"}, {"fps", "2"}}).back(), "2027-08-02T00:00:00Z");
}

TEST(Playback, FliesToALessonsStepUnlessDaysWouldFlashBy) {
  const protocol::Lesson lesson{.steps = {{.link = "mars;t=2027-08-02", .seconds = 4},
                                          {.link = "saturn;t=2027-08-02T01:00Z", .seconds = 4},
                                          {.link = "mars;t=2027-08-09", .seconds = 4}}};
  const std::vector<Frame> frames = frames_of(script_of(lesson, {{"fps", "10"}}, {}));
  EXPECT_TRUE(frames[43].view->in_transit());
  EXPECT_EQ(frames[43].earlier_share, 0);
  EXPECT_FALSE(frames[83].view->in_transit());
  EXPECT_NEAR(frames[83].earlier_share, 0.5, 1e-6);
  EXPECT_EQ(frames[87].earlier_share, 0);
}

TEST(Script, SharesALessonsTimeAmongItsSteps) {
  const protocol::Lesson lesson{
      .steps = {{.link = "mars", .seconds = 2}, {.link = "globe/earth", .caption = std::string(102, 'x')}}};
  const Script own = script_of(lesson, {{"fps", "10"}}, {});
  EXPECT_EQ(own.shots[0].frames, 20);
  EXPECT_EQ(own.shots[1].frames, 80);
  const Script hurried = script_of(lesson, {{"fps", "10"}, {"seconds", "5"}}, {});
  EXPECT_EQ(hurried.shots[0].frames, 10);
  EXPECT_EQ(frames_of(hurried).size(), 50U);
  EXPECT_THROW(script_of(lesson, {}, {.longest_s = 9}), protocol::Error);
}

TEST(Script, NamesTheLimit) {
  EXPECT_EQ(refusal_of("mars", {{"width", "1920"}, {"height", " 16 "}, {"seconds", "60s"}, {"fps", "1"}}),
            "");
  for (const char* side : {"1922", "14", "321", "wide", "-2"}) {
    EXPECT_THAT(refusal_of("mars", {{"height", side}}), HasSubstr("an even number from 16 to 1920")) << side;
  }
  for (const char* length : {"60.1", "0", "nan", "1e999"}) {
    EXPECT_THAT(refusal_of("mars", {{"seconds", length}}), HasSubstr("from 0.1 to 60")) << length;
  }
  EXPECT_THAT(refusal_of("mars", {{"fps", "29.97"}}), HasSubstr("a whole number from 1 to 60"));
  EXPECT_THAT(refusal_of("mars", {{"to", "globe/earth"}}), HasSubstr("no flight"));
  EXPECT_THAT(refusal_of("mars", {{"to", "krypton"}}), HasSubstr("unknown_target"));
}

TEST(Lines, KeepEveryLetterWithinTheWidth) {
  const picture::Font font(shipped_library()->font);
  EXPECT_THAT(wrapped("one two three\nfour", font, 20, font.width("one two t", 20)),
              ElementsAre("one two", "three", "four"));
  for (const std::string text :
       {"月は自分では光らず、太陽の光を反射しています。", "Donaudampfschifffahrtsgesellschaft"}) {
    std::string joined;
    for (const std::string& line : wrapped(text, font, 20, 100)) {
      EXPECT_LE(font.width(line, 20), 100);
      joined += line;
    }
    EXPECT_EQ(joined, text);
  }
}

TEST(Titles, PutAnUprightLessonsCaptionUnderItsPicture) {
  const protocol::Lesson lesson{.steps = {{.link = "mars", .caption = "The red planet."}}};
  const Script script = script_of(lesson, {{"width", "180"}, {"height", "320"}}, {});
  Playback playback(script, shipped_scenes(), new_year_2025_s);
  ASSERT_EQ(playback.viewport().height_px, 180);
  constexpr std::uint8_t grey = 100;
  picture::Image image{180, 180, 4, std::vector<std::uint8_t>(std::size_t{180} * 180 * 4, grey)};
  Titles(script, shipped_library()->font).draw(playback.next(), image);
  ASSERT_EQ(image.bytes.size(), image.offset(0, 320));
  const auto row = [&](int y) {
    return image.bytes.begin() + static_cast<std::ptrdiff_t>(image.offset(0, y));
  };
  EXPECT_EQ(std::count(row(35), row(215), grey), 180 * 180 * 4);
  int bright = 0;
  for (auto pixel = row(215); pixel != row(320); pixel += 4) bright += *pixel > 128 ? 1 : 0;
  EXPECT_GT(bright, 20);
}

}  // namespace
}  // namespace orrery::clip
