// Links open away from the network thread.
#include "tests/server/session/class_support.hpp"

namespace orrery::session::testing {
namespace {

using SlowLinks = World;

TEST_F(SlowLinks, WhatIsSentMeanwhileWaitsAndKeepsItsOrder) {
  renderer.errand_s = 0.5;
  Client& viewer = join(R"("view":"10")");
  viewer.drag(1);
  viewer.input("open", R"("view":"nowhere")");
  viewer.input("open", R"("view":"100")");
  viewer.drag(5);
  viewer.send("ping");
  run(0.4);
  EXPECT_EQ(viewer.count("scene"), 0);
  run(0.4);
  EXPECT_EQ(viewer.frames.back().shows, "11");
  EXPECT_EQ(viewer.count("pong"), 0);
  run(2);
  EXPECT_EQ(viewer.error(), "unknown_target");
  EXPECT_EQ(viewer.link(), "105");
  EXPECT_EQ(viewer.count("pong"), 1);
}

TEST_F(SlowLinks, AViewerMayLeaveBeforeItsLinkHasOpened) {
  renderer.errand_s = 0.5;
  join(R"("view":"10")").disconnect();
  run(1);
  EXPECT_EQ(hub->metrics().sessions, 0);
}

TEST_F(SlowLinks, AClassDoesNotWaitBehindThem) {
  renderer.errand_s = 60;
  Client& teacher = join_teacher(R"("view":"10")");
  teacher.send("caption", R"("text":"Next","view":"20")");
  run(1);
  EXPECT_EQ(teacher.link(), "20");
}

}  // namespace
}  // namespace orrery::session::testing
