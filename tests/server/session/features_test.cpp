// Viewers who warp frames and set labels themselves.
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "tests/server/session/class_support.hpp"

namespace orrery::session::testing {
namespace {

using ::testing::Each;
using ::testing::Field;
using ::testing::HasSubstr;

const std::string both_features = R"("features":["camera","labels"])";
const std::string phone_with_features = both_features + R"(,"width":390,"height":844)";

nlohmann::json note_of(const Frame& frame) { return nlohmann::json::parse(frame.note); }

using Features = World;

TEST_F(Features, AViewerWhoAsksForNoneGetsNone) {
  Client& plain = join();
  drag_for({&plain}, 1);
  EXPECT_EQ(plain.count("camera"), 0);
  EXPECT_THAT(plain.frames, Each(Field(&Frame::note, "")));
  EXPECT_THAT(plain.frames, Each(Field(&Frame::bare, false)));
}

TEST_F(Features, CamerasKeepUpWithInputHoweverSlowTheRenderer) {
  renderer.draw_s = 1;
  Client& viewer = join(both_features);
  drag_for({&viewer}, 2);
  EXPECT_LT(viewer.frames.size(), 10U);
  EXPECT_GE(viewer.count("camera"), 120);
  EXPECT_EQ(viewer.last("camera", "/seq"), "120");
  EXPECT_EQ(viewer.last("camera", "/focal"), "1120");
}

TEST_F(Features, FasterInputGetsSixtyCamerasASecondAndTheLast) {
  Client& viewer = join(both_features);
  for (int i = 0; i < 500; ++i) {
    viewer.drag();
    run(1.0 / 250);
  }
  run(0.02);
  EXPECT_NEAR(viewer.count("camera"), 122, 3);
  EXPECT_EQ(viewer.last("camera", "/seq"), "500");
}

TEST_F(Features, AHeldKeyKeepsCamerasComingUntilItIsLetGo) {
  Client& viewer = join(both_features);
  viewer.input("key", R"("key":"x","down":true)");
  run(1);
  EXPECT_NEAR(viewer.count("camera"), 62, 3);
  viewer.input("key", R"("key":"x","down":false)");
  run(0.1);
  const int at_rest = viewer.count("camera");
  run(1);
  EXPECT_EQ(viewer.count("camera"), at_rest);
}

TEST_F(Features, EachFrameHasTheCameraThatItWasDrawnWith) {
  renderer.draw_s = 0.1;
  Client& viewer = join(both_features);
  drag_for({&viewer}, 1);
  run(1);
  ASSERT_GT(viewer.frames.size(), 3U);
  for (const Frame& frame : viewer.frames)
    EXPECT_EQ(note_of(frame)["camera"]["focal"], 1000 + std::stoi(frame.shows));
  EXPECT_THAT(viewer.frames, Each(Field(&Frame::bare, true)));
}

TEST_F(Features, APageThatWarpsWithoutAGpuGetsFewSmallFramesOnlyWhileItSteers) {
  Client& viewer = join(both_features + R"(,"warpPixels":230400)");
  run(1);
  double start_s = now_s();
  drag_for({&viewer}, 2);
  EXPECT_NEAR(viewer.frames_since(start_s).size(), 40, 3);
  EXPECT_EQ(viewer.frames.back().width, 640);

  viewer.input("command", R"("id":"period","value":0.001)");
  run(2);
  start_s = now_s();
  run(1);
  EXPECT_GT(viewer.frames_since(start_s).size(), 55U);
  EXPECT_EQ(viewer.frames.back().width, 1280);
}

TEST_F(Features, ACrowdThatWaitsForItsTurnsGetsJpegUntilItThins) {
  renderer.draw_s = 0.02;
  std::vector<Client*> crowd;
  while (crowd.size() < 30) crowd.push_back(&join(both_features));
  drag_for(crowd, 2);
  EXPECT_EQ(renderer.open_encoders(), 0);
  drag_for(crowd, 4);
  EXPECT_FALSE(crowd.front()->frames.back().video);
  drag_for({crowd.front()}, 2);
  EXPECT_TRUE(crowd.front()->frames.back().video);
}

TEST_F(Features, ADragIsOneCutAndAnOpenedLinkIsAnother) {
  Client& viewer = join(both_features);
  const std::string first = viewer.last("camera", "/cut");
  drag_for({&viewer}, 0.5);
  EXPECT_EQ(viewer.last("camera", "/cut"), first);
  viewer.input("open", R"("view":"500")");
  run(0.5);
  EXPECT_NE(viewer.last("camera", "/cut"), first);
  EXPECT_EQ(note_of(viewer.frames.back())["camera"]["cut"].dump(), viewer.last("camera", "/cut"));
}

TEST_F(Class, EachKindOfViewerGetsItsOwnVideoAndStills) {
  run(1);
  Client& page = join_pupil(both_features);
  run(1);
  ASSERT_EQ(page.frames.size(), 1U);
  const double start_s = now_s();
  drag_for({&teacher}, 2);
  run(1);
  for (const Client* viewer : {&teacher, &page}) {
    EXPECT_GT(std::ranges::count(viewer->frames_since(start_s), true, &Frame::video), 55);
    EXPECT_TRUE(viewer->frames.back().still);
    EXPECT_THAT(viewer->frames, Each(Field(&Frame::bare, viewer == &page)));
  }
}

TEST_F(Class, EachViewerGetsTheLabelsInItsOwnLanguage) {
  Client& english = join_pupil(both_features);
  Client& german = join_pupil(both_features + R"(,"lang":"de")");
  run(1);
  EXPECT_EQ(note_of(english.frames.back())["labels"][0][0], "one");
  EXPECT_EQ(note_of(german.frames.back())["labels"][0][0], "eins");

  const int drawn = renderer.drawn;
  english.send("resize", R"("width":1280,"height":720,"lang":"de")");
  run(1);
  EXPECT_EQ(note_of(english.frames.back())["labels"][0][0], "eins");
  EXPECT_EQ(renderer.drawn, drawn);

  english.send("resize", R"("width":1280,"height":720,"lang":"<b>")");
  EXPECT_THAT(english.last("error", "/message"), HasSubstr("lang"));
}

TEST_F(Class, APhoneThatTakesControlLeavesThePictureToTheProjector) {
  Client& pupil = join_pupil(phone_with_features);
  teacher.send("control", field("to", id_of(pupil)));
  drag_for({&pupil}, 0.5);
  run(1);
  EXPECT_EQ(std::tie(teacher.frames.back().width, teacher.frames.back().height), std::tuple(1280, 720));
  EXPECT_EQ(teacher.frames.back().shows, "40");

  teacher.send("control");
  Client& teachers_phone = join_teacher(phone_with_features);
  teachers_phone.send("resize", R"("width":844,"height":390)");
  run(1);
  EXPECT_EQ(teachers_phone.last("state", "/role"), "leader");
  EXPECT_EQ(teacher.frames.back().width, 1280);

  teacher.send("resize", R"("width":1024,"height":768)");
  run(1);
  EXPECT_EQ(teachers_phone.frames.back().width, 1024);
}

TEST_F(Features, AClassThatBeganOnAPhoneTakesTheShapeOfTheProjector) {
  join_teacher(phone_with_features);
  Client& pupil = join_pupil(phone_with_features);
  join_teacher(both_features);
  run(1);
  EXPECT_EQ(pupil.frames.back().width, 1280);
}

TEST_F(Class, AnExplorersCamerasDoNotLeadFromTheClassesPicture) {
  Client& pupil = join_pupil(both_features);
  teacher.send("rules", R"("mayExplore":true)");
  run(1);
  pupil.send("explore", R"("on":true)");
  run(0.1);
  const std::string exploring = pupil.last("camera", "/cut");
  EXPECT_EQ(note_of(pupil.frames.back())["camera"]["cut"].dump(), exploring);
  pupil.send("explore", R"("on":false)");
  run(0.1);
  EXPECT_NE(note_of(pupil.frames.back())["camera"]["cut"].dump(), exploring);
}

}  // namespace
}  // namespace orrery::session::testing
