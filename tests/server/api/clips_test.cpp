#include "server/api/clips.hpp"

#include <mutex>
#include <set>
#include <thread>

#include "render/picture/image.hpp"
#include "server/api/embedding.hpp"
#include "server/pipeline/job.hpp"
#include "tests/server/api/support.hpp"

namespace orrery::api {
namespace {

/// Draws grey frames, when the test says so.
struct SlowRenderer : pipeline::Queue {
  std::set<pipeline::Lane*> asking;
  int drawn = 0;
  bool fails = false;

  void request_turn(pipeline::Lane& lane) override { asking.insert(&lane); }
  void forget(pipeline::Lane& lane) override { asking.erase(&lane); }
  bool revise(const pipeline::Lane& /*lane*/, const scene::View& /*view*/) override { return false; }
  void run_errand(bool /*for_class*/, std::function<void()> /*task*/,
                  std::function<void()> /*done*/) override {}
  int rivals_of(const pipeline::Lane& /*lane*/) const override { return 0; }
  double recent_wait_s() const override { return 0; }

  void draw_one_each() {
    for (pipeline::Lane* lane : std::exchange(asking, {})) {
      const std::optional<pipeline::Job> job = lane->take_turn();
      if (!job) continue;
      picture::Image image{job->viewport.width_px, job->viewport.height_px};
      image.bytes.assign(image.offset(0, image.height), 128);
      std::get<pipeline::PixelOutput>(job->outputs.at(0).format).take(image);
      ++drawn;
      job->done({.error = fails ? std::optional<std::string>("no memory") : std::nullopt});
    }
  }
};

struct Cinema {
  SlowRenderer renderer;
  std::mutex mutex;
  std::vector<std::function<void()>> tasks;
  Visit visit;

  explicit Cinema(const ClipOptions& options = {}, Policy policy = {}) : visit(std::move(policy)) {
    const auto later = [this](double /*delay_s*/, std::function<void()> task) {
      const std::scoped_lock lock(mutex);
      tasks.push_back(std::move(task));
    };
    add_clip_routes(visit.site, {{"town", {.steps = {{.link = "city"}}}}},
                    {real_scenes(), renderer, visit.clock, later, [] { return 0; }, real_library()->font},
                    options);
  }

  void run_tasks() {
    std::unique_lock lock(mutex);
    const auto due = std::exchange(tasks, {});
    lock.unlock();
    for (const auto& task : due) task();
    std::this_thread::yield();
  }

  void until_recording() {
    while (renderer.asking.empty()) run_tasks();
  }

  Response await(std::future<Response> answer) {
    while (answer.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
      renderer.draw_one_each();
      run_tasks();
    }
    return answer.get();
  }

