#include "server/pipeline/pipeline.hpp"

#include <atomic>
#include <condition_variable>
#include <deque>
#include <future>
#include <mutex>
#include <numeric>
#include <ranges>
#include <set>
#include <thread>

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "render/picture/picture.hpp"

namespace orrery::pipeline {
namespace {

struct BlankView : scene::View {
  picture::Texture map;
  double focal = 1;
  std::function<void()> while_painting;

  std::unique_ptr<View> clone() const override { return std::make_unique<BlankView>(*this); }
  scene::Outcome apply(const protocol::Input& /*input*/, const scene::Context& /*context*/) override {
    return {};
  }
  void advance(double /*elapsed_s*/, const scene::Context& /*context*/) override {}
  bool in_transit() const override { return false; }
  double seconds_until_moved(const picture::Viewport& /*viewport*/) const override { return 0; }
  bool opened_at_real_time() const override { return false; }
  picture::Picture picture(const picture::Viewport& viewport, picture::Detail /*detail*/) const override {
    if (viewport.width_px == 13) throw std::runtime_error("unlucky");
    picture::Picture picture{.viewport = viewport};
    picture.camera.focal = focal;
    picture.camera.centre = {viewport.width / 2, viewport.height / 2};
    if (while_painting) while_painting();
    if (map) picture.drawings.emplace_back(picture::SkyMap{.map = map});
    return picture;
  }
  scene::Viewpoint viewpoint(const picture::Viewport& /*viewport*/) const override { return {}; }
  double subject_px(const picture::Viewport& /*viewport*/) const override { return 0; }
  std::string link(scene::LinkTime /*time*/) const override { return {}; }
  std::string utc() const override { return {}; }
  std::string description() const override { return {}; }
  nlohmann::json status() const override { return {}; }
};

Job blank_job(int side_px, std::vector<Output> outputs, std::function<void(Result)> done = {}) {
  return {.view = std::make_shared<BlankView>(),
          .viewport = {.width_px = side_px, .height_px = side_px},
          .outputs = std::move(outputs),
          .done = std::move(done)};
}

/// The test's own thread is the network thread.
class RealPipeline : public testing::Test {
 protected:
  void run_until(const std::function<bool()>& finished) {
    while (!finished()) {
      std::unique_lock lock(mutex);
      ASSERT_TRUE(posted.wait_for(lock, std::chrono::seconds(60), [this] { return !tasks.empty(); }));
      const std::function<void()> task = std::move(tasks.front());
      tasks.pop_front();
      lock.unlock();
      task();
    }
  }

  PipelineOptions options() {
    const auto post = [this](std::function<void()> task) {
      const std::lock_guard lock(mutex);
      tasks.push_back(std::move(task));
      posted.notify_one();
    };
    return {.cores = 2, .post = post};
  }

  std::mutex mutex;
  std::condition_variable posted;
  std::deque<std::function<void()>> tasks;
  std::optional<Pipeline> pipeline{options()};
};

/// Big and small pictures by turns, so that they would finish out of order if they could.
struct EagerLane : Lane {
  explicit EagerLane(Queue& queue, bool of_class = false) : queue(queue), of_class(of_class) {
    queue.request_turn(*this);
  }
  std::optional<Job> take_turn() override {
    if (started == 10) return std::nullopt;
    queue.request_turn(*this);
    const int index = started++;
    return blank_job(index % 2 == 0 ? 600 : 2, {{PngOutput{}}},
                     [this, index](const Result&) { finished.push_back(index); });
  }

  bool is_class() const override { return of_class; }

  Queue& queue;
  bool of_class;
  int started = 0;
  std::vector<int> finished;
};

/// One picture, which is not finished until `others` more are being painted.
struct MeetingLane : Lane {
  MeetingLane(Queue& queue, std::atomic<int>& painting, int others) : painting(painting), others(others) {
    queue.request_turn(*this);
  }
  std::optional<Job> take_turn() override {
    Job job = blank_job(8, {{PngOutput{}}}, [this](const Result&) { finished = true; });
    auto view = std::make_shared<BlankView>();
    view->while_painting = [this] {
      ++painting;
      for (int tries = 0; tries < 10'000 && painting <= others; ++tries)
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
      met = painting > others;
    };
    job.view = view;
    job.detail = picture::Detail::motion;
    return job;
  }

  std::atomic<int>& painting;
  int others;
  bool met = false;
  bool finished = false;
};

TEST_F(RealPipeline, TwoLanesAreDrawnAtOnce) {
  std::atomic<int> painting = 0;
  MeetingLane one(*pipeline, painting, 1);
  MeetingLane other(*pipeline, painting, 1);
  run_until([&] { return one.finished && other.finished; });
  EXPECT_TRUE(one.met && other.met);
}

/// One moving picture. It counts its paintings, of which all but one are rehearsals.
struct StepLane : Lane {
  explicit StepLane(Queue& queue) { queue.request_turn(*this); }
  std::optional<Job> take_turn() override {
    Job job = blank_job(8, {{PngOutput{}}}, [this](const Result&) { finished = true; });
    auto view = std::make_shared<BlankView>();
    view->while_painting = [this] { ++paintings; };
    began_at = std::chrono::steady_clock::now();
    job.view = view;
    job.detail = picture::Detail::motion;
    return job;
  }

