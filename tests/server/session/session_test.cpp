#include <algorithm>

#include "tests/server/session/world.hpp"

namespace orrery::session::testing {
namespace {

class Session : public World {
 protected:
  Client& settled(const std::string& fields = "") {
    Client& client = join(fields);
    run(1);
    return client;
  }
};

TEST_F(Session, OpensWithOneStillAndThenIsSilent) {
  Client& client = settled(R"("view":"7")");
  ASSERT_EQ(client.frames.size(), 1U);
  const Frame still = client.frames[0];
  EXPECT_TRUE(still.still && still.key && !still.video);
  EXPECT_EQ(std::tie(still.width, still.height, still.shows), std::tuple(1280, 720, "7"));
  EXPECT_EQ(client.link(), "7");
  EXPECT_EQ(client.last("state", "/role"), "leader");
  EXPECT_EQ(client.last("scene", "/commands/0/keys"), R"(["p"," "])");
  EXPECT_EQ(client.last("status", "/status/paused"), "true");

  run(20);
  const int rings = clock.rings;
  run(3600);
  EXPECT_EQ(renderer.drawn, 1);
  EXPECT_EQ(client.count("state"), 1);
  EXPECT_EQ(clock.rings, rings);
}

TEST_F(Session, ADragIsVideoAndEndsInAStillOfTheLastInput) {
  Client& client = settled();
  drag_for({&client}, 2);
  const double end_s = now_s();
  EXPECT_NEAR(client.frames.size(), 121, 2);
  EXPECT_TRUE(client.frames[1].video && client.frames[1].key);
  EXPECT_EQ(renderer.key_frames, 1);
  EXPECT_EQ(client.count("state"), 1);
  EXPECT_EQ(renderer.open_encoders(), 1);

  run(5);
  const Frame last = client.frames.back();
  EXPECT_TRUE(last.still);
  EXPECT_EQ(std::tie(last.shows, last.seq), std::tuple("120", 120U));
  EXPECT_NEAR(last.at_s - end_s, 0.2, 0.03);
  EXPECT_EQ(std::ranges::count_if(client.frames, &Frame::still), 2);
  EXPECT_EQ(client.link(), "120");
  EXPECT_EQ(renderer.open_encoders(), 0);
}

TEST_F(Session, InputIsFoldedIntoTheNextFrame) {
  Client& client = settled();
  for (int i = 0; i < 500; ++i) client.drag();
  run(0.1);
  ASSERT_EQ(client.frames.size(), 2U);
  EXPECT_EQ(client.frames[1].shows, "500");
}

TEST_F(Session, AViewerThatDoesNotAcknowledgeGetsFiveFramesAndAStill) {
  Client& client = settled();
  client.acknowledges = false;
  drag_for({&client}, 5);
  run(1);
  EXPECT_EQ(client.frames.size(), 1U + 5 + 1);
  EXPECT_EQ(renderer.drawn, 7);
  client.acknowledge_all();
  run(0.1);
  EXPECT_TRUE(client.frames.back().still);
  EXPECT_EQ(client.frames.back().shows, "300");
}

TEST_F(Session, ADecoderThatHoldsFramesBackStillReachesTheFinalView) {
  for (const int late : {4, 16}) {
    Client& client = settled();
    client.holds_back = late;
    drag_for({&client}, 2);
    run(1);
    EXPECT_GT(client.frames.size(), 12U);
    EXPECT_TRUE(client.frames.back().still);
    EXPECT_EQ(client.frames.back().shows, "120");
  }
}

TEST_F(Session, ResolutionDropsBeforeFrameRateAndComesBack) {
  Client& client = settled();
  renderer.draw_s = 0.05;
  drag_for({&client}, 3);
  double since_s = now_s();
  drag_for({&client}, 2);
  EXPECT_GE(client.frames_since(since_s).size(), 60U);
  EXPECT_EQ(client.frames.back().width, 960);

  renderer.draw_s = 0.4;
  drag_for({&client}, 4);
  EXPECT_EQ(client.frames.back().width, 640);
  run(1);
  EXPECT_EQ(client.frames.back().width, 1280);

  renderer.draw_s = 0.01;
  drag_for({&client}, 3);
  EXPECT_EQ(client.frames.back().width, 1280);
}

TEST_F(Session, ADragTradesALittleSizeForSixtyFramesButASlowClockDoesNot) {
  renderer.draw_s = 0.028;
  Client& client = settled();
  drag_for({&client}, 3);
  EXPECT_GE(client.frames_since(now_s() - 1).size(), 59U);
  EXPECT_EQ(client.frames.back().width, 960);
  client.input("command", R"("id":"period","value":0.05)");
  run(3);
  EXPECT_EQ(client.frames.back().width, 1280);
}

TEST_F(Session, SixteenWhoStartAtOnceShrinkWithinAFewFrames) {
  std::vector<Client*> draggers(16);
  std::ranges::generate(draggers, [this] { return &settled(); });
  renderer.draw_s = 0.02;
  drag_for(draggers, 1.5);
  for (const Client* client : draggers) EXPECT_EQ(client->frames.back().width, 640);
}

TEST_F(Session, ALongWaitForTheRendererShrinksTheVeryNextFrame) {
  Client& client = settled();
  renderer.draw_s = 0.5;
  join();
  run(0.01);
  drag_for({&client}, 1.2);
  EXPECT_EQ(client.frames.at(1).width, 640);
}

TEST_F(Session, FullQualityKeepsItsResolution) {
  renderer.draw_s = 0.1;
  for (const char* codec : {"h264", "jpeg"}) {
    Client& client = settled(R"("quality":"full","codecs":[")" + std::string(codec) + "\"]");
    client.bits_per_s = 1e6;
    drag_for({&client}, 5);
    EXPECT_GT(client.frames.size(), 5U);
    for (const Frame& frame : client.frames) EXPECT_EQ(frame.width, 1280);
  }
}

TEST_F(Session, OnlyFullQualityKeepsUpWithAFastScreen) {
  renderer.draw_s = 0.002;
  for (const auto& [quality, fps] : {std::pair{"full", 120}, {"auto", 62}}) {
    Client& client = settled(R"("codecs":["h264"],"quality":")" + std::string(quality) + "\"");
    for (int input = 0; input < 120; ++input) {
      client.drag();
      run(1.0 / 120);
    }
    EXPECT_NEAR(client.frames.size(), fps + 1, 3) << quality;
  }
}