  Response get(const std::string& target, const Pairs& headers = {}) {
    return await(visit.start({.target = target, .headers = headers}));
  }
};

std::string small_clip(const std::string& more = "") {
  return "/clip.mp4?view=mars;t=9233.5jd&width=32&height=16&seconds=1&fps=10" + more;
}

TEST(Clips, AreMadeOnceAndServedInRanges) {
  Cinema cinema;
  auto other = cinema.visit.start({.target = small_clip("&nocache=1")});
  const Response whole = cinema.get(small_clip());
  const std::string_view file = whole.content();
  EXPECT_EQ(other.get().content(), file);
  EXPECT_LT(file.find("moov"), file.find("mdat"));
  const std::string tag = whole.header("ETag");
  const std::string size = std::to_string(file.size());

  const Response head = cinema.get(small_clip(), {{"range", "bytes=4-7"}, {"if-range", tag}});
  EXPECT_EQ(head.status, 206);
  EXPECT_EQ(head.content(), "ftyp");
  EXPECT_EQ(head.header("Content-Range"), "bytes 4-7/" + size);
  EXPECT_EQ(cinema.get(small_clip(), {{"range", "bytes=-5"}}).content(), file.substr(file.size() - 5));
  EXPECT_EQ(cinema.get(small_clip(), {{"range", "bytes=9-99999999999999999999999"}}).content(),
            file.substr(9));
  EXPECT_THAT(cinema.get(small_clip(), {{"range", "bytes=" + size + "-"}}), is("416"));
  for (const char* range : {"bytes=7-4", "bytes=0-1,4-5", "lines=1-2", "bytes=-"}) {
    EXPECT_THAT(cinema.get(small_clip(), {{"range", range}}), is("200")) << range;
  }
  EXPECT_THAT(cinema.get(small_clip(), {{"range", "bytes=4-7"}, {"if-range", "\"other\""}}), is("200"));
  EXPECT_THAT(cinema.get(small_clip(), {{"if-none-match", tag}}), is("304"));
  EXPECT_EQ(cinema.renderer.drawn, 10);
}

TEST(Clips, OfNowGoStaleAndOthersYieldToTheCachesSize) {
  const auto frames_for_two = [](const std::string& target, std::size_t cache_bytes, double gap_s) {
    Cinema cinema({.cache_bytes = cache_bytes});
    cinema.get(target);
    cinema.visit.clock.time_s += gap_s;
    cinema.get(target);
    return cinema.renderer.drawn;
  };
  EXPECT_EQ(frames_for_two(small_clip(), 100'000, 1000), 10);
  EXPECT_EQ(frames_for_two(small_clip(), 100, 1000), 20);
  EXPECT_EQ(frames_for_two(small_clip("&view=mars"), 100'000, 59), 10);
  EXPECT_EQ(frames_for_two(small_clip("&view=mars"), 100'000, 61), 20);
}

TEST(Clips, ReportProgressAndStopWhenNobodyAsks) {
  Cinema cinema;
  EXPECT_THAT(cinema.get(small_clip("&wait=0")), is("202"));
  cinema.until_recording();
  cinema.renderer.draw_one_each();
  cinema.visit.clock.time_s += 4;
  EXPECT_EQ(json_of(cinema.get(small_clip("&wait=0"))),
            (nlohmann::json{{"frames", 10}, {"framesDone", 1}, {"ahead", 0}}));
  cinema.visit.clock.time_s += 5;
  cinema.run_tasks();
  EXPECT_TRUE(cinema.renderer.asking.empty());
}

TEST(Clips, StopWhenTheLastClientHangsUp) {
  Cinema cinema;
  std::array<bool, 2> has_left{};
  for (const bool& flag : has_left)
    cinema.visit.start({.target = small_clip(), .is_abandoned = [&flag] { return flag; }});
  cinema.until_recording();
  for (bool& flag : has_left) {
    EXPECT_FALSE(cinema.renderer.asking.empty());
    flag = true;
    cinema.run_tasks();
  }
  EXPECT_TRUE(cinema.renderer.asking.empty());
}

TEST(Clips, KeepToTheirLimitsAndNameAFailure) {
  Cinema cinema({.most_waiting = 2});
  EXPECT_THAT(cinema.get(small_clip("&seconds=301")), is("400 bad_clip"));
  EXPECT_THAT(cinema.get(small_clip("&view=krypton")), is("404 unknown_target"));
  auto first = cinema.visit.start({.target = small_clip()});
  EXPECT_THAT(cinema.visit.get(small_clip("&fps=1")), is("429 too_many_clips"));
  [[maybe_unused]] const auto second =
      cinema.visit.start({.target = small_clip("&fps=2"), .peer = "192.0.2.2"});
  EXPECT_THAT(cinema.visit.send({.target = small_clip("&fps=3"), .peer = "192.0.2.3"}), is("503 busy"));
  cinema.renderer.fails = true;
  EXPECT_THAT(cinema.await(std::move(first)), is("500 render_failed"));
  cinema.renderer.fails = false;
  EXPECT_THAT(cinema.get(small_clip()), is("200"));
  EXPECT_THAT(Cinema({.most_waiting = 0}).get(small_clip()), is("403 no_clips"));
}

TEST(Clips, KeepCitiesFromOtherSitesAndFromGuests) {
  for (const std::string query : {"view=city", "view=mars&to=city", "lesson=town"}) {
    EXPECT_THAT(Cinema().get("/clip.mp4?" + query, {{"origin", "https://other.example"}}),
                is("403 foreign_origin"));
    EXPECT_THAT(
        Cinema({}, {.access_key = "sesame"}).get("/clip.mp4?" + query + "&room=" + Visit::running_class),
        is("403 not_in_class"));
  }
}

TEST(Oembed, FramesEveryFormOfThisServersAddresses) {
  Visit visit({.public_url = read_web_address("https://sky.example/sky/"), .base_path = "/sky"});
  add_embedding_routes(visit.site, {}, real_scenes(), visit.clock, 60);
  const auto ask = [&](const std::string& url, const std::string& more = "") {
    return visit.get("/oembed?url=" + url_escaped(url) + more);
  };
  for (const std::string page :
       {"#mars;t=2027-08-02", "embed#mars;t=2027-08-02", "share?view=mars;t=2027-08-02"}) {
    const nlohmann::json answer = json_of(ask("https://sky.example/sky/" + page, "&maxwidth=320"));
    EXPECT_THAT(
        answer.value("html", ""),
        HasSubstr(R"(src="https://sky.example/sky/embed#mars;t=2027-08-02" width="320" height="180")"));
  }
  EXPECT_THAT(json_of(ask("https://sky.example/sky/#mars;x=\"><b>")).value("html", ""),
              HasSubstr("x=&#34;&#62;&#60;b"));
  EXPECT_THAT(ask("https://other.example/sky/#mars"), is("404 unknown_url"));
  EXPECT_THAT(ask("https://sky.example/#mars"), is("404 unknown_url"));
  EXPECT_THAT(ask("https://sky.example/sky/#city"), is("401"));
  EXPECT_THAT(ask("https://sky.example/sky/#mars", "&format=xml"), is("501"));
}

}  // namespace
}  // namespace orrery::api
