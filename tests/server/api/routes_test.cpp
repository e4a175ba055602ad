#include "server/api/catalogue.hpp"
#include "server/api/classes.hpp"
#include "server/api/lessons.hpp"
#include "server/api/operations.hpp"
#include "server/api/preview.hpp"
#include "tests/server/api/support.hpp"

namespace orrery::api {
namespace {

TEST(CatalogueRoutes, ReadTheirQueries) {
  Visit visit;
  add_catalogue_routes(visit.site, *real_library(), visit.clock);
  const auto utc = [&](const std::string& query) {
    return json_of(visit.get("/api/bodies/Mars" + query))["utc"];
  };
  EXPECT_EQ(utc(""), "2025-04-12T14:57:01Z");
  EXPECT_EQ(utc("?t=2024-04-08T20:42:37+02:00"), "2024-04-08T18:42:37Z");
  // TT was 64.184 s ahead of UTC at J2000.
  EXPECT_EQ(utc("?tdb=2451545"), "2000-01-01T11:58:56Z");
  EXPECT_EQ(json_of(visit.get("/api/search?q=io&within=jupiter&limit=1"))["results"][0]["id"],
            "sun/jupiter/io");

  for (const char* target :
       {"/api/bodies/io?tdb=nan", "/api/bodies/io?tdb=9233", "/api/bodies/io?tdb=2451545&t=0",
        "/api/search?q=io&limit=101", "/api/search?q=%FF", "/api/facts"}) {
    EXPECT_THAT(visit.get(target), is("400 bad_query")) << target;
  }
  EXPECT_THAT(visit.get("/api/bodies/io?t=soon"), is("400"));
  EXPECT_THAT(visit.get("/api/bodies/krypton"), is("404 unknown_target"));
}

struct School : Visit {
  session::Signer signer{"a secret"};

  explicit School(Policy policy = {}, const std::vector<std::string>& network_pages = {})
      : Visit(std::move(policy)) {
    add_class_routes(site, signer, clock, [network_pages] { return network_pages; });
  }

  nlohmann::json invitation(const std::string& page) {
    return json_of(get("/api/invite?room=f9e4-mv7k&page=" + page));
  }
};

TEST(ClassRoutes, SignANewCode) {
  School school;
  const Response response = school.post("/api/rooms");
  EXPECT_EQ(response.status, 201);
  const std::string code = json_of(response)["code"];
  EXPECT_TRUE(school.signer.accepts_token(json_of(response)["token"].get<std::string>(), code,
                                          school.clock.unix_s()));
  EXPECT_EQ(json_of(response)["url"], "http://localhost:4177/" + code);
  EXPECT_NE(json_of(school.post("/api/rooms"))["code"], code);
}

TEST(ClassRoutes, AskForTheClassKey) {
  School school({.class_key = "chalk"});
  for (const char* body : {"", "{}", R"({"key": "cheese"})"}) {
    EXPECT_THAT(school.post("/api/rooms", body), is("403 class_key_needed")) << body;
  }
  for (const char* body : {"key=chalk", "[]", R"({"key": 1})"})
    EXPECT_THAT(school.post("/api/rooms", body), is("400"));
  EXPECT_THAT(school.post("/api/rooms", R"({"key": "chalk"})"), is("201"));
}

TEST(ClassRoutes, InviteToWherePupilsCanReach) {
  const nlohmann::json alone = School().invitation("http://localhost:4177/");
  EXPECT_EQ(alone["url"], "http://localhost:4177/F9E4MV7K");
  EXPECT_EQ(alone["reachable"], false);

  School laptop({}, {"http://192.168.1.20:4177/", "http://10.0.0.5:4177/"});
  const nlohmann::json on_wifi = laptop.invitation("http://127.0.0.1:4177/");
  EXPECT_EQ(on_wifi["url"], "http://192.168.1.20:4177/F9E4MV7K");
  EXPECT_EQ(on_wifi["reachable"], true);
  EXPECT_EQ(on_wifi["alternatives"], nlohmann::json::array({"http://10.0.0.5:4177/F9E4MV7K"}));
  EXPECT_EQ(laptop.invitation("https://school.example/sky/")["url"], "https://school.example/sky/F9E4MV7K");

  School hosted({.public_url = read_web_address("https://sky.example/orrery")}, {"http://10.0.0.5:4177/"});
  EXPECT_EQ(hosted.invitation("http://localhost:4177/")["url"], "https://sky.example/orrery/F9E4MV7K");

  EXPECT_THAT(laptop.get("/api/invite?room=F9E4MV7K&page=javascript:alert(1)"), is("400 bad_query: page"));
  EXPECT_THAT(laptop.get("/api/invite?room=short"), is("400 bad_query: room"));
}

TEST(ClassRoutes, DrawTheQrCodeInsideItsMargin) {
  // By ISO 18004, 30 bytes at level M need version 3, of 29 modules; its top corners are 7 modules wide.
  const nlohmann::json qr = School().invitation("http://localhost:4177/")["qr"];
  EXPECT_EQ(qr["size"], 37);
  EXPECT_THAT(qr["path"].get<std::string>(),
              testing::AllOf(testing::StartsWith("M4 4h7v1h-7z"), HasSubstr("M26 4h7v1h-7z"),
                             HasSubstr("M4 32h7v1h-7z")));
}

std::string lesson_at(const std::string& link) {
  return R"({"kind": "orrery.lesson/1", "title": "Tides", "steps": [{"link": ")" + link +
         R"(", "caption": "Look."}]})";
}

