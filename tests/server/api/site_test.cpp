#include "server/api/page.hpp"
#include "tests/server/api/support.hpp"

namespace orrery::api {
namespace {

TEST(Site, RoutesByPathAndMethod) {
  Visit visit;
  visit.echo({.path = "/things/{name}"});
  visit.echo({.path = "/things/all"});
  visit.echo({.method = "POST", .path = "/things/all"});

  EXPECT_EQ(json_of(visit.get("/things/s%C3%A3o%20paulo"))["name"], "são paulo");
  EXPECT_EQ(json_of(visit.get("/things/all"))["name"], "");
  EXPECT_THAT(visit.send({.method = "HEAD", .target = "/things/all"}), is("200"));
  for (const char* path : {"/things", "/things/", "/things/a/b", "/things/a%2Fb"}) {
    EXPECT_THAT(visit.get(path), is("404 unknown_route")) << path;
  }
  const Response refused = visit.send({.method = "DELETE", .target = "/things/all"});
  EXPECT_THAT(refused, is("405"));
  EXPECT_EQ(refused.header("Allow"), "GET, HEAD, POST");
}

TEST(Site, ReadsQueriesAsPeopleTypeThem) {
  Visit visit;
  visit.echo({.path = "/"});
  const auto read = [&](const std::string& query, const char* name) {
    return json_of(visit.get("/?" + query))[name];
  };
  EXPECT_EQ(read("view=sun@1,2,1e+21m;t=2024-04-08T20:42+02:00;fov=3deg&x", "view"),
            "sun@1,2,1e+21m;t=2024-04-08T20:42+02:00;fov=3deg");
  EXPECT_EQ(read("view=earth/new+york", "view"), "earth/new york");
  EXPECT_EQ(read("view=hip+32349@+1,+2;t=2024-04-08+18:42+UTC+2", "view"),
            "hip 32349@+1,+2;t=2024-04-08 18:42 UTC+2");
  EXPECT_EQ(read("view=mars;t=June+8+2024+18:42", "view"), "mars;t=June 8 2024 18:42");
  EXPECT_EQ(read("q=hip+32349", "q"), "hip 32349");
  EXPECT_EQ(read("q=São|[x]%26", "q"), "São|[x]&");
  EXPECT_EQ(read("q=first&&q=last", "q"), "last");
  EXPECT_THAT(visit.get("/?q=100%"), is("400 bad_request: \"100%\""));
  EXPECT_THAT(visit.get("/%FF%FE"), is("404"));
  EXPECT_THAT(visit.get("*"), is("400"));
}

TEST(Site, OpensOnlyMarkedRoutesToOtherOrigins) {
  Visit visit;
  visit.echo({.path = "/open", .any_origin = true});
  visit.echo({.path = "/closed"});
  EXPECT_EQ(visit.get("/open").header("Access-Control-Allow-Origin"), "*");
  EXPECT_EQ(visit.get("/closed").header("Access-Control-Allow-Origin"), "");
  const Response preflight = visit.send({.method = "OPTIONS", .target = "/open"});
  EXPECT_EQ(preflight.status, 204);
  EXPECT_EQ(preflight.header("Access-Control-Allow-Origin"), "*");
  EXPECT_THAT(visit.send({.method = "OPTIONS", .target = "/closed"}), is("405"));
}

TEST(Site, TakesTheBasePathOnOrOff) {
  Visit visit({.base_path = "/school/sky"});
  visit.echo({.path = "/about"});
  EXPECT_THAT(visit.get("/school/sky/about"), is("200"));
  EXPECT_THAT(visit.get("/about"), is("200"));
  EXPECT_THAT(visit.get("/school/skyabout"), is("404"));
  EXPECT_EQ(visit.get("/school/sky?src=a").header("Location"), "./sky/?src=a");
}

TEST(Site, LimitsTheRequestsUnderWayOnARoute) {
  Visit visit;
  visit.echo({.method = "POST", .path = "/upload", .most_at_once = 2});
  std::vector<Request> reading(2, {.method = "POST", .target = "/upload"});
  for (Request& request : reading) EXPECT_FALSE(visit.site.admit(request));
  EXPECT_THAT(visit.post("/upload"), is("503 busy"));
  reading.pop_back();
  EXPECT_THAT(visit.post("/upload"), is("200"));
}

TEST(Site, KeepsAFailuresCauseToItself) {
  Visit visit;
  visit.site.add(
      {.path = "/", .handler = [](Request&, const Reply&) { throw std::logic_error("/srv/private"); }});
  EXPECT_EQ(outcome(visit.get("/")), "500 internal_error: The server failed. Its log has the cause.");
}

struct Page : testing::Test {
  Page() {
    for (const std::string name : {"index.html", "assets/main-AB12.js"}) {
      web.write(name, "plain " + name);
      web.write(name + ".gz", "packed " + name);
    }
    web.write("private.txt", "private");
    add_page_routes(visit.site, web.path);
  }

