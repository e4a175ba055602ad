#include "server/api/snapshots.hpp"

#include <deque>

#include "tests/server/api/support.hpp"

namespace orrery::api {
namespace {

/// Snapshots with a renderer that draws when the test says so.
struct Studio : Visit {
  std::deque<pipeline::Job> jobs;
  Snapshots snapshots;

  explicit Studio(SnapshotOptions options = {})
      : snapshots(
            real_scenes(), [this](pipeline::Job job) { jobs.push_back(std::move(job)); }, clock,
            std::move(options)) {
    snapshots.add_routes(site);
  }

  void draw(std::size_t bytes = 1000) {
    for (; !jobs.empty(); jobs.pop_front()) {
      jobs.front().done({.outputs = {{std::make_shared<const std::string>(bytes, 'x')}}});
    }
  }

  Response fetch(const std::string& target, const Pairs& headers = {}) {
    auto answer = start({.target = target, .headers = headers});
    draw();
    return answer.get();
  }
};

constexpr const char* fixed_mars = "/snapshot.jpg?view=mars;t=9233.5jd";

TEST(Snapshots, PassTheSizeAndFormatToTheRenderer) {
  Studio studio;
  studio.start({.target = "/snapshot.jpg"});
  studio.start({.target = "/snapshot.png?width=1&height=4096"});
  ASSERT_EQ(studio.jobs.size(), 2U);
  EXPECT_EQ(studio.jobs[0].viewport, (picture::Viewport{1280, 720, 1280, 720}));
  EXPECT_TRUE(std::holds_alternative<pipeline::JpegOutput>(studio.jobs[0].outputs.at(0).format));
  EXPECT_EQ(studio.jobs[1].viewport, (picture::Viewport{1, 4096, 1, 4096}));
  EXPECT_TRUE(std::holds_alternative<pipeline::PngOutput>(studio.jobs[1].outputs.at(0).format));
}

TEST(Snapshots, NameWhatIsWrong) {
  Studio studio;
  for (const std::string size : {"0", "4097", "-1", "1.5", "wide", "99999999999"}) {
    EXPECT_THAT(studio.fetch("/snapshot.png?height=" + size), is("400 bad_size: height is \"" + size));
  }
  EXPECT_THAT(studio.fetch("/snapshot.jpg?view=mars;fov=wide"), is("400 bad_link"));
  EXPECT_THAT(studio.fetch("/api/view?view=krypton"), is("404 unknown_target"));
}

TEST(Snapshots, KeepAFixedTime) {
  Studio studio;
  const Response first = studio.fetch(fixed_mars);
  EXPECT_EQ(first.header("Cache-Control"), "max-age=2592000");
  EXPECT_EQ(studio.fetch(fixed_mars).body, first.body);
  EXPECT_THAT(studio.fetch(fixed_mars, {{"if-none-match", first.header("ETag")}}), is("304"));
  EXPECT_EQ(studio.snapshots.metrics().drawn, 1U);

  EXPECT_NE(studio.fetch(std::string(fixed_mars) + "&width=1279").header("ETag"), first.header("ETag"));
  EXPECT_NE(studio.fetch("/snapshot.png?view=mars;t=9233.5jd").header("ETag"), first.header("ETag"));
  EXPECT_NE(Studio({.edition = "new data"}).fetch(fixed_mars).header("ETag"), first.header("ETag"));
}

TEST(Snapshots, LetNobodyElseKeepNowIfSoTold) {
  Studio studio({.shared_s = 0});
  for (const std::string link : {"", "mars", "mars", "mars;t=now", "earth/paris;t=tonight"}) {
    studio.clock.time_s += 5;
    const Response response = studio.fetch("/snapshot.jpg?view=" + link, {{"if-none-match", "*"}});
    EXPECT_EQ(response.header("Cache-Control"), "no-store") << link;
    EXPECT_EQ(response.header("ETag"), "");
  }
  EXPECT_EQ(studio.snapshots.metrics().drawn, 5U);
  EXPECT_EQ(studio.snapshots.metrics().cache_bytes, 0U);
}

TEST(Snapshots, LetACdnShareNowForAMinuteFromItsDrawing) {
  Studio studio;
  for (const std::string target : {"/snapshot.jpg?view=mars", "/snapshot.png?view=earth/paris;t=tonight"}) {
    EXPECT_EQ(studio.fetch(target).header("Cache-Control"), "public, max-age=0, s-maxage=60");
    studio.clock.time_s += 4;
    EXPECT_EQ(studio.fetch(target).header("Age"), "4");
  }
  EXPECT_EQ(caching_of_now(Visit({.access_key = "sesame"}).site.guard(), 60), "no-store");
}

TEST(Snapshots, DrawAsAScreenWould) {
  Studio studio;
  studio.start({.target = "/snapshot.jpg?width=300&height=200&screen=2"});
  EXPECT_EQ(studio.jobs.at(0).viewport, (picture::Viewport{300, 200, 600, 400}));
  EXPECT_THAT(outcome(studio.fetch("/snapshot.jpg?width=2049&screen=2")), HasSubstr("from 1 to 2048"));
}

TEST(Snapshots, DrawOnceForAllWhoAskTogether) {
  Studio studio;
  std::vector<std::future<Response>> answers(100);
  for (auto& answer : answers) answer = studio.start({.target = fixed_mars});
  EXPECT_EQ(studio.jobs.size(), 1U);
  studio.draw();
  for (auto& answer : answers) EXPECT_THAT(answer.get(), is("200"));
}

TEST(Snapshots, DrawNowOnceForAllWhoAskWithinFiveSeconds) {
  for (const std::string target : {"/snapshot.jpg?view=mars", "/snapshot.png?view=earth/paris;t=tonight"}) {
    Studio studio;
    std::vector<std::future<Response>> answers;
    for (int reader = 0; reader < 500; ++reader) {
      answers.push_back(studio.start({.target = target}));
      studio.clock.time_s += 0.01;
      if (reader == 100) studio.draw();
    }
    ASSERT_TRUE(studio.jobs.empty());
    for (auto& answer : answers) EXPECT_THAT(answer.get(), is("200"));
    studio.clock.time_s += 1.1;
    studio.fetch(target);
    EXPECT_EQ(studio.snapshots.metrics().drawn, 2U);
  }
}

TEST(Snapshots, TakeALinksKeysFromTheQueryToo) {
  Studio studio;
  studio.start({.target = "/snapshot.jpg?view=earth/dallas&t=2024-04-08&width=9&nocache=1"});
  studio.start({.target = "/snapshot.jpg?view=mars;t=2001-02-03&t=1744469821000"});
  ASSERT_EQ(studio.jobs.size(), 2U);
  EXPECT_EQ(studio.jobs[0].view->utc(), "2024-04-08T00:00:00Z");
  EXPECT_EQ(studio.jobs[1].view->utc(), "2001-02-03T00:00:00Z");
}

TEST(Snapshots, BoundTheQueue) {
  Studio studio;
  int width = 0;
  const auto from = [&](const char* peer) {
    return studio.start({.target = "/snapshot.jpg?width=" + std::to_string(++width), .peer = peer});
  };
  for (int i = 0; i < 32; ++i) from("192.0.2.1");
  const Response greedy = from("192.0.2.1").get();
  for (int i = 0; i < 32; ++i) from("192.0.2.2");
  const Response late = from("192.0.2.3").get();
  EXPECT_EQ(studio.jobs.size(), 64U);
  EXPECT_THAT(greedy, is("429"));
  EXPECT_THAT(late, is("503"));
  EXPECT_EQ(greedy.header("Retry-After") + late.header("Retry-After"), "22");
  studio.draw();
  EXPECT_THAT(studio.fetch("/snapshot.jpg"), is("200"));
}

TEST(Snapshots, WaitForSlowDownloadsRatherThanGrow) {
  Studio studio({.most_unsent_bytes = 1500});
  std::vector<Response> unsent{studio.fetch("/snapshot.jpg?width=1"), studio.fetch("/snapshot.jpg?width=2")};
  studio.clock.time_s += 5;
  EXPECT_THAT(studio.fetch("/snapshot.jpg"), is("503 busy"));
  unsent.pop_back();
  EXPECT_THAT(studio.fetch("/snapshot.jpg"), is("200"));
}

TEST(Snapshots, DoNotKeepAFailure) {
  Studio studio;
  auto answer = studio.start({.target = fixed_mars});
  std::exchange(studio.jobs, {}).front().done({.error = "/srv/maps/mars.jpg is missing"});
  EXPECT_EQ(outcome(answer.get()),
            "500 render_failed: The view could not be drawn. The server's log has the cause.");
  EXPECT_THAT(studio.fetch(fixed_mars), is("200"));
}

TEST(SnapshotCache, DropsTheLeastRecentlyUsed) {
  SnapshotCache cache(45000);
  const auto sized = [](std::size_t bytes) { return std::make_shared<const std::string>(bytes, 'x'); };
  for (const char* key : {"a", "b", "c", "d"}) cache.keep(key, sized(10000));
  EXPECT_TRUE(cache.find("a"));
  cache.keep("e", sized(10000));
  cache.keep("poster", sized(30000));
  for (const char* key : {"a", "c", "d", "e"}) EXPECT_TRUE(cache.find(key)) << key;
  for (const char* key : {"b", "poster"}) EXPECT_FALSE(cache.find(key)) << key;
}

}  // namespace
}  // namespace orrery::api
