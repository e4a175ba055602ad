#pragma once

#include <filesystem>
#include <fstream>
#include <future>
#include <optional>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "server/api/site.hpp"
#include "server/assets/library.hpp"
#include "server/scene/registry.hpp"
#include "server/session/signer.hpp"

namespace orrery::api {

using testing::HasSubstr;

struct SetClock : session::HostClock {
  double time_s = 0;

  double now_s() const override { return time_s; }
  double unix_s() const override { return 1744469821 + time_s; }
  void set_alarm(double /*at_s*/, std::function<void()> /*ring*/) override {}
};

inline const std::shared_ptr<const assets::Library>& real_library() {
  static const auto library = assets::load_library("data");
  return library;
}

inline const scene::Registry& real_scenes() {
  static const scene::Registry scenes(real_library());
  return scenes;
}

inline nlohmann::json json_of(const Response& response) { return nlohmann::json::parse(*response.body); }

/// "404 unknown_route: Nothing is at...", or the bare status of anything but a problem.
inline std::string outcome(const Response& response) {
  std::string status = std::to_string(response.status);
  if (response.header("Content-Type") != "application/problem+json") return status;
  const nlohmann::json body = json_of(response);
  return status + " " + body.at("code").get<std::string>() + ": " + body.at("detail").get<std::string>();
}

inline auto is(const std::string& start) {
  return testing::ResultOf([](const Response& response) { return outcome(response); },
                           testing::StartsWith(start));
}

/// A site, and a client that does to it what the network layer does.
struct Visit {
  static constexpr const char* running_class = "F9E4MV7K";

  SetClock clock;
  std::vector<std::string> shown_in_class;
  Site site;

  explicit Visit(Policy policy = {})
      : site(std::move(policy), clock,
             {.has = [](std::string_view code) { return code == running_class; },
              .shows =
                  [this](std::string_view code, std::string_view document) {
                    return code == running_class && std::ranges::count(shown_in_class, document) > 0;
                  }}) {}

  std::future<Response> start(Request request) {
    if (request.peer.empty()) request.peer = "192.0.2.1";
    if (request.header("host").empty()) request.headers.emplace_back("host", "localhost:4177");
    const auto promise = std::make_shared<std::promise<Response>>();
    std::optional<Response> early = site.admit(request);
    const Reply reply = [this, promise, head = request](Response response) mutable {
      head.slot.reset();
      site.finish(head, response);
      promise->set_value(std::move(response));
    };
    if (early) {
      reply(*early);
    } else {
      site.answer(std::move(request), reply);
    }
    return promise->get_future();
  }

  Response send(Request request) { return start(std::move(request)).get(); }
  Response get(const std::string& target, const Pairs& headers = {}) {
    return send({.target = target, .headers = headers});
  }
  Response post(const std::string& target, const std::string& body = "", const Pairs& headers = {}) {
    return send({.method = "POST", .target = target, .headers = headers, .body = body});
  }

  /// Adds a route that answers with what the site made of the request.
  void echo(Route route) {
    route.handler = at_once([](const Request& request) {
      return json_response({{"address", request.address},
                            {"origin", request.origin},
                            {"name", request.name},
                            {"view", request.parameter("view").value_or("")},
                            {"q", request.parameter("q").value_or("")}},
                           "max-age=60");
    });
    site.add(std::move(route));
  }
};

struct ScratchFolder {
  std::filesystem::path path = std::filesystem::temp_directory_path() / ("orrery-" + session::random_hex(8));

  ~ScratchFolder() { std::filesystem::remove_all(path); }

  void write(const std::string& name, const std::string& content) const {
    std::filesystem::create_directories((path / name).parent_path());
    std::ofstream(path / name, std::ios::binary) << content;
  }
};

}  // namespace orrery::api
