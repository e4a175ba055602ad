#include "server/api/classes.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <qrencode.h>

#include "server/api/site.hpp"
#include "server/api/text.hpp"

namespace orrery::api {
namespace {

constexpr std::size_t longest_page_bytes = 500;

nlohmann::json qr_code(const std::string& text) {
  constexpr int margin = 4;  // The quiet zone that ISO 18004 asks for.
  const std::unique_ptr<QRcode, void (*)(QRcode*)> code(
      QRcode_encodeString(text.c_str(), 0, QR_ECLEVEL_M, QR_MODE_8, 1), QRcode_free);
  if (!code) throw protocol::Error("bad_query", "The link is too long for a QR code.");
  const int width = code->width;
  std::string path;
  for (int y = 0; y < width; ++y) {
    for (int x = 0; x < width; ++x) {
      const int start = x;
      while (x < width && (code->data[y * width + x] & 1U) != 0) ++x;
      if (x > start) path += fmt::format("M{0} {1}h{2}v1h-{2}z", start + margin, y + margin, x - start);
    }
  }
  return {{"size", width + 2 * margin}, {"path", path}};
}

/// Where pupils may find the front page, best first.
std::vector<std::string> pupils_pages(const Policy& policy, const std::string& teachers_page,
                                      const NetworkPages& network_pages) {
  if (policy.public_url) return {policy.public_url->folder()};
  if (is_this_machine(read_web_address(teachers_page)->host)) {
    if (std::vector<std::string> pages = network_pages(); !pages.empty()) return pages;
  }
  return {teachers_page};
}

std::optional<std::string> class_key_in(const Request& request) {
  if (trimmed(request.body).empty()) return std::nullopt;
  const auto body = nlohmann::json::parse(request.body, nullptr, false);
  if (!body.is_object() || (body.contains("key") && !body["key"].is_string())) {
    throw protocol::Error("bad_request", R"(The body must be empty, or JSON such as {"key": "..."}.)");
  }
  return body.contains("key") ? std::optional(body["key"].get<std::string>()) : std::nullopt;
}

std::string teachers_page(const Guard& guard, const Request& request) {
  const std::optional<std::string> given = request.parameter("page");
  if (!given) return guard.front_page(request);
  const std::optional<WebAddress> page = read_web_address(*given);
  if (page && given->size() <= longest_page_bytes) return page->folder();
  throw protocol::Error("bad_query",
                        fmt::format("page is {}, but it must be an http or https address of up to "
                                    "{} characters.",
                                    in_quotes(*given), longest_page_bytes));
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
