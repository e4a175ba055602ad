#include <algorithm>

#include "tests/server/session/world.hpp"

namespace orrery::session::testing {
namespace {

using Crowd = World;

TEST_F(Crowd, NewcomersGetASmallFrameFirstAndTheirStillsLater) {
  renderer.draw_s = 0.06;
  Client& dragger = join();
  run(1);
  std::vector<std::pair<Client*, double>> newcomers;
  while (newcomers.size() < 100) {
    newcomers.emplace_back(&join(), now_s());
    drag_for({&dragger}, 1.0 / 30);
  }
  const double since_s = now_s();
  drag_for({&dragger}, 3);
  EXPECT_GE(dragger.frames_since(since_s).size(), 60U);
  run(10);
  for (const auto& [client, came_s] : newcomers) {
    ASSERT_FALSE(client->frames.empty());
    EXPECT_LT(client->frames.front().at_s - came_s, 1);
    EXPECT_TRUE(client->frames.back().still);
    EXPECT_EQ(client->frames.back().width, 1280);
  }
  const auto began_small = [](const auto& one) { return one.first->frames.front().width == 640; };
  EXPECT_GT(std::ranges::count_if(newcomers, began_small), 50);
}

TEST_F(Crowd, UntouchedViewsTakeUnderATenthOfTheRendererAndATouchedOneIsNotSlowed) {
  renderer.draw_s = 0.1;
  std::vector<Client*> tabs;
  while (tabs.size() < 200) {
    tabs.push_back(&join());
    tabs.back()->input("command", R"("id":"period","value":20)");
    run(0.2);
  }
  run(120);
  const int drawn = renderer.drawn;
  const double since_s = now_s();
  run(1000);
  EXPECT_LT((renderer.drawn - drawn) * renderer.draw_s, 100);
  for (const Client* tab : tabs) EXPECT_GE(tab->frames_since(since_s).size(), 2U);

  const double touched_s = now_s();
  tabs[7]->input("hover", R"("x":1,"y":1)");
  run(50);
  EXPECT_EQ(tabs[7]->frames_since(touched_s).size(), 3U);
}

TEST_F(Crowd, AFewUntouchedViewsAreNeverSlowed) {
  renderer.draw_s = 0.1;
  Client& kiosk = join();
  kiosk.input("command", R"("id":"period","value":0.5)");
  run(200);
  EXPECT_NEAR(kiosk.frames_since(now_s() - 100).size(), 200, 5);
}

TEST_F(Crowd, ExplorersStartFromTheStillThatTheClassHas) {
  Client& teacher = join_teacher();
  teacher.send("rules", R"("mayExplore":true)");
  Client& pupil = join_pupil();
  run(1);
  const int drawn = renderer.drawn;
  pupil.send("explore", R"("on":true)");
  run(1);
  EXPECT_EQ(pupil.last("state", "/role"), "leader");
  EXPECT_EQ(renderer.drawn, drawn);
  pupil.drag();
  run(1);
  EXPECT_EQ(pupil.frames.back().shows, "1");
}

}  // namespace
}  // namespace orrery::session::testing