  std::atomic<int> paintings = 0;
  std::chrono::steady_clock::time_point began_at;
  bool finished = false;
};

TEST_F(RealPipeline, SolosRehearseAPictureOnceTheOthersHaveStoppedMoving) {
  if (pipeline->is_gpu()) GTEST_SKIP() << "Only software has solos.";
  StepLane earlier(*pipeline);
  run_until([&] { return earlier.finished; });
  std::this_thread::sleep_for(std::chrono::milliseconds(300));
  StepLane later(*pipeline);
  run_until([&] { return later.finished; });
  pipeline.reset();
  EXPECT_GT(later.paintings, 1);
}

TEST_F(RealPipeline, SolosDoNotRehearseBetweenTheFramesOfSomeoneWhoMoves) {
  // A busy machine may leave a pause between the two, and then they try again.
  for (int tries = 0; tries < 20; ++tries) {
    StepLane earlier(*pipeline);
    run_until([&] { return earlier.finished; });
    StepLane later(*pipeline);
    run_until([&] { return later.finished; });
    pipeline.emplace(options());
    if (later.began_at > earlier.began_at + std::chrono::milliseconds(150)) continue;
    EXPECT_EQ(later.paintings, 1);
    return;
  }
  FAIL() << "The two never came close together.";
}

/// Moving pictures of a map.
struct CrowdLane : Lane {
  CrowdLane(Queue& queue, picture::Texture map, double focal) : queue(queue) {
    view->map = std::move(map);
    view->focal = focal;
    queue.request_turn(*this);
  }
  std::optional<Job> take_turn() override {
    if (started++ >= 6) return std::nullopt;
    queue.request_turn(*this);
    const auto take = [this](picture::Image& image) { pictures.insert(image.bytes); };
    Job job =
        blank_job(64, {{PixelOutput{take}}}, [this](const Result& result) { finished += !result.error; });
    job.viewport.width = job.viewport.height = 64;
    job.view = view;
    job.detail = picture::Detail::motion;
    return job;
  }

