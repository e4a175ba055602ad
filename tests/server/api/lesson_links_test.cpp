#include "server/api/lesson_links.hpp"

#include <random>

#include "server/api/at_home.hpp"
#include "server/api/lessons.hpp"
#include "server/api/urls.hpp"
#include "tests/server/api/support.hpp"

namespace orrery::api {
namespace {

/// Its caption is so many letters that do not compress.
nlohmann::json lesson_of_letters(std::size_t count, unsigned seed = 1) {
  std::minstd_rand random(seed);
  protocol::Lesson lesson{.title = "Marées"};
  for (std::size_t i = 0; i < count; ++i) {
    if (i % 1000 == 0) lesson.steps.push_back({.link = "moon"});
    lesson.steps.back().caption += static_cast<char>('a' + random() % 26);
  }
  return protocol::lesson_json(lesson);
}

/// A server just started.
struct LinkingSite : Visit {
  explicit LinkingSite(const LessonShelf& shelf = {}) {
    add_lesson_link_routes(site, shelf, [] { return std::vector<std::string>{"http://10.0.0.2:4177/"}; });
  }
  nlohmann::json link_to(const nlohmann::json& lesson) {
    return json_of(post("/api/lesson-link", lesson.dump()));
  }
  Response open(const std::string& link) { return post("/api/linked-lesson", link); }
};

TEST(LessonLink, OpensOnAnotherServerHoweverItWasPasted) {
  for (std::size_t letters = 100; letters < 108; ++letters) {
    const nlohmann::json lesson = lesson_of_letters(letters);
    const std::string url = LinkingSite().link_to(lesson)["url"];
    ASSERT_THAT(url, testing::StartsWith("http://10.0.0.2:4177/lesson#1."));
    LinkingSite other;
    for (const std::string& pasted :
         {url, url + ").", " " + url + "\r\n", url.substr(0, 70) + "%20\n" + url.substr(70)})
      EXPECT_EQ(json_of(other.open(pasted)), lesson) << pasted;
    EXPECT_THAT(other.open(url.substr(0, url.size() - 9)),
                is("400 bad_lesson: This lesson's link is cut short"));
  }
}

TEST(LessonLink, ALongLessonGetsAShortLinkWhileTheShelfHasRoom) {
  const ScratchFolder folder;
  const LessonShelf shelf{.folder = folder.path, .most_lessons = 1};
  const nlohmann::json lesson = lesson_of_letters(6000);
  EXPECT_EQ(LinkingSite(shelf).link_to(lesson_of_letters(100))["shortUrl"], nullptr);
  const nlohmann::json made = LinkingSite(shelf).link_to(lesson);
  EXPECT_LT(made["qr"]["size"], 50);
  EXPECT_EQ(json_of(LinkingSite(shelf).open(made["shortUrl"])), lesson);
  EXPECT_EQ(LinkingSite(shelf).link_to(lesson), made);

  const nlohmann::json unkept = LinkingSite(shelf).link_to(lesson_of_letters(6000, 2));
  EXPECT_EQ(unkept["shortUrl"], nullptr);
  EXPECT_EQ(unkept["qr"], nullptr);
  EXPECT_THAT(LinkingSite().open(unkept["url"]), is("200"));
  EXPECT_THAT(LinkingSite().open(made["shortUrl"]), is("404 unknown_lesson"));
  EXPECT_THAT(LinkingSite(shelf).open("0.../secret"), is("404 unknown_lesson"));
}

TEST(LessonList, HasUnitsFirstAndInTheirOrder) {
  Visit visit;
  add_lesson_routes(
      visit.site,
      {{"a", {.title = "A"}}, {"b", {.unit = "Sky", .order = 10}}, {"c", {.unit = "Sky", .order = 2}}},
      real_scenes(), visit.clock);
  std::string names;
  const nlohmann::json listed = json_of(visit.get("/api/lessons"));
  for (const auto& row : listed["lessons"]) names += row["name"].get<std::string>();
  EXPECT_EQ(names, "cba");
}

struct AtHome : testing::Test {
  AtHome() { add_at_home_route(visit.site, *real_library(), real_scenes(), visit.clock); }

  Response ask(const std::string& link, const std::string& at) {
    return visit.get("/api/at-home?view=" + url_escaped(link) + "&at=" + at);
  }
  std::string moved(const std::string& link, const std::string& at) { return json_of(ask(link, at))["link"]; }
  static std::string written(const std::string& link) {
    return real_scenes().open(link, {}).view->link(scene::LinkTime::fixed);
  }

  Visit visit;
};

TEST_F(AtHome, KeepsTheSolarTimeAndFacesTheEquator) {
  // 90 degrees to the east, noon is six hours earlier. South-east becomes north-east.
  const std::string noon = "earth@50,0;t=100jd;look=135,20;fov=80deg";
  EXPECT_EQ(moved(noon + ";time:rate=60,until=101jd", "-30,90"),
            "sun/earth@-30.0000,90.0000;t=99.75000jd;fov=80deg;look=45,20;time:rate=60,until=100.75000jd");
  EXPECT_THAT(moved(written(noon), "40,-90"),
              testing::AllOf(testing::HasSubstr("look=135,20"), testing::HasSubstr("t=100.25")));
  EXPECT_EQ(moved("earth/london;t=tonight;look=180,30", "40,-90"),
            "sun/earth@40.0000,-90.0000;t=tonight;look=180,30");
}

TEST_F(AtHome, MovesWhicheverOfTwoViewsIsOnTheGround) {
  EXPECT_EQ(
      moved("earth@89,0,1Gm;t=100jd;beside=moon@50,0;beside.from=earth;beside.s=T", "-30,90"),
      "earth@89,0,1Gm;t=99.75000jd;beside=sun/earth/moon@-30.0000,90.0000;beside.s=T;beside.from=earth");
}

TEST_F(AtHome, KeepsATargetInSightAndRefusesAViewFromSpace) {
  EXPECT_EQ(moved("moon;from=earth/london;t=tonight;up=10;s=T", "40,-90"),
            "sun/earth/moon@40.0000,-90.0000;t=tonight;up=10;s=T;from=earth");
  for (const char* link : {"saturn", "earth", "moon/tycho", "globe", "city"})
    EXPECT_THAT(ask(link, "40,-90"), is("400 bad_link")) << link;
  EXPECT_THAT(ask("earth/london", "krypton"), is("404 unknown_place"));
}

}  // namespace
}  // namespace orrery::api
