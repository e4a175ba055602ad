#include <algorithm>
#include <random>

#include "tests/server/session/class_support.hpp"

namespace orrery::session::testing {
namespace {

TEST_F(Class, AHundredFollowersCostOneRenderAndOneEncodingAFormat) {
  for (int i = 0; i < 100; ++i)
    join_pupil(i % 10 == 0 ? R"("codecs":["jpeg"])" : R"("width":390,"height":844)");
  run(1);
  EXPECT_EQ(renderer.drawn, 1);
  drag_for({&teacher}, 2);
  run(1);
  EXPECT_EQ(renderer.drawn, std::ssize(teacher.frames));
  EXPECT_NEAR(renderer.drawn, 63, 2);
  EXPECT_LT(renderer.encoded, 2 * renderer.drawn);
  EXPECT_EQ(renderer.key_frames, 1);
  for (const Client& client : clients) {
    EXPECT_EQ(std::tie(client.frames.back().shows, client.frames.back().width), std::tuple("130", 1280));
    EXPECT_EQ(client.link(), "130");
  }
  EXPECT_EQ(clients.back().last("state", "/role"), "follower");
  EXPECT_EQ(hub->metrics().sessions, 1);
  EXPECT_LT(teacher.count("roster"), 10);
}

TEST_F(Class, ThirtyWhoJoinInMotionSeeItWithinASecondForTwoKeyFrames) {
  drag_for({&teacher}, 1);
  const int keys = renderer.key_frames;
  std::vector<std::pair<Client*, double>> joined;
  for (int i = 0; i < 30; ++i) {
    joined.emplace_back(&join_pupil(), now_s());
    drag_for({&teacher}, 1.0 / 60);
  }
  drag_for({&teacher}, 1);
  EXPECT_LE(renderer.key_frames - keys, 2);
  for (const auto& [pupil, at_s] : joined) EXPECT_LT(pupil->frames.at(0).at_s - at_s, 0.6);
}

TEST_F(Class, StalledHiddenAndSlowFollowersSlowNobodyAndEndOnTheRightPicture) {
  Client& stalled = join_pupil();
  Client& hidden = join_pupil();
  Client& slow = join_pupil();
  Client& well = join_pupil();
  run(1);
  stalled.acknowledges = false;
  hidden.send("visibility", R"("visible":false)");
  slow.bits_per_s = 1e6;
  drag_for({&teacher}, 10);
  EXPECT_GE(well.frames.size(), 300U);
  EXPECT_EQ(well.frames.back().width, 1280);
  EXPECT_LE(renderer.key_frames, 3);
  EXPECT_EQ(stalled.frames.size(), 1U + 8);
  EXPECT_EQ(hidden.frames.size(), 1U);
  EXPECT_FALSE(slow.frames.back().video);
  EXPECT_GT(std::stoi(slow.frames.back().shows), 610 - 30);
  EXPECT_GT(hub->metrics().frames_dropped, 290U);
  EXPECT_EQ(teacher.last("roster", "/pupils/0/slow") + teacher.last("roster", "/pupils/1/visible") +
                teacher.last("roster", "/pupils/2/slow") + teacher.last("roster", "/pupils/3/slow"),
            "truefalsetruefalse");

  run(2);
  stalled.acknowledge_all();
  hidden.send("visibility", R"("visible":true)");
  run(0.1);
  for (const Client& client : clients) {
    EXPECT_TRUE(client.frames.back().still);
    EXPECT_EQ(client.frames.back().shows, "610");
  }
}

TEST_F(Class, NobodyGetsOverThreeMegabitsASecond) {
  Client& video = join_pupil();
  Client& jpeg = join_pupil(R"("codecs":["jpeg"])");
  for (const char* codecs : {R"("codecs":["h264"])", R"("codecs":["jpeg"])"}) {
    teacher.send("codecs", codecs);
    run(1);
    const double since_s = now_s();
    drag_for({&teacher}, 4);
    for (const Client* client : {&teacher, &video, &jpeg}) {
      EXPECT_LT(client->bits_per_s_since(since_s), 3e6);
      EXPECT_GT(client->frames_since(since_s).size(), 4U * 15);
    }
  }
}

TEST_F(Class, TheClockRunsOnForThePupilsWhenTheTeacherStallsHidesOrLeaves) {
  Client& pupil = join_pupil();
  teacher.input("command", R"("id":"period","value":0.01)");
  const auto expect_frames = [&] {
    run(3);
    EXPECT_GE(pupil.frames_since(now_s() - 1).size(), 29U);
  };
  teacher.acknowledges = false;
  expect_frames();
  teacher.send("visibility", R"("visible":false)");
  expect_frames();
  teacher.disconnect();
  expect_frames();
  EXPECT_EQ(pupil.last("class", "/teacherPresent"), "false");
}

TEST_F(Class, OnlyTheHolderOfControlSteers) {
  Client& pupil = join_pupil(R"("name":"Ada","width":800,"height":600)");
  pupil.drag();
  EXPECT_EQ(pupil.error(), "not_leader");
  pupil.send("hand", R"("raised":true)");
  teacher.input("key", R"("key":"ArrowUp","down":true)");
  run(1);
  EXPECT_EQ(teacher.last("roster", "/pupils/0/handRaised"), "true");

  teacher.send("control", field("to", id_of(pupil)));
  run(1);
  EXPECT_EQ(pupil.link(), "110") << "the teacher's key is let go";
  EXPECT_EQ(pupil.last("state", "/role") + teacher.last("state", "/role"), "leaderfollower");
  EXPECT_EQ(teacher.last("class", "/controller"), "Ada");
  EXPECT_EQ(pupil.last("class", "/handRaised"), "false");
  EXPECT_EQ(std::tie(teacher.frames.back().width, teacher.frames.back().seq), std::tuple(800, 0U));
  teacher.drag();
  EXPECT_EQ(teacher.error(), "not_leader");
  pupil.drag(5);
  run(1);
  EXPECT_EQ(std::tie(teacher.frames.back().shows, teacher.frames.back().seq), std::tuple("115", pupil.seq));

  pupil.disconnect();
  EXPECT_EQ(teacher.last("state", "/role"), "leader");
  EXPECT_EQ(teacher.last("class", "/controller"), "null");
}

TEST_F(Class, APupilCannotDoWhatTheTeacherDoes) {
  Client& pupil = join_pupil();
  const std::vector<std::pair<std::string, std::string>> orders{
      {"control", field("to", id_of(pupil))}, {"control", ""}, {"rules", R"("locked":true)"},  {"recall", ""},
      {"remove", field("id", "x")},           {"end", ""},     {"caption", field("text", "x")}};
  for (int errors = 0; const auto& [type, fields] : orders) {
    pupil.send(type, fields);
    EXPECT_EQ(pupil.count("error"), ++errors);
    EXPECT_EQ(pupil.error(), "not_teacher") << type;
  }
  EXPECT_EQ(pupil.count("class"), 1);
  EXPECT_EQ(join(field("token", pupil.last("pass", "/pass")), {.room = code}).error(), "bad_token");
}

TEST_F(Class, ThePointerCostsNoFramesAndEndsWhereItWasLeft) {
  Client& pupil = join_pupil();
  for (int i = 1; i <= 100; ++i) {
    teacher.send("pointer", R"("y":0.5,"x":)" + std::to_string(i / 100.0));
    run(0.01);
  }
  run(0.1);
  EXPECT_NEAR(pupil.count("pointer"), 31, 1);
  EXPECT_EQ(pupil.last("pointer", "/x"), "1.0");
  EXPECT_EQ(teacher.count("pointer"), 0);
  EXPECT_EQ(renderer.drawn, 1);
  teacher.disconnect();
  run(0.1);
  EXPECT_EQ(pupil.last("pointer", "/x"), "");
}

TEST_F(Class, ExplorersSteerACopyUntilRecalled) {
  Client& pupil = join_pupil();
  pupil.send("explore", R"("on":true)");
  EXPECT_EQ(pupil.error(), "explore_refused");
  teacher.send("rules", R"("mayExplore":true)");
  for (const auto& [type, fields] : {std::pair("recall", ""), std::pair("rules", R"("mayExplore":false)")}) {
    pupil.send("explore", R"("on":true)");
    drag_for({&pupil}, 1);
    run(1);
    EXPECT_EQ(pupil.frames.back().shows + " " + teacher.frames.back().shows, "70 10");
    EXPECT_EQ(teacher.last("roster", "/pupils/0/exploring"), "true");
    teacher.send(type, fields);
    run(0.1);
    EXPECT_EQ(pupil.frames.back().shows + pupil.last("state", "/role"), "10follower");
    EXPECT_EQ(pupil.last("class", "/exploring"), "false");
    EXPECT_EQ(hub->metrics().sessions, 1);
  }
}

TEST_F(Class, AsManyMayExploreAsCanHoldTenFramesASecond) {
  renderer.draw_s = 0.02;
  teacher.send("rules", R"("mayExplore":true)");
  teacher.input("command", R"("id":"period","value":0.001)");
  run(20);
  const int limit = std::stoi(teacher.last("roster", "/explorerLimit"));
  EXPECT_GE(limit, 2);
  std::vector<Client*> explorers;
  for (int i = 0; i < 20; ++i) {
    Client& pupil = join_pupil();
    pupil.send("explore", R"("on":true)");
    if (pupil.error().empty()) explorers.push_back(&pupil);
  }
  EXPECT_EQ(std::ssize(explorers), limit);
  run(10);
  for (const Client* pupil : explorers) EXPECT_GE(pupil->frames_since(now_s() - 2).size(), 20U);
}

TEST_F(Class, TheLockStopsNewcomersButNotAPass) {
  Client& pupil = join_pupil();
  teacher.send("rules", R"("locked":true)");
  EXPECT_EQ(join_pupil().error(), "room_locked");
  Client& again = join_pupil(pass_of(pupil));
  EXPECT_EQ(id_of(again), id_of(pupil));
  EXPECT_EQ(pupil.error(), "replaced");
  teacher.send("remove", field("id", id_of(pupil)));
  EXPECT_EQ(again.error(), "removed");
  EXPECT_EQ(join_pupil(pass_of(pupil)).error(), "removed");
  EXPECT_EQ(teacher.last("roster", "/pupils"), "[]");
}

TEST_F(Class, ATeacherWhoComesBackLeadsAndChangesNothing) {
  teacher.disconnect();
  run(60);
  Client& back = join_teacher(R"("view":"99","restore":{"locked":true})");
  EXPECT_EQ(back.link() + back.last("state", "/role") + back.last("class", "/locked"), "10leaderfalse");
  Client& newest = join_teacher();
  EXPECT_EQ(back.last("state", "/role") + newest.last("state", "/role"), "followerleader");
  back.disconnect();
  newest.disconnect();
  run(602);
  EXPECT_FALSE(hub->has_class(code));
  EXPECT_EQ(hub->metrics().rooms, 0);
}

TEST_F(Class, AfterARestartTheTeachersPageRestoresAllAndPassesWait) {
  Client& pupil = join_pupil();
  Client& removed = join_pupil();
  teacher.send("remove", field("id", id_of(removed)));
  teacher.send("rules", R"("locked":true,"mayExplore":true)");
  teacher.send("caption", R"("text":"<b>June</b>","step":2,"steps":9)");
  const std::string before = pupil.last("class", "");
  start({});

  Client& waiting = join_pupil(pass_of(pupil));
  Client& unwanted = join_pupil(pass_of(removed));
  EXPECT_EQ(waiting.count("waiting"), 1);
  EXPECT_EQ(join_pupil().error(), "unknown_room");
  run(5);
  join_teacher(field("view", teacher.link()) + R"(,"restore":)" + teacher.last("roster", "/restore"));
  run(0.1);
  EXPECT_EQ(waiting.frames.at(0).shows, "10");
  EXPECT_EQ(waiting.last("class", ""), before);
  EXPECT_EQ(waiting.last("class", "/caption/text"), "<b>June</b>");
  EXPECT_EQ(unwanted.error(), "removed");
  EXPECT_EQ(join_pupil().error(), "room_locked");
}

TEST_F(Class, APassThatWaitsInVainIsToldToReconnect) {
  Client& pupil = join_pupil();
  start({});
  Client& waiting = join_pupil(pass_of(pupil));
  run(29);
  waiting.send("ping");
  EXPECT_EQ(waiting.count("pong"), 1);
  EXPECT_EQ(waiting.close_code, 0);
  run(2.5);
  EXPECT_EQ(waiting.close_code, 1012);
}

TEST_F(Class, AnEndedClassStaysEnded) {
  Client& pupil = join_pupil();
  teacher.send("end");
  EXPECT_EQ(pupil.error(), "class_ended");
  EXPECT_EQ(join_pupil(pass_of(pupil)).error(), "class_ended");
  EXPECT_EQ(join_teacher().error(), "class_ended");
  EXPECT_EQ(hub->metrics().sessions, 0);
}

TEST_F(Class, WrongCodesCreateNothingAndAreLimitedByAddress) {
  const std::string pass = pass_of(join_pupil());
  const auto try_code = [&](const std::string& typed, const std::string& fields = "") {
    return join(fields, {.address = "school", .room = typed}).error();
  };
  EXPECT_EQ(try_code(" acef-3467 "), "");
  EXPECT_EQ(try_code("ACEF346"), "unknown_room");
  for (int i = 0; i < 400; ++i) EXPECT_EQ(try_code("AAAAAAAA"), "unknown_room");
  for (int i = 1; i < 300; ++i) EXPECT_EQ(try_code(std::to_string(10'000'000 + i)), "unknown_room");
  EXPECT_EQ(try_code("CCCCCCCC"), "too_many_guesses");
  EXPECT_EQ(try_code(code), "too_many_guesses");
  EXPECT_EQ(try_code(code, pass), "");
  EXPECT_EQ(join_pupil().error(), "");
  EXPECT_EQ(hub->metrics().rooms, 1);
  run(61);
  EXPECT_EQ(try_code(code), "");
}

TEST_F(Class, ItsSizeIsLimitedAndAnEmptyOneGivesWay) {
  start({.max_sessions = 1, .max_room_size = 2});
  Client& leader = join_teacher();
  Client& first = join_pupil();
  Client& second = join_pupil();
  EXPECT_EQ(second.error(), "");
  EXPECT_EQ(join_pupil().error(), "room_full");
  EXPECT_EQ(leader.last("roster", "/explorerLimit"), "0");
  EXPECT_EQ(join().error(), "server_full");
  for (Client* client : {&leader, &first, &second}) client->disconnect();
  EXPECT_EQ(join().error(), "");
}

TEST_F(Class, WhateverHappensEveryoneEndsOnTheViewOfTheirLink) {
  std::mt19937 random(5);
  std::vector<Client*> people{&teacher};
  const std::vector<std::pair<std::string, std::string>> messages{{"explore", R"("on":true)"},
                                                                  {"explore", R"("on":false)"},
                                                                  {"visibility", R"("visible":false)"},
                                                                  {"visibility", R"("visible":true)"},
                                                                  {"codecs", R"("codecs":["jpeg"])"},
                                                                  {"codecs", R"("codecs":["h264"])"},
                                                                  {"rules", R"("mayExplore":true)"},
                                                                  {"resize", R"("width":333,"height":555)"},
                                                                  {"resize", R"("width":900,"height":500)"},
                                                                  {"control", ""},
                                                                  {"keyframe", ""}};
  for (int step = 0; step < 1500; ++step) {
    Client& someone = *people[random() % people.size()];
    const std::size_t choice = random() % (messages.size() + 5);
    if (choice < messages.size()) {
      someone.send(messages[choice].first, messages[choice].second);
    } else if (choice == messages.size() && people.size() < 8) {
      people.push_back(random() % 4 == 0 ? &join_teacher() : &join_pupil());
    } else if (choice == messages.size() && &someone != &teacher) {
      someone.disconnect();
      std::erase(people, &someone);
    } else if (choice == messages.size() + 1) {
      teacher.send("control", field("to", id_of(someone)));
    } else {
      someone.bits_per_s = random() % 3 == 0 ? 1e6 : 1e9;
    }
    drag_for({people[random() % people.size()]}, static_cast<double>(random() % 6) / 60);
    if (step % 50 != 49) continue;
    for (Client* person : people) person->send("visibility", R"("visible":true)");
    run(10);
    for (const Client* person : people) {
      ASSERT_TRUE(person->frames.back().still) << step;
      ASSERT_EQ(person->frames.back().shows, person->link()) << step;
    }
  }
}

}  // namespace
}  // namespace orrery::session::testing