  Queue& queue;
  std::shared_ptr<BlankView> view = std::make_shared<BlankView>();
  std::set<std::vector<std::uint8_t>> pictures;
  int started = 0;
  int finished = 0;
};

TEST_F(RealPipeline, ACrowdGetsThePicturesThatOneViewerWouldHoweverFineItsMap) {
  const auto stripes = std::make_shared<const picture::TextureSource>(picture::TextureSource{[] {
    picture::Image image{4096, 64, 4, {}};
    for (int texel = 0; texel < 4096 * 64; ++texel)
      image.bytes.insert(image.bytes.end(), 4,
                         static_cast<std::uint8_t>(texel % 2 * 150 + texel % 4096 / 40));
    return image;
  }});
  for (const double focal : {100.0, 3000.0, 9000.0}) {
    CrowdLane alone(*pipeline, stripes, focal);
    run_until([&] { return alone.finished == 6; });
    pipeline->forget(alone);
    ASSERT_EQ(alone.pictures.size(), 1U);
    std::deque<CrowdLane> crowd;
    for (int count = 0; count < 8; ++count) crowd.emplace_back(*pipeline, stripes, focal);
    run_until([&] { return std::ranges::count(crowd, 6, &CrowdLane::finished) == 8; });
    for (CrowdLane& lane : crowd) {
      EXPECT_TRUE(lane.pictures == alone.pictures) << focal;
      pipeline->forget(lane);
    }
  }
}

TEST_F(RealPipeline, OnePictureIsEncodedEveryWayThatIsAsked) {
  const Result result = pipeline->run_now(blank_job(64, {{JpegOutput{.width = 16, .height = 8}},
                                                         {PngOutput{}},
                                                         {VideoOutput{std::make_shared<encode::Video>()}}}));
  ASSERT_EQ(result.outputs.size(), 3U);
  EXPECT_EQ(std::tie(result.outputs[0].width, result.outputs[0].height), std::tuple(16, 8));
  EXPECT_TRUE(result.outputs[0].bytes->starts_with("\xFF\xD8"));
  EXPECT_TRUE(result.outputs[1].bytes->starts_with("\x89PNG"));
  EXPECT_TRUE(result.outputs[2].bytes->starts_with(std::string("\0\0\0\1\x67", 5)));
}

TEST_F(RealPipeline, EachLanesJobsFinishInOrderAndAFaultEndsWithItsJob) {
  EagerLane first(*pipeline);
  EagerLane second(*pipeline);
  std::vector<std::string> snapshots;
  for (const int side_px : {12, 13, 14}) {
    pipeline->snapshot(blank_job(side_px, {{JpegOutput{}}}, [&](const Result& result) {
      snapshots.push_back(result.error ? *result.error : std::to_string(result.outputs.at(0).width));
    }));
  }
  run_until([&] { return first.finished.size() + second.finished.size() + snapshots.size() == 23; });
  EXPECT_TRUE(std::ranges::is_sorted(first.finished) && std::ranges::is_sorted(second.finished));
  EXPECT_EQ(snapshots, (std::vector<std::string>{"12", "unlucky", "14"}));
  const auto& counts = pipeline->metrics().render.counts;
  EXPECT_EQ(std::reduce(counts.begin(), counts.end()), 23U);
}

TEST_F(RealPipeline, ALargeSnapshotIsDrawnInBandsAndASmallOnePassesIt) {
  std::vector<int> widths;
  const auto keep_width = [&](const Result& result) { widths.push_back(result.outputs.at(0).width); };
  int inspections = 0;
  Job large = blank_job(4096, {{JpegOutput{}}}, keep_width);
  large.describe = [&](const picture::Picture&) { return std::to_string(++inspections); };
  pipeline->snapshot(std::move(large));
  pipeline->snapshot(blank_job(8, {{JpegOutput{}}}, keep_width));
  // Each turn ends in a task, after which any lane may have the next.
  int tasks_run = -1;
  run_until([&] {
    ++tasks_run;
    return widths.size() == 2;
  });
  EXPECT_GE(tasks_run, 8);
  EXPECT_EQ(widths, (std::vector{8, 4096}));
  EXPECT_EQ(inspections, 1);
}

TEST_F(RealPipeline, AMapThatIsSlowToLoadHoldsUpOnlyItsOwnPicture) {
  std::promise<void> may_load;
  const auto view = std::make_shared<BlankView>();
  view->map = std::make_shared<const picture::TextureSource>(picture::TextureSource{[&] {
    may_load.get_future().wait();
    return picture::Image{1, 1, 4, {9, 9, 9, 9}};
  }});
  std::optional<Result> result;
  Job job = blank_job(8, {{PngOutput{}}}, [&](Result done) { result = std::move(done); });
  job.view = view;
  pipeline->snapshot(std::move(job));
  EagerLane other(*pipeline);
  run_until([&] { return other.finished.size() == 10; });
  EXPECT_FALSE(result);
  may_load.set_value();
  run_until([&] { return result.has_value(); });
  EXPECT_EQ(result->outputs.size(), 1U);
}

/// One still, of a map that no other has.
struct StillLane : Lane {
  StillLane(Queue& queue, std::function<void()> on_load, std::function<void()> on_done)
      : job(blank_job(8, {{PngOutput{}}}, [on_done = std::move(on_done)](const Result&) { on_done(); })) {
    const auto view = std::make_shared<BlankView>();
    view->map =
        std::make_shared<const picture::TextureSource>(picture::TextureSource{[on_load = std::move(on_load)] {
          on_load();
          return picture::Image{1, 1, 4, {9, 9, 9, 9}};
        }});
    job->view = view;
    queue.request_turn(*this);
  }
  std::optional<Job> take_turn() override { return std::exchange(job, {}); }

  std::optional<Job> job;
};

TEST_F(RealPipeline, FewStillsHoldTheirMapsAtOnceAndOneWhoLeavesStopsNobody) {
  constexpr int stills = 60;
  constexpr int leavers = 10;
  std::atomic<int> loaded = 0;
  int finished = 0;
  int most_held = 0;
  std::deque<StillLane> lanes;
  for (int count = 0; count < stills; ++count)
    lanes.emplace_back(
        *pipeline, [&] { ++loaded; }, [&] { most_held = std::max(most_held, loaded - finished++); });
  run_until([&] { return finished == 1; });
  for (StillLane& lane : lanes | std::views::drop(stills - leavers)) pipeline->forget(lane);
  run_until([&] { return finished == stills - leavers; });
  pipeline.reset();
  // Two with their loaders, and six that are being drawn or encoded.
  EXPECT_LE(most_held, 8);
}

TEST_F(RealPipeline, AClassGoesOnWhileAnotherPictureIsStuck) {
  std::promise<void> may_paint;
  const auto view = std::make_shared<BlankView>();
  view->while_painting = [&] { may_paint.get_future().wait(); };
  bool drawn = false;
  Job job = blank_job(8, {{PngOutput{}}}, [&](const Result&) { drawn = true; });
  job.view = view;
  pipeline->snapshot(std::move(job));
  EagerLane lecture(*pipeline, true);
  run_until([&] { return lecture.finished.size() == 10; });
  EXPECT_FALSE(drawn);
  may_paint.set_value();
  run_until([&] { return drawn; });
}

TEST_F(RealPipeline, NothingComesBackToAForgottenLaneOrFromAPipelineThatHasGone) {
  EagerLane forgotten(*pipeline);
  run_until([&] { return forgotten.started == 1; });
  pipeline->forget(forgotten);
  EagerLane other(*pipeline);
  run_until([&] { return other.finished.size() == 5; });
  pipeline.reset();
  for (const auto& task : tasks) task();
  EXPECT_EQ(forgotten.started, 1);
  EXPECT_TRUE(forgotten.finished.empty());
  EXPECT_EQ(other.finished.size(), 5U);
}

}  // namespace
}  // namespace orrery::pipeline
