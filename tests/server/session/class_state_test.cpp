// A class's state belongs to its room, and outlives connections and the server itself.
#include <random>

#include <fmt/core.h>

#include "tests/server/session/class_support.hpp"

namespace orrery::session::testing {
namespace {

/// Step N shows the view 1000 N.
std::string step_fields(int step) {
  return fmt::format(R"("lesson":"moon","step":{0},"steps":99,"text":"Step {0}","view":"{0}000","fly":true)",
                     step);
}

TEST_F(Class, ACaptionAndItsViewChangeTogetherOrNotAtAll) {
  Client& pupil = join_pupil();
  teacher.send("control", field("to", id_of(pupil)));
  teacher.send("caption", step_fields(2));
  EXPECT_EQ(teacher.last("class", "/restore/view") + teacher.last("class", "/restore/caption/step"), "20002");
  teacher.send("caption", R"("text":"Step 3","view":"nowhere")");
  EXPECT_EQ(teacher.error(), "unknown_target");
  run(1);
  EXPECT_EQ(pupil.frames.back().shows + " " + pupil.last("class", "/caption/text"), "2000 Step 2");
  EXPECT_EQ(pupil.last("state", "/role"), "follower");

  teacher.send("caption", R"("text":"","lesson":"moon","step":4,"view":"4000")");
  EXPECT_EQ(pupil.last("class", "/caption/step"), "4") << "a step without words is still a step";
  teacher.send("caption", R"("text":"")");
  EXPECT_EQ(pupil.last("class", "/caption"), "null");
}

TEST_F(Class, AClientThatKeepsOnlyItsPassAndTheRostersRestoreLosesNothing) {
  teacher.send("rules", R"("mayExplore":true)");
  std::array pupils{&join_pupil(R"("name":"Ada")"), &join_pupil(), &join_pupil()};
  teacher.send("control", field("to", id_of(*pupils[0])));
  pupils[0]->drag(5);
  pupils[1]->send("hand", R"("raised":true)");
  pupils[2]->send("explore", R"("on":true)");
  pupils[2]->drag(7);
  run(1);
  const auto come_back = [&](const std::string& explorers_view) {
    for (Client*& pupil : pupils)
      pupil = &join_pupil(pass_of(*pupil) + (pupil == pupils[0] ? R"(,"name":"Bo")" : ""));
    run(1);
    EXPECT_EQ(pupils[0]->last("state", "/role") + pupils[0]->link(), "leader15");
    EXPECT_EQ(pupils[1]->last("class", "/controller") + pupils[1]->last("class", "/handRaised"), "Botrue");
    EXPECT_EQ(pupils[2]->last("class", "/exploring") + pupils[2]->link(), "true" + explorers_view);
  };

  for (Client* pupil : pupils) pupil->disconnect();
  run(0.3);
  come_back("22");
  come_back("22");  // The server has not noticed that the old connections are dead.
  const std::string hello =
      field("view", teacher.link()) + R"(,"restore":)" + teacher.last("roster", "/restore");
  start({});
  join_teacher(hello);
  come_back("15");
}

TEST_F(Class, ControlWaitsForAPupilOnlyHalfAMinute) {
  Client& pupil = join_pupil();
  teacher.send("control", field("to", id_of(pupil)));
  pupil.disconnect();
  run(35);
  EXPECT_EQ(join_pupil(pass_of(pupil) + "," + restore_of(pupil)).last("state", "/role"), "follower");
}

TEST_F(Class, APupilsRecordClaimsNothingThatTheTeacherHasNotGiven) {
  const std::string pass = pass_of(join_pupil());
  start({});
  join_teacher(restore_of(teacher));
  Client& pupil =
      join_pupil(pass + R"(,"restore":{"control":true,"exploring":true,"handovers":9,"recalls":9})");
  EXPECT_EQ(pupil.last("state", "/role") + pupil.last("class", "/exploring"), "followerfalse");
}

TEST_F(Class, APupilWhoHasJustLeftCanStillBeRemoved) {
  Client& pupil = join_pupil(R"("name":"Cy")");
  teacher.send("rules", R"("locked":true)");
  pupil.disconnect();
  run(1);
  EXPECT_EQ(teacher.last("roster", "/pupils") + teacher.last("roster", "/away/0/name"), "[]Cy");
  teacher.send("remove", field("id", teacher.last("roster", "/away/0/id")));
  EXPECT_EQ(teacher.last("roster", "/away"), "[]");
  EXPECT_EQ(join_pupil(pass_of(pupil)).error(), "removed");
}

TEST_F(Class, WhoeverComesLateSeesAPointerThatIsHeldStill) {
  teacher.send("rules", R"("mayExplore":true)");
  Client& explorer = join_pupil();
  Client& hidden = join_pupil();
  explorer.send("explore", R"("on":true)");
  hidden.send("visibility", R"("visible":false)");
  teacher.send("pointer", R"("x":0.25,"y":0.5)");
  run(1);
  EXPECT_EQ(join_pupil().last("pointer", "/x"), "0.25");
  teacher.send("recall");
  EXPECT_EQ(explorer.last("pointer", "/x"), "0.25");
  hidden.send("visibility", R"("visible":true)");
  run(0.1);
  EXPECT_EQ(hidden.last("pointer", "/x"), "0.25");
}

TEST_F(Class, TheLargestRecordFitsInAHello) {
  teacher.send("rules", R"("mayExplore":true)");
  renderer.draw_s = 0.0005;
  drag_for({&teacher}, 10);
  for (int i = 0; i < 500; ++i) teacher.send("remove", field("id", fmt::format("{:012}", i)));
  std::string planets;
  for (int i = 0; i < 2000; ++i) planets += "🪐";
  teacher.send("caption", field("text", planets) + "," + field("title", planets.substr(0, 800)));
  for (int i = 0; i < 600; ++i) {
    Client& pupil = join_pupil();
    pupil.send("hand", R"("raised":true)");
    pupil.send("explore", R"("on":true)");
  }
  run(0.3);
  EXPECT_NE(teacher.last("class", "/restore/explorers/199"), "");
  const std::size_t two_longest_links = 2 * 4096;
  EXPECT_LT(restore_of(teacher).size() + two_longest_links + 500, Hub::max_message_bytes);
}

/// Plays a class whose pages keep what docs/protocol.md tells them to, beside a model of what all should see.
class ClassInAStorm : public World {
 protected:
  struct Page {
    Client* client = nullptr;
    bool online = true;
    std::string kept;  ///< Fields for its next hello.
    bool hand_raised = false;
    std::optional<int> own_view;
  };

