#include "server/api/classes.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "server/api/site.hpp"
#include "server/api/text.hpp"

namespace orrery::api {
namespace {

std::optional<std::string> class_key_in(const Request& request) {
  if (trimmed(request.body).empty()) return std::nullopt;
  const auto body = nlohmann::json::parse(request.body, nullptr, false);
  if (!body.is_object() || (body.contains("key") && !body["key"].is_string())) {
    throw protocol::Error("bad_request", R"(The body must be empty, or JSON such as {"key": "..."}.)");
  }
  return body.contains("key") ? std::optional(body["key"].get<std::string>()) : std::nullopt;
}

}  // namespace

void add_class_routes(Site& site, const session::Signer& signer, const session::HostClock& clock,
                      const NetworkPages& network_pages) {
  Guard& guard = site.guard();
  const auto sign = [&guard, &clock, signer, network_pages](const Request& request) {
    guard.check_class_key(request, class_key_in(request));
    const std::string code = session::new_code();
    const std::string page = pupils_pages(guard.policy(), guard.front_page(request), network_pages).front();
    Response response =
        json_response({{"code", code}, {"token", signer.token(code, clock.unix_s())}, {"url", page + code}});
    response.status = 201;
    return response;
  };
  site.add({.method = "POST",
            .path = "/api/rooms",
            .access = Access::key_holder,
            .max_body_bytes = 1024,
            .handler = at_once(sign)});

  const auto invite = [&guard, network_pages](const Request& request) {
    const std::string typed = request.parameter("room").value_or("");
    const std::optional<std::string> code = session::read_code(typed);
    if (!code)
      throw protocol::Error("bad_query",
                            fmt::format("room is {}, which is not a class's code.", in_quotes(typed)));
    std::vector<std::string> urls =
        pupils_pages(guard.policy(), teachers_page(guard, request), network_pages);
    for (std::string& url : urls) url += *code;
    return json_response({{"url", urls.front()},
                          {"reachable", !is_this_machine(read_web_address(urls.front())->host)},
                          {"alternatives", std::vector(urls.begin() + 1, urls.end())},
                          {"qr", qr_code(urls.front())}});
  };
  site.add({.path = "/api/invite", .handler = at_once(invite)});
}

}  // namespace orrery::api