  ScratchFolder web;
  Visit visit{{.frame_ancestors = {"https://school.example"}}};
};

TEST_F(Page, AnswersAtEachOfItsAddresses) {
  for (const char* path :
       {"/", "/settings", "/about", "/guide", "/join", "/lesson?name=x", "/F9E4MV7K", "/f9e4-mv7k"}) {
    const Response response = visit.get(path);
    EXPECT_EQ(response.status, 200) << path;
    EXPECT_EQ(*response.body, "plain index.html");
    EXPECT_THAT(response.header("Content-Security-Policy"),
                testing::AllOf(HasSubstr("script-src 'self';"),
                               testing::EndsWith("frame-ancestors 'self' https://school.example")));
  }
}

TEST_F(Page, ShowsABrowserThePageForAMistypedCode) {
  const Response response = visit.get("/F9E4MV7", {{"accept", "text/html,*/*"}});
  EXPECT_EQ(response.status, 404);
  EXPECT_EQ(*response.body, "plain index.html");
  EXPECT_THAT(visit.get("/F9E4MV7"), is("404 unknown_route"));
}

TEST_F(Page, DropsTheSlashAfterAClassLink) {
  EXPECT_EQ(visit.get("/F9E4MV7K/").header("Location"), "../F9E4MV7K");
  EXPECT_EQ(visit.get("/lesson/?name=moon", {{"accept", "text/html"}}).header("Location"),
            "../lesson?name=moon");
}

TEST_F(Page, TellsAPersonOfAWrongAddressInAPage) {
  const Pairs browser{{"accept", "text/html"}};
  const Response response = visit.get("/lessons/%3Cb%3E/x", browser);
  EXPECT_EQ(response.status, 404);
  EXPECT_EQ(response.header("Content-Type"), "text/html; charset=utf-8");
  EXPECT_THAT(*response.body, HasSubstr("/lessons/&#60;b&#62;/x"));
  EXPECT_THAT(*response.body, HasSubstr(R"(href="./../../assets/notice.css")"));
  EXPECT_THAT(visit.get("/api/nothing", browser), is("404 unknown_route"));
}

TEST_F(Page, CompressesAndRevalidates) {
  const Response packed = visit.get("/assets/main-AB12.js", {{"accept-encoding", "br, GZIP;q=0.5"}});
  EXPECT_EQ(*packed.body, "packed assets/main-AB12.js");
  EXPECT_EQ(packed.header("Content-Encoding"), "gzip");
  EXPECT_THAT(packed.header("Cache-Control"), HasSubstr("immutable"));
  EXPECT_EQ(*visit.get("/", {{"accept-encoding", "gzip;q=0"}}).body, "plain index.html");
  EXPECT_THAT(visit.get("/", {{"if-none-match", "\"old\", W/" + visit.get("/").header("ETag")}}), is("304"));
  EXPECT_THAT(visit.get("/", {{"if-none-match", "\"old\""}}), is("200"));
}

TEST_F(Page, HasNoPathOutOfItsFiles) {
  for (const char* path : {"/private.txt", "/assets/../private.txt", "/assets/..%2Fprivate.txt",
                           "/assets/%2e%2e", "/assets/main-AB12.js%00", "//private.txt", "/assets/"}) {
    EXPECT_THAT(visit.get(path), is("404")) << path;
  }
}

}  // namespace
}  // namespace orrery::api