TEST(LessonRoutes, ServeAFolder) {
  ScratchFolder folder;
  folder.write("Marées 2.JSON", lesson_at("moon"));
  folder.write("._Marées 2.JSON", "not a lesson");
  folder.write("notes.txt", "not a lesson");
  Visit visit;
  add_lesson_routes(visit.site, load_lessons(folder.path, &real_scenes(), 0), real_scenes(), visit.clock);

  EXPECT_EQ(json_of(visit.get("/api/lessons"))["lessons"],
            nlohmann::json::parse(R"([{"name": "marees-2", "title": "Tides", "description": "", "steps": 1,
    "questions": 0, "ages": "", "standard": "", "unit": ""}])"));
  EXPECT_EQ(json_of(visit.get("/api/lessons/Marees-2"))["steps"][0]["link"], "moon");
  EXPECT_EQ(visit.get("/lessons/marees-2").header("Location"), "../lesson?name=marees-2");
  EXPECT_THAT(visit.get("/api/lessons/notes"), is("404 unknown_lesson"));

  EXPECT_EQ(json_of(visit.post("/api/lessons", lesson_at("io")))["steps"][0]["caption"], "Look.");
  EXPECT_THAT(visit.post("/api/lessons", lesson_at("krypton")), is("400 bad_lesson: Step 1:"));
}

TEST(LessonRoutes, NameTheFileThatIsWrong) {
  ScratchFolder folder;
  folder.write("tides.json", lesson_at("moon;fov=wide"));
  EXPECT_THAT([&] { load_lessons(folder.path, &real_scenes(), 0); },
              testing::ThrowsMessage<protocol::Error>(HasSubstr("tides.json: Step 1:")));
}

TEST(LessonRoutes, EveryShippedLinkOpens) {
  EXPECT_GE(load_lessons("data/lessons", &real_scenes(), 0).size(), 4U);
}

TEST(PreviewRoute, KeepsTheLinkAsText) {
  Visit visit({.base_path = "/sky"});
  add_preview_route(visit.site, real_scenes(), visit.clock);
  const std::string page = *visit.get("/sky/share?view=saturn;t=9233.5jd;x=%22%3E%3Cb%3E%26").body;
  EXPECT_THAT(
      page,
      HasSubstr(
          R"("og:image" content="http://localhost:4177/sky/snapshot.jpg?view=saturn;t=9233.5jd;x=%22)"));
  EXPECT_THAT(page, HasSubstr(R"(url=./#saturn;t=9233.5jd;x=%22%3E%3Cb%3E%26")"));
  EXPECT_THAT(page, HasSubstr(R"("og:title" content="Saturn)"));
  EXPECT_THAT(page, testing::ContainsRegex("<head>.*og:description.*og:image.*</head>"));
  EXPECT_THAT(visit.get("/share?view=krypton"), is("404"));
}

TEST(OperationsRoutes, TellFullFromStopping) {
  Visit visit;
  Health health{.renderer = "llvmpipe"};
  add_operations_routes(visit.site, [&] { return health; });
  EXPECT_EQ(json_of(visit.get("/readyz"))["renderer"], "llvmpipe");
  health.takes_sessions = false;
  EXPECT_THAT(visit.get("/healthz"), is("200"));
  EXPECT_THAT(visit.get("/readyz"), is("503 server_full"));
  health.stopping = true;
  EXPECT_THAT(visit.get("/healthz"), is("503 stopping"));
}

TEST(OperationsRoutes, AnswerPrometheusUnderAnyName) {
  Visit visit;
  add_operations_routes(visit.site, [] { return Health{}; });
  EXPECT_THAT(visit.get("/metrics", {{"host", "node1.prod.example.org:4177"}}), is("200"));
}

TEST(OperationsRoutes, WriteCumulativeHistograms) {
  Visit visit;
  Health health;
  for (const double duration_s : {0.25, 0.5, 8.0}) health.pipeline.render.add(duration_s);
  add_operations_routes(visit.site, [&] { return health; });
  visit.get("/F9E4MV7K");
  const std::string text = *visit.get("/metrics").body;
  for (const char* line :
       {R"(orrery_render_seconds_bucket{le="0.1"} 0)", R"(orrery_render_seconds_bucket{le="0.5"} 2)",
        R"(orrery_render_seconds_bucket{le="+Inf"} 3)", "orrery_render_seconds_sum 8.75",
        "orrery_render_seconds_count 3", R"(orrery_http_requests_total{route="none",status="404"} 1)"}) {
    EXPECT_THAT(text, HasSubstr("\n" + std::string(line) + "\n"));
  }
}

}  // namespace
}  // namespace orrery::api
