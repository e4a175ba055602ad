#include "tests/server/api/support.hpp"

namespace orrery::api {
namespace {

// A request for /ws that passes every check, but is no upgrade, is answered with this.
constexpr const char* admitted = "426";

TEST(Guard, AdmitsASocketOnlyFromItsOwnOrAnAllowedOrigin) {
  Visit visit({.public_url = read_web_address("https://sky.example/orrery/"),
               .allowed_hosts = {"*"},
               .allowed_origins = {"https://portal.example"}});
  const std::vector<std::tuple<const char*, const char*, bool>> cases{
      {"localhost:4177", "http://localhost:4177", true},
      {"LOCALHOST:4177", "http://localhost:4177", true},
      {"localhost:4177", "", true},
      {"[::1]:4177", "http://[::1]:4177", true},
      {"school.example:80", "http://school.example", true},
      {"school.example:8443", "https://school.example:8443", true},
      {"school.example:443", "https://school.example", true},
      {"node1:4177", "https://sky.example", true},
      {"node1:4177", "https://portal.example", true},
      {"localhost:4177", "null", false},
      {"localhost:4177", "http://localhost:8000", false},
      {"localhost:4177", "http://localhost.other.test:4177", false},
      {"localhost:4177", "http://localhost:4177@other.test", false},
      {"node1:4177", "http://portal.example", false},
      {"node1:4177", "https://sky.example.other.test", false},
  };
  for (const auto& [host, origin, good] : cases) {
    EXPECT_THAT(visit.get("/ws", {{"host", host}, {"origin", origin}}),
                is(good ? admitted : "403 foreign_origin"))
        << host << " " << origin;
  }
}

TEST(Guard, RefusesAPostFromAnotherSite) {
  Visit visit;
  visit.echo({.method = "POST", .path = "/"});
  EXPECT_THAT(visit.post("/", "", {{"origin", "https://other.example"}}), is("403 foreign_origin"));
}

TEST(Guard, RefusesPublicNamesThatItWasNotGiven) {
  Visit visit({.public_url = read_web_address("https://sky.example"), .allowed_hosts = {"*.school.example"}});
  visit.echo({.path = "/"});
  visit.echo({.path = "/healthz"});
  for (const char* host : {"localhost", "192.168.1.20:4177", "[fd00::1]", "laptop", "laptop.local.",
                           "classroom.test:80", "Sky.Example:8443", "a.school.example"}) {
    EXPECT_THAT(visit.get("/", {{"host", host}}), is("200")) << host;
  }
  for (const char* host :
       {"other.example", "localhost.other.example", "127.0.0.1.other.example", "myschool.example"}) {
    EXPECT_THAT(visit.get("/", {{"host", host}}), is("403 foreign_host")) << host;
    EXPECT_THAT(visit.get("/healthz", {{"host", host}}), is("200"));
  }
  EXPECT_THAT(visit.get("/", {{"host", "a\"><b"}}), is("400"));
}

TEST(Guard, BelievesOnlyTrustedProxies) {
  Visit visit({.trusted_proxies = {*read_network("10.1.0.0/20"), *read_network("fd00::/8")}});
  visit.echo({.path = "/"});
  const auto seen = [&](const char* peer, const char* chain) {
    const nlohmann::json body = json_of(visit.send({.headers = {{"x-forwarded-for", chain},
                                                                {"x-forwarded-proto", "https"},
                                                                {"x-forwarded-host", "front:8443"}},
                                                    .peer = peer}));
    return body["address"].get<std::string>() + " " + body["origin"].get<std::string>();
  };
  EXPECT_EQ(seen("10.1.16.1", "203.0.113.9"), "10.1.16.1 http://localhost:4177");
  EXPECT_EQ(seen("10.1.15.1", "203.0.113.9"), "203.0.113.9 https://front:8443");
  EXPECT_EQ(seen("10.1.0.1", "198.51.100.1, 203.0.113.9:5123, 10.1.0.2"), "203.0.113.9 https://front:8443");
  EXPECT_EQ(seen("fd12::1", "[2001:db8::7]:5123"), "2001:db8::7 https://front:8443");
  EXPECT_EQ(seen("10.1.0.1", "203.0.113.9, unknown"), "10.1.0.1 https://front:8443");
}

TEST(Guard, LimitsEachAddressToItsRate) {
  Visit visit({.max_request_rate = 3});
  visit.echo({.path = "/"});
  const auto from = [&](const char* peer) { return visit.send({.peer = peer}); };
  for (int i = 0; i < 30; ++i) ASSERT_THAT(from("2001:db8::1"), is("200"));
  const Response refused = from("2001:db8::2");
  EXPECT_THAT(refused, is("429 too_many_requests"));
  EXPECT_EQ(refused.header("Retry-After"), "1");
  EXPECT_THAT(from("2001:db8:0:1::1"), is("200"));
  visit.clock.time_s += 1;
  for (int i = 0; i < 3; ++i) EXPECT_THAT(from("2001:db8::1"), is("200"));
  EXPECT_THAT(from("2001:db8::1"), is("429"));
}

TEST(RateLimit, ForgetsClientsWhoHaveRested) {
  RateLimit limit(1, 5);
  for (int i = 0; i < 10000; ++i) limit.count(std::to_string(i), i);
  EXPECT_LT(limit.clients(), 100U);
}

struct PrivateServer : testing::Test {
  PrivateServer() {
    visit.echo({.path = "/", .access = Access::key_holder});
    visit.echo({.path = "/search"});
    visit.echo({.path = "/join", .access = Access::anyone});
  }

