#include "server/api/lessons.hpp"

#include "server/api/text.hpp"
#include "tests/server/api/support.hpp"

namespace orrery::api {
namespace {

struct StepClock : testing::Test {
  StepClock() { add_lesson_routes(visit.site, {}, real_scenes(), visit.clock); }

  Response ask(const std::string& link, const std::string& changes = "") {
    return visit.get("/api/step-clock?view=" + url_escaped(link) + changes);
  }
  std::string changed(const std::string& link, const std::string& changes) {
    return json_of(ask(link, changes))["link"];
  }

  Visit visit;
};

TEST_F(StepClock, IsChangedWithoutTheRestOfTheLink) {
  const std::string start = "earth/paris;t=tonight;s=alO";
  EXPECT_EQ(changed(start, "&paused=1"), start + ";time:pause");
  EXPECT_EQ(changed(start + ";time:pause", "&paused=0"), start);
  EXPECT_EQ(changed(start + ";time:rate=300", "&ending=stop"), start + ";time:rate=300,for=100min");
  EXPECT_EQ(changed(start + ";time:step=1d,rate=2", "&ending=loop"),
            start + ";time:step=1d,rate=2,loop,for=40d");
  EXPECT_EQ(changed(start + ";time:loop,for=2h", "&amount=1.5"), start + ";time:loop,for=1.5h");
  EXPECT_EQ(changed(start + ";time:loop,for=2h", "&unit=min&ending=stop"), start + ";time:for=2min");
  EXPECT_EQ(changed(start + ";time:loop,since=1jd,until=2jd,rate=8", "&ending=never"),
            start + ";time:rate=8");
  EXPECT_EQ(changed("city;sel=a%2525b", "&paused=1"), "city;sel=a%2525b");
}

TEST_F(StepClock, IsToldOrRefusedWithItsCause) {
  EXPECT_EQ(json_of(ask("Earth;t=now;time:pause,loop,for=10min")), nlohmann::json::parse(R"({
    "link": "Earth;t=now;time:pause,loop,for=10min",
    "clock": {"paused": true, "ending": "loop", "amount": 10, "unit": "min"}})"));
  EXPECT_EQ(json_of(ask("earth;t=1jd;time:until=2jd"))["clock"],
            nlohmann::json::parse(R"({"paused": false, "ending": "stop", "amount": null, "unit": "s"})"));
  EXPECT_EQ(json_of(ask("earth"))["clock"], nullptr);
  for (const char* wrong : {"&ending=soon", "&amount=0", "&unit=week", "&paused=maybe"})
    EXPECT_THAT(ask("earth;t=now", wrong), is("400 bad_link")) << wrong;
}

TEST(LessonRoutes, KeepALessonWithACityFromGuestsAndOtherSites) {
  const Lessons lessons{{"code", {"Code", "", {{"city;sel=secret.cpp", "", ""}}}},
                        {"sky", {"Sky", "", {{"moon", "", ""}}}}};
  Visit closed({.access_key = "a key"});
  add_lesson_routes(closed.site, lessons, real_scenes(), closed.clock);
  const std::string room = std::string("?room=") + Visit::running_class;
  EXPECT_THAT(closed.get("/api/lessons/sky" + room), is("200"));
  EXPECT_THAT(closed.get("/api/lessons/code" + room), is("403 not_in_class"));
  EXPECT_THAT(closed.post("/api/lessons" + room, protocol::lesson_json(lessons.at("code")).dump()),
              is("403 not_in_class"));
  EXPECT_THAT(closed.get("/api/lessons/code?key=a+key"), is("200"));

  Visit open;
  add_lesson_routes(open.site, lessons, real_scenes(), open.clock);
  const Pairs stranger{{"origin", "https://other.test"}};
  EXPECT_EQ(open.get("/api/lessons/sky", stranger).header("Access-Control-Allow-Origin"), "*");
  EXPECT_EQ(open.get("/api/lessons/code", stranger).header("Access-Control-Allow-Origin"), "");
}

}  // namespace
}  // namespace orrery::api