  void begin() {
    start({});
    teacher_ = {.client = &join_teacher(step_fields(1) + R"(,"restore":{"mayExplore":true})")};
    teacher_.client->send("caption", step_fields(step_ = 1));
    view_ = 1000;
    controller_ = nullptr;
    for (Page& pupil : pupils_) pupil = {.client = &join_pupil(R"("name":"Sam")")};
    room_exists_ = true;
    settle();
  }

  void happen() {
    Page& pupil = pupils_.at(random_() % pupils_.size());
    Page& anyone = random_() % 3 == 0 ? teacher_ : pupil;
    const unsigned choice = random_() % 20;
    if (choice < 3) {
      anyone.client->disconnect();
      anyone.online = false;
    } else if (choice < 8) {
      connect_again(anyone);
    } else if (choice == 8) {
      restart();
    } else if (choice < 13 && teacher_.online) {
      teacher_acts(pupil);
    } else if (pupil.online && room_exists_) {
      pupil_acts(pupil);
    }
  }

  /// Brings everyone back, in any order.
  void check() {
    std::vector<Page*> pages{&teacher_};
    for (Page& pupil : pupils_) pages.push_back(&pupil);
    std::ranges::shuffle(pages, random_);
    for (Page* page : pages) {
      if (!page->online) connect_again(*page);
    }
    settle();
    for (const Page* page : pages) {
      const Client& client = *page->client;
      const bool steers = page->own_view || page == (controller_ != nullptr ? controller_ : &teacher_);
      ASSERT_EQ(client.last("class", "/caption/step"), std::to_string(step_));
      ASSERT_EQ(client.link(), std::to_string(page->own_view.value_or(view_)));
      ASSERT_EQ(client.frames.back().shows, client.link());
      ASSERT_EQ(client.last("state", "/role"), steers ? "leader" : "follower");
      ASSERT_EQ(client.last("class", "/exploring"), page->own_view ? "true" : "false");
      ASSERT_EQ(client.last("class", "/handRaised"), page->hand_raised ? "true" : "false");
      ASSERT_EQ(client.count("error"), 0) << client.error();
    }
    ASSERT_EQ(pupils_[0].client->last("class", "/name") + pupils_[2].client->last("class", "/name"),
              "SamSam (3)");
  }

