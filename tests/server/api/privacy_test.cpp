// Who can learn what a city holds, and what pupils on the network may do.
#include "server/api/cities.hpp"
#include "server/api/operations.hpp"
#include "server/api/preview.hpp"
#include "server/api/snapshots.hpp"
#include "server/city/store.hpp"
#include "tests/server/api/support.hpp"

namespace orrery::api {
namespace {

const std::shared_ptr<city::Store>& own_city() {
  static const auto store =
      std::make_shared<city::Store>(city::StoreOptions{"data/city/city.json", "data/city/navigator.json"});
  return store;
}

const scene::Registry& scenes_with_city() {
  static const scene::Registry scenes(real_library(), own_city());
  return scenes;
}

struct CityServer : Visit {
  explicit CityServer(Policy policy = {}) : Visit(std::move(policy)) {
    snapshots.add_routes(site);
    add_city_routes(site, own_city(), true);
    add_preview_route(site, scenes_with_city(), clock);
    add_operations_routes(site, [] { return Health{}; });
  }

  Snapshots snapshots{
      scenes_with_city(),
      [](const pipeline::Job& job) { job.done({.outputs = {{std::make_shared<const std::string>("x")}}}); },
      clock,
      {}};
};

const std::vector<std::string> city_targets{"/api/view?view=city",
                                            "/snapshot.jpg?view=%20CITY/",
                                            "/snapshot.png?view=http://x/%23city",
                                            "/api/view?view=city;sel=not",
                                            "/share?view=city",
                                            "/api/navigator/tree",
                                            "/api/navigator/search?q=cpp",
                                            "/api/city/card?id=not"};

TEST(CityPrivacy, NothingOfACityIsOpenToOtherOrigins) {
  CityServer server;
  for (const std::string& target : city_targets) {
    for (const Pairs& headers : {Pairs{}, Pairs{{"origin", "https://other.example"}}}) {
      const Response response = server.get(target, headers);
      EXPECT_EQ(response.header("Access-Control-Allow-Origin"), "") << target;
      EXPECT_EQ(response.header("Cross-Origin-Resource-Policy"), "same-origin") << target;
    }
  }
  EXPECT_THAT(server.get("/api/view?view=city", {{"origin", "https://other.example"}}), is("403"));
  EXPECT_THAT(server.get("/snapshot.jpg?view=city",
                         {{"sec-fetch-mode", "no-cors"}, {"sec-fetch-site", "cross-site"}}),
              is("403"));
  EXPECT_THAT(server.get("/snapshot.jpg?view=city",
                         {{"sec-fetch-mode", "no-cors"}, {"sec-fetch-site", "same-origin"}}),
              is("200"));
  EXPECT_EQ(server.get("/api/view?view=mars", {{"origin", "https://other.example"}})
                .header("Access-Control-Allow-Origin"),
            "*");
}

TEST(CityPrivacy, AnAllowedOriginMayReadItsPictures) {
  CityServer server({.allowed_origins = {"https://wiki.example"}});
  const Response response = server.get("/snapshot.jpg?view=city", {{"origin", "https://wiki.example"}});
  EXPECT_THAT(response, is("200"));
  EXPECT_EQ(response.header("Access-Control-Allow-Origin"), "https://wiki.example");
}

TEST(CityPrivacy, AClassCodeOpensOnlyWhatItsClassShows) {
  CityServer server({.access_key = "key", .secret = "a secret"});
  const auto as_pupil = [&](const std::string& target) {
    return server.get(target + (target.find('?') == std::string::npos ? "?" : "&") +
                      "room=" + Visit::running_class);
  };
  EXPECT_THAT(as_pupil("/snapshot.jpg?view=mars"), is("200"));
  EXPECT_THAT(server.get("/api/view?view=city&key=key"), is("200"));
  for (const std::string& target : city_targets) {
    EXPECT_THAT(as_pupil(target), testing::AnyOf(is("403 not_shown_in_class"), is("401"))) << target;
  }

  const std::string city = own_city()->own(city::DocumentKind::city).document->hash;
  const std::string navigator = own_city()->own(city::DocumentKind::navigator).document->hash;
  server.shown_in_class = {city};
  EXPECT_THAT(as_pupil("/api/view?view=city;city=" + city), is("200"));
  EXPECT_THAT(as_pupil("/api/navigator/tree?nav=" + navigator), is("403"));
  server.shown_in_class = {city, navigator};
  EXPECT_THAT(as_pupil("/api/navigator/tree"), is("200"));
  EXPECT_THAT(as_pupil("/city.json"), is("401"));
  EXPECT_THAT(server.post(std::string("/api/city/files?room=") + Visit::running_class, "{}"), is("401"));
}

TEST(ClassServer, KeepsUploadsFilesAndMetricsForTheTeachersMachineAndStaff) {
  CityServer server({.for_class = true, .staff = {*read_network("10.0.5.0/24")}});
  for (const auto& [method, target, allowed] :
       {std::tuple("GET", "/metrics", "200"), std::tuple("GET", "/city.json", "200"),
        std::tuple("POST", "/api/city/files", "400")}) {
    Request request{.method = method, .target = target};
    for (const char* peer : {"127.0.0.1", "::1", "10.0.5.7"}) {
      request.peer = peer;
      EXPECT_THAT(server.send(request), is(allowed)) << target << " " << peer;
    }
    request.peer = "10.0.6.7";
    EXPECT_THAT(server.send(request), is("403 staff_only")) << target;
    request.peer = "127.0.0.1";
    request.headers = {{"x-forwarded-for", "10.0.6.7"}};
    EXPECT_THAT(server.send(request), is("403 staff_only")) << target;
  }
  EXPECT_THAT(server.get("/snapshot.jpg?view=mars"), is("200"));
  EXPECT_THAT(CityServer().get("/metrics"), is("200"));
}

}  // namespace
}  // namespace orrery::api