  std::string cookie() {
    const std::string line = visit.get("/?key=open+sesame", browser).header("Set-Cookie");
    return line.substr(0, line.find(';'));
  }

  Visit visit{{.access_key = "open sesame", .secret = "a secret"}};
  const Pairs browser{{"accept", "text/html"}};
};

TEST_F(PrivateServer, TakesTheKeyInAHeaderOrTheQuery) {
  for (const char* path : {"/", "/search", "/ws", "/ws?room=", "/?key=open", "/?key="}) {
    EXPECT_THAT(visit.get(path), is("401 access_key_needed")) << path;
  }
  EXPECT_THAT(visit.get("/join"), is("200"));
  EXPECT_THAT(visit.get("/ws?key=open%20sesame"), is(admitted));
  EXPECT_EQ(visit.get("/", {{"authorization", "Bearer open sesame"}}).header("Cache-Control"),
            "private, max-age=60");
}

TEST_F(PrivateServer, GivesABrowserAFormAndThenACookie) {
  const Response form = visit.get("/?src=%22%3E%3Cb%3E", browser);
  EXPECT_EQ(form.status, 401);
  EXPECT_THAT(*form.body, HasSubstr(R"(name="src" value="&#34;&#62;&#60;b&#62;")"));

  const Response entered = visit.get("/?src=a%26b&key=open+sesame", browser);
  EXPECT_EQ(entered.header("Location"), "./?src=a%26b");
  EXPECT_THAT(entered.header("Set-Cookie"), testing::Not(HasSubstr("sesame")));
  EXPECT_THAT(visit.get("/", {{"cookie", "other=1; " + cookie()}}), is("200"));
  EXPECT_THAT(visit.get("/", {{"cookie", cookie() + "0"}}), is("401"));
}

TEST(FramedPrivateServer, KeepsATicketInTheAddressUntilItsCookieComesBack) {
  Visit visit({.frame_ancestors = {"https://learn.example"}, .access_key = "open", .secret = "a secret"});
  visit.echo({.path = "/", .access = Access::key_holder});
  const Response entered = visit.get("/?key=open", {{"accept", "text/html"}});
  const std::string address = entered.header("Location").substr(1);
  ASSERT_THAT(address, testing::StartsWith("/?ticket="));
  EXPECT_THAT(visit.get(address, {{"accept", "text/html"}}), is("200"));
  EXPECT_THAT(visit.get("/ws" + address.substr(1)), is(admitted));
  EXPECT_THAT(visit.get(address + "0"), is("401"));
  const std::string cookie = entered.header("Set-Cookie");
  EXPECT_EQ(visit.get(address, {{"accept", "text/html"}, {"cookie", cookie}}).header("Location"), "./");
}

TEST_F(PrivateServer, TakesNoTicketUnlessItMayBeFramed) { EXPECT_THAT(visit.get("/?ticket="), is("401")); }

TEST_F(PrivateServer, LetsPupilsInByTheirClass) {
  EXPECT_THAT(visit.get("/search?room=f9e4mv7k"), is("200"));
  EXPECT_THAT(visit.get("/search?room=F9E4MV77"), is("401"));
  EXPECT_THAT(visit.get("/?room=F9E4MV7K"), is("401"));
  EXPECT_THAT(visit.get("/ws?room=F9E4MV77"), is(admitted));
}

TEST_F(PrivateServer, StopsGuessingButNotThoseAlreadyIn) {
  const std::string teachers = cookie();
  for (int i = 0; i < 300; ++i) ASSERT_THAT(visit.get("/?key=" + std::to_string(i)), is("401"));
  EXPECT_THAT(visit.get("/?key=open+sesame"), is("429 too_many_guesses"));
  EXPECT_THAT(visit.get("/", {{"cookie", teachers}}), is("200"));
  visit.clock.time_s += 1;
  EXPECT_THAT(visit.get("/?key=open+sesame"), is("200"));
}

}  // namespace
}  // namespace orrery::api