TEST_F(Session, TheBitRateFollowsASlowLinkAndRecovers) {
  for (const char* codec : {"h264", "jpeg"}) {
    SCOPED_TRACE(codec);
    Client& client = settled(R"("codecs":[")" + std::string(codec) + "\"]");
    client.bits_per_s = 1e6;
    client.round_trip_s = 0.03;
    drag_for({&client}, 8);
    const double since_s = now_s();
    const unsigned since_seq = client.seq;
    drag_for({&client}, 10);
    const std::vector<Frame> frames = client.frames_since(since_s);
    EXPECT_GT(frames.size(), frames.back().video ? 200U : 100U);
    EXPECT_GE(frames.back().width, 384);
    EXPECT_GT(client.bits_per_s_since(since_s), 0.6e6);
    double delay_s = 0;
    for (const Frame& frame : frames)
      delay_s += frame.at_s - since_s - (1.0 * frame.seq - since_seq - 1) / 60;
    EXPECT_LT(delay_s / frames.size(), frames.back().video ? 0.16 : 0.25);

    client.bits_per_s = 1e9;
    drag_for({&client}, 25);
    EXPECT_EQ(client.frames.back().width, 1280);
  }
}

TEST_F(Session, ADistantLinkIsNotTakenForASlowOne) {
  Client& client = join();
  client.round_trip_s = 0.12;
  drag_for({&client}, 5);
  EXPECT_GT(client.bits_per_s_since(now_s() - 2), 2.8e6);
  EXPECT_EQ(client.frames.back().width, 1280);
}

TEST_F(Session, SlowChangeSendsOnlyStillsAndAPauseStopsThem) {
  Client& client = settled();
  client.input("command", R"("id":"period","value":20)");
  EXPECT_EQ(client.last("status", "/status/paused"), "false");
  run(110);
  EXPECT_EQ(client.frames.size(), 1U + 5);
  EXPECT_TRUE(std::ranges::all_of(client.frames, &Frame::still));
  client.input("command", R"("id":"period")");
  run(100);
  EXPECT_EQ(client.frames.size(), 1U + 5);
}

