#include "server/api/embedding.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "server/api/background.hpp"
#include "server/api/site.hpp"
#include "server/api/snapshots.hpp"
#include "server/api/text.hpp"
#include "server/api/view_query.hpp"
#include "server/clip/script.hpp"

namespace orrery::api {
namespace {

constexpr int frame_width = 640;
constexpr int frame_height = 360;

std::unique_ptr<scene::View> framed_view(const scene::Opener& scenes, const protocol::Link& link,
                                         const picture::Viewport& viewport, double unix_s) {
  std::unique_ptr<scene::View> view = scenes.open(link, {viewport, unix_s, true}).view;
  view->require_whole();
  return view;
}

picture::Viewport plain_viewport(int width, int height) {
  return {static_cast<double>(width), static_cast<double>(height), width, height};
}

/// What an address of this server shows.
struct EmbeddedAddress {
  protocol::Link link;
  std::optional<std::string> key;
};

EmbeddedAddress embedded_address(const Request& request, const Guard& guard) {
  const std::string given = request.parameter("url").value_or("");
  const std::string url(trimmed(given));
  if (url.empty()) throw protocol::Error("bad_query", "url is missing: give the address of a view.");
  const std::size_t hash = std::min(url.find('#'), url.size());
  const std::size_t query = std::min(url.find('?'), hash);
  const std::optional<WebAddress> address = read_web_address(url.substr(0, query));
  const WebAddress front = *read_web_address(guard.front_page(request));
  const auto is_page = [&](const char* name) {
    return address->folder() == address->origin() + front.path + name;
  };
  const bool is_ours = address && (address->host == front.host || address->origin() == request.origin) &&
                       std::ranges::any_of(std::array{"", "index.html/", "share/", "embed/"}, is_page);
  if (!is_ours) {
    throw protocol::Error("unknown_url", fmt::format("{} is not a view of this server, which is at {}.",
                                                     in_quotes(url), front.folder()));
  }
  Request asked{.target = "/" + url.substr(query, hash - query)};
  read_target(asked);
  const bool has_fragment = hash + 1 < url.size();
  return {has_fragment ? protocol::read_link(url.substr(hash + 1)) : link_in(asked), asked.parameter("key")};
}

/// As oembed.com specifies a "rich" answer.
Response oembed(const Request& request, const Guard& guard, const scene::Opener& scenes, double unix_s) {
  if (lowered(request.parameter("format").value_or("json")) != "json") {
    throw Refusal(501, "bad_format", "The only format is json.");
  }
  const EmbeddedAddress address = embedded_address(request, guard);
  if (is_city_link(address.link)) {
    throw Refusal(401, "private_city", "A code city is not offered to other sites. Share gives its iframe.");
  }
  const auto most = [&](const char* name, int own) {
    return std::min(request.whole_parameter(name, own, 1, 1'000'000, "bad_size"), own);
  };
  const double scale = std::min(static_cast<double>(most("maxwidth", frame_width)) / frame_width,
                                static_cast<double>(most("maxheight", frame_height)) / frame_height);
  const int width = std::max(static_cast<int>(std::lround(frame_width * scale)), 1);
  const int height = std::max(static_cast<int>(std::lround(frame_height * scale)), 1);
  const std::string title =
      framed_view(scenes, address.link, plain_viewport(width, height), unix_s)->description();

  const std::string front = guard.front_page(request);
  const std::string key = address.key ? "key=" + url_escaped(*address.key) : "";
  const std::string& link = address.link.text;
  const std::string source = fmt::format("{}embed{}{}#{}", front, key.empty() ? "" : "?", key, link);
  return json_response(
      {{"version", "1.0"},
       {"type", "rich"},
       {"provider_name", "Orrery"},
       {"provider_url", front},
       {"title", title},
       {"width", width},
       {"height", height},
       {"html", fmt::format(R"(<iframe src="{}" width="{}" height="{}" title="{}" loading="lazy" )"
                            R"(allow="fullscreen" style="border:0;max-width:100%"></iframe>)",
                            html_escaped(source), width, height, html_escaped(title))},
       {"thumbnail_url", fmt::format("{}snapshot.jpg?view={}&width={}&height={}{}{}", front,
                                     url_escaped(link), width, height, key.empty() ? "" : "&", key)},
       {"thumbnail_width", width},
       {"thumbnail_height", height}});
}

Response kiosk_steps(const protocol::Lesson& lesson) {
  auto steps = nlohmann::json::array();
  for (const protocol::Lesson::Step& step : lesson.steps) {
    steps.push_back({{"link", step.link},
                     {"title", step.title},
                     {"caption", step.caption},
                     {"seconds", clip::seconds_of(step)}});
  }
  return json_response({{"title", lesson.title}, {"loop", lesson.loop}, {"steps", std::move(steps)}},
                       "no-cache");
}

}  // namespace

void add_embedding_routes(Site& site, Lessons lessons, const scene::Opener& scenes,
                          const session::HostClock& clock, int shared_s) {
  const Guard& guard = site.guard();
  const auto about = [&guard, &scenes, &clock, shared_s](const Request& request) {
    const int height = request.whole_parameter("height", frame_height, 1, largest_snapshot_px, "bad_size");
    const picture::Viewport viewport = plain_viewport(height * frame_width / frame_height, height);
    const auto view = framed_view(scenes, request.link, viewport, clock.unix_s());
    const Policy& policy = guard.policy();
    return json_response({{"description", view->description()},
                          // By a pixel a second. Anything slower is as well shown by snapshots.
                          {"moving", view->seconds_until_moved(viewport) < 0.5},
                          {"realTime", view->opened_at_real_time()},
                          {"private", !policy.access_key.empty()},
                          {"frameAncestors", policy.frame_ancestors},
                          {"allowedOrigins", policy.allowed_origins}},
                         caching_of_now(guard, is_city_link(request.link) ? 0 : shared_s));
  };
  const auto offer = [&guard, &scenes, &clock](const Request& request) {
    return oembed(request, guard, scenes, clock.unix_s());
  };
  // Opening a link may be slow.
  const Background opening("embedding");
  site.add({.path = "/api/embed",
            .access = Access::key_holder,
            .takes_link = true,
            .most_at_once = 512,
            .handler = opening.handler(about)});
  site.add({.path = "/oembed",
            .access = Access::key_holder,
            .any_origin = true,
            .most_at_once = 64,
            .handler = opening.handler(offer)});
  const auto named = [lessons = std::move(lessons)](const Request& request) {
    return kiosk_steps(lesson_named(lessons, request.parameter("name").value_or("")).second);
  };
  const auto sent = [](const Request& request) { return kiosk_steps(protocol::read_lesson(request.body)); };
  site.add({.path = "/api/kiosk", .access = Access::key_holder, .handler = at_once(named)});
  site.add({.method = "POST",
            .path = "/api/kiosk",
            .access = Access::key_holder,
            .max_body_bytes = protocol::Lesson::max_bytes,
            .most_at_once = 16,
            .handler = opening.handler(sent)});
}

}  // namespace orrery::api