  std::mt19937 random_;

 private:
  void settle() { run(0.5); }

  void connect_again(Page& page) {
    Client& old = *page.client;
    if (&page == &teacher_) {
      // The address bar's view is an old one.
      page.client = &join_teacher(restore_of(old) + R"(,"view":"1")");
      room_exists_ = true;
      old.disconnect();
    } else {
      if (old.count("class") > 0) {
        page.kept =
            fmt::format(R"({},{},"name":"Sam","view":"{}")", pass_of(old), restore_of(old), old.link());
      }
      page.client = &join_pupil(page.kept);
      old.disconnect();
    }
    page.online = true;
  }

  void restart() {
    start({});
    teacher_.online = room_exists_ = false;
    for (Page& pupil : pupils_) pupil.online = false;
  }

  void teacher_acts(Page& pupil) {
    Client& client = *teacher_.client;
    const unsigned choice = random_() % 5;
    if (choice == 0) {
      client.send("recall");
      for (Page& each : pupils_) each.own_view.reset();
    } else if (choice == 1) {
      client.send("control");
      controller_ = nullptr;
    } else if (choice == 2 && pupil.online) {
      client.send("control", field("to", id_of(*pupil.client)));
      controller_ = &pupil;
      pupil.hand_raised = false;
      pupil.own_view.reset();
    } else {
      step_ = 1 + static_cast<int>(random_() % 20);
      client.send("caption", step_fields(step_));
      view_ = 1000 * step_;
      controller_ = nullptr;
    }
  }

  void pupil_acts(Page& pupil) {
    Client& client = *pupil.client;
    const unsigned choice = random_() % 3;
    if (choice == 0) {
      pupil.hand_raised = !pupil.hand_raised;
      client.send("hand", fmt::format(R"("raised":{})", pupil.hand_raised));
    } else if (choice == 1) {
      client.send("explore", fmt::format(R"("on":{})", !pupil.own_view));
      pupil.own_view = pupil.own_view ? std::nullopt : std::optional(view_);
      if (controller_ == &pupil) controller_ = nullptr;
      settle();
    } else if (pupil.own_view || (controller_ == &pupil && teacher_.online)) {
      client.drag();
      ++(pupil.own_view ? *pupil.own_view : view_);
      settle();
    }
  }

  Page teacher_;
  std::array<Page, 3> pupils_;
  Page* controller_ = nullptr;
  int step_ = 1;
  int view_ = 0;
  bool room_exists_ = false;
};

TEST_F(ClassInAStorm, ComesBackWholeAfterDropsReloadsAndRestartsInAnyOrder) {
  for (unsigned seed = 0; seed < 30; ++seed) {
    random_.seed(seed);
    begin();
    for (int round = 0; round < 10; ++round) {
      SCOPED_TRACE(fmt::format("seed {}, round {}", seed, round));
      for (int event = 0; event < 15; ++event) happen();
      ASSERT_NO_FATAL_FAILURE(check());
    }
  }
}

}  // namespace
}  // namespace orrery::session::testing