TEST_F(Session, AFastClockIsVideoAtThePaceOfItsMotion) {
  Client& client = settled();
  client.input("command", R"("id":"period","value":0.1)");
  run(10.05);
  EXPECT_NEAR(std::ranges::count_if(client.frames, &Frame::video), 100, 1);
  EXPECT_NEAR(client.count("state"), 21, 1);
  EXPECT_EQ(client.count("status"), 2);
  client.input("command", R"("id":"period")");
  run(1);
  EXPECT_TRUE(client.frames.back().still);
  EXPECT_EQ(client.frames.back().shows, client.link());
}

TEST_F(Session, AHiddenTabGetsNoFramesAndLetsGoOfItsKeys) {
  Client& client = settled();
  client.input("key", R"("key":"ArrowUp","down":true)");
  run(1);
  EXPECT_EQ(client.count("state"), 1) << "the link is not settled while a key is held";
  client.send("visibility", R"("visible":false)");
  const int drawn = renderer.drawn;
  run(10);
  EXPECT_EQ(renderer.drawn, drawn);
  client.send("visibility", R"("visible":true)");
  run(1);
  EXPECT_TRUE(client.frames.back().still);
  EXPECT_EQ(client.frames.back().shows, "100");
}

TEST_F(Session, TheKeysOfAControllerWhoGoesSilentLapse) {
  Client& client = settled();
  client.input("key", R"("key":"-","down":true)");
  run(10);
  client.acknowledges = false;
  run(30);
  // 100 a second: for as long as it answered, and little more.
  EXPECT_NEAR(std::stod(client.link()), 1110, 20);
}

TEST_F(Session, AskingForAKeyFrameWorksAtRestAndInMotion) {
  Client& client = settled();
  client.send("keyframe");
  run(0.1);
  EXPECT_EQ(client.frames.size(), 2U);
  drag_for({&client}, 0.5);
  client.send("keyframe");
  drag_for({&client}, 0.1);
  EXPECT_EQ(renderer.key_frames, 2);
  client.send("codecs", R"("codecs":["jpeg"])");
  drag_for({&client}, 0.1);
  EXPECT_FALSE(client.frames.back().video || client.frames.back().still);
}

TEST_F(Session, AnySizeEndsInABoundedFrame) {
  const std::vector<std::tuple<std::string, int, int>> rows{
      {R"("width":1,"height":1)", 1, 1},
      {R"("width":1365,"height":717)", 1365, 717},
      {R"("width":800,"height":600,"dpr":1.25)", 1000, 750},
      {R"("width":1920,"height":1080,"dpr":3)", 2560, 1440},
      {R"("width":3840,"height":2160)", 3840, 2160},
      {R"("width":99999,"height":99999)", 2880, 2880},
      {R"("width":99999,"height":1)", 4096, 1}};
  Client& client = settled();
  for (const auto& [size, width, height] : rows) {
    client.send("resize", size);
    drag_for({&client}, 0.2);
    run(1);
    EXPECT_EQ(std::tie(client.frames.back().width, client.frames.back().height), std::tie(width, height))
        << size;
  }
  client.send("resize", R"("width":0,"height":0)");
  EXPECT_EQ(client.error(), "bad_message");
  EXPECT_EQ(client.close_code, 0);
}

TEST_F(Session, BadLinksAndCommandsAreNamedAndChangeNothing) {
  Client& client = settled(R"("view":"nowhere")");
  EXPECT_EQ(client.error(), "unknown_target");
  EXPECT_EQ(client.frames.at(0).shows, "0");
  client.input("open", R"("view":"5")");
  run(0.05);
  EXPECT_TRUE(client.frames.back().still);
  EXPECT_EQ(client.link(), "5");
  client.input("open", R"("view":"nowhere")");
  client.input("command", R"("id":"dance")");
  EXPECT_EQ(client.error(), "bad_command");
  client.send("recall");
  EXPECT_EQ(client.error(), "not_in_class");
  client.send("share");
  EXPECT_EQ(client.last("links", "/fixed"), "5");
  EXPECT_EQ(client.close_code, 0);
}

TEST_F(Session, AViewThatCannotBeDrawnIsReportedOnceAndNotRetried) {
  Client& client = settled(R"("view":"-666")");
  run(10);
  EXPECT_EQ(client.error(), "render_failed");
  EXPECT_EQ(renderer.drawn, 1);
  client.drag();
  run(1);
  EXPECT_EQ(client.frames.back().shows, "-665");
}

TEST_F(Session, AMovingViewIsTriedAgainAfterAFault) {
  Client& client = settled(R"("view":"-670")");
  client.input("command", R"("id":"period","value":0.1)");
  run(3);
  EXPECT_EQ(client.count("error"), 1);
  EXPECT_GE(client.frames_since(now_s() - 1).size(), 9U);
}

TEST_F(Session, TheFirstMessageMustBeATimelyHello) {
  Client& mute = connect();
  Client& rude = connect();
  rude.drag();
  EXPECT_EQ(rude.last("error", "/fatal"), "true");
  EXPECT_EQ(rude.close_code, 1008);
  run(9.9);
  EXPECT_EQ(mute.close_code, 0);
  run(0.2);
  EXPECT_EQ(mute.close_code, 1008);
  EXPECT_EQ(hub->metrics().viewers, 0);
}

TEST_F(Session, AFloodOfMessagesIsSlowedAndNotLost) {
  Client& client = settled();
  client.acknowledges = false;
  run(1);
  const double start_s = now_s();
  for (int i = 1; i <= 4000; ++i) {
    run(client.send("drag", R"("dx":1,"dy":0)"));
    if (i == 1000) {
      EXPECT_EQ(now_s(), start_s);
    }
  }
  EXPECT_NEAR(now_s() - start_s, 3, 0.01);
  EXPECT_EQ(client.error(), "too_fast");
  EXPECT_EQ(client.count("error"), 1);
  run(1);
  EXPECT_EQ(client.link(), "4000");
}

TEST_F(Session, OnePastTheLimitIsRefusedUntilAPlaceIsFree) {
  start({.max_sessions = 2});
  Client& first = join();
  EXPECT_TRUE(hub->takes_sessions());
  join();
  EXPECT_FALSE(hub->takes_sessions());
  Client& third = join();
  EXPECT_EQ(third.error(), "server_full");
  EXPECT_EQ(third.close_code, 1013);
  first.disconnect();
  EXPECT_EQ(settled().frames.size(), 1U);
  EXPECT_EQ(hub->metrics().sessions, 2);
  EXPECT_EQ(hub->metrics().refusals, 1U);
}

TEST_F(Session, OverloadSlowsEveryoneAlikeAndAClassLeastThenRefusesNewcomers) {
  Client& teacher = join_teacher();
  join_pupil();
  std::vector<Client*> draggers{&teacher};
  for (int i = 0; i < 60; ++i) draggers.push_back(&join(R"("quality":"full")"));
  renderer.draw_s = 0.05;
  for (Client* client : draggers) client->input("command", R"("id":"period","value":0.001)");
  run(40);
  const auto frames_of = [](const Client* client) { return client->frames.size(); };
  const auto [fewest, most] = std::ranges::minmax(std::span(draggers).subspan(1), {}, frames_of);
  EXPECT_LE(frames_of(most) - frames_of(fewest), 1U);
  EXPECT_GE(teacher.frames_since(now_s() - 1).size(), 10U);
  EXPECT_LE(renderer.open_encoders(), Limits{}.most_encoders() + 1);

  EXPECT_FALSE(hub->takes_sessions());
  EXPECT_EQ(join().error(), "server_full");
  EXPECT_EQ(join_pupil().error(), "");
  for (Client* client : draggers) client->input("command", R"("id":"period")");
  run(7);
  EXPECT_TRUE(hub->takes_sessions());
}

TEST_F(Session, StoppingSendsEveryoneOffWithTheirLatestLink) {
  Client& client = settled();
  drag_for({&client}, 0.5);
  hub->stop();
  EXPECT_EQ(client.link(), "30");
  EXPECT_EQ(client.count("reconnect"), 1);
  EXPECT_EQ(client.close_code, 1012);
  EXPECT_FALSE(hub->takes_sessions());
  EXPECT_EQ(join().close_code, 1012);
  run(1);
}

TEST_F(Session, FiguresCountWhatWasSent) {
  Client& client = settled();
  drag_for({&client}, 1);
  run(1);
  std::size_t bytes = 0;
  for (const Frame& frame : client.frames) bytes += frame.bytes;
  EXPECT_EQ(hub->metrics().frames_sent, client.frames.size());
  EXPECT_EQ(hub->metrics().frame_bytes_sent, bytes);
  EXPECT_EQ(hub->metrics().acknowledgement.counts[1], client.frames.size());
  drag_for({&client}, 0.1);
  client.disconnect();
  run(1);
  EXPECT_EQ(hub->metrics().sessions + hub->metrics().viewers + renderer.open_encoders(), 0);
}

}  // namespace
}  // namespace orrery::session::testing
