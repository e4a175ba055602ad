#include "server/api/snapshots.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "protocol/link.hpp"
#include "render/picture/picture.hpp"
#include "server/api/site.hpp"
#include "server/api/view_query.hpp"
#include "server/logging/log.hpp"

namespace orrery::api {
namespace {

struct SnapshotRow {
  SnapshotKind kind;
  const char* path;
  const char* type;
};

/// In the order of SnapshotKind.
constexpr auto snapshot_rows = std::to_array<SnapshotRow>({
    {SnapshotKind::jpeg, "/snapshot.jpg", "image/jpeg"},
    {SnapshotKind::png, "/snapshot.png", "image/png"},
    {SnapshotKind::description, "/api/view", "application/json"},
});

std::string describe(const scene::View& view, const picture::Picture& picture) {
  using nlohmann::json;
  const auto triple = [](const glm::dvec3& v) { return json::array({v.x, v.y, v.z}); };
  json objects = json::array();
  for (const picture::Object& object : picture.objects) {
    objects.push_back({{"id", object.id},
                       {"x", object.at.x},
                       {"y", object.at.y},
                       {"radius", object.radius},
                       {"hidden", object.hidden}});
  }
  json labels = json::array();
  for (const picture::Label& label : picture.labels) {
    labels.push_back({{"text", std::string_view(label.text)},
                      {"box", {label.box.x, label.box.y, label.box.z, label.box.w}}});
  }
  const json whole{
      {"link", view.link(scene::LinkTime::fixed)},
      {"utc", view.utc()},
      {"description", view.description()},
      {"camera", {{"forward", triple(picture.camera.forward())}, {"up", triple(picture.camera.up())}}},
      {"objects", std::move(objects)},
      {"labels", std::move(labels)}};
  return *json_response(whole).body;
}

/// So that the time which a picture has spent here counts against that for which a CDN may share it.
Response aged(Response response, double age_s) {
  response.headers.emplace_back("Age", fmt::format("{:.0f}", age_s));
  return response;
}

}  // namespace

pipeline::Job snapshot_job(const scene::Opener& scenes, const protocol::Link& link, int width, int height,
                           SnapshotKind kind, double unix_s, std::string_view language, int screen_ratio) {
  const int ratio = std::max(screen_ratio, 1);
  const picture::Viewport viewport{
      static_cast<double>(width), static_cast<double>(height), ratio * width, ratio * height, 1, language};
  pipeline::Job job{.view = scenes.open(link, {viewport, unix_s, screen_ratio > 0}).view,
                    .viewport = viewport};
  job.view->require_whole();
  if (kind == SnapshotKind::jpeg) job.outputs.push_back({pipeline::JpegOutput{}});
  if (kind == SnapshotKind::png) job.outputs.push_back({pipeline::PngOutput{}});
  if (kind == SnapshotKind::description) {
    job.describe = [view = job.view](const picture::Picture& picture) { return describe(*view, picture); };
  }
  return job;
}

std::string caching_of_now(const Guard& guard, int shared_s) {
  if (shared_s == 0 || !guard.policy().access_key.empty()) return "no-store";
  return fmt::format("public, max-age=0, s-maxage={}", shared_s);
}

Snapshots::Snapshots(const scene::Opener& scenes, std::function<void(pipeline::Job)> draw,
                     const session::HostClock& clock, SnapshotOptions options)
    : scenes_(scenes),
      draw_(std::move(draw)),
      clock_(clock),
      options_(std::move(options)),
      cache_(options_.cache_bytes) {}

void Snapshots::add_routes(Site& site) {
  for (const SnapshotRow& row : snapshot_rows) {
    const auto handler = [this, &guard = site.guard(), kind = row.kind](Request& request,
                                                                        const Reply& reply) {
      options_.errand ? answer_after_errand(guard, std::move(request), kind, reply)
                      : answer(guard, request, kind, reply);
    };
    site.add({.path = row.path, .any_origin = true, .takes_link = true, .handler = handler});
  }
}

void Snapshots::answer_after_errand(const Guard& guard, Request request, SnapshotKind kind,
                                    const Reply& reply) {
  if (errands_ >= options_.most_waiting)
    throw Refusal(503, "busy", fmt::format("{} snapshots are already waiting.", errands_),
                  {{"Retry-After", "2"}});
  ++errands_;
  const auto held = std::make_shared<const Request>(std::move(request));
  const auto open = [&scenes = scenes_, link = held->link, unix_s = clock_.unix_s()] {
    attempt([&] {
      scenes.open(link, {.unix_s = unix_s});
      return Response();
    });
  };
  options_.errand(open, [this, &guard, held, kind, reply] {
    --errands_;
    try {
      answer(guard, *held, kind, reply);
    } catch (const std::exception& error) {
      reply(problem(error));
    }
  });
}

SnapshotMetrics Snapshots::metrics() const {
  SnapshotMetrics metrics = metrics_;
  metrics.waiting = static_cast<int>(orders_.size());
  metrics.cache_bytes = cache_.bytes();
  return metrics;
}

bool Snapshots::share(const Request& request, const std::string& tag, const Pairs& headers,
                      const Reply& reply) {
  std::erase_if(recent_, [now_s = clock_.now_s()](const auto& each) { return each.second.until_s <= now_s; });
  const auto under_way = std::ranges::find(orders_, tag, &Order::tag);
  const auto recent = recent_.find(tag);
  const Bytes kept = cache_.find(tag);
  // Only a picture of a fixed time is kept, or has its tag given out.
  if (already_has(request, tag) && (kept || request.header("if-none-match") != "*")) {
    reply({.status = 304, .headers = {headers.begin(), headers.end() - 1}});
  } else if (kept || recent != recent_.end()) {
    ++metrics_.cache_hits;
    reply(kept ? Response{.headers = headers, .body = kept}
               : aged(recent->second.response, clock_.now_s() - recent->second.asked_s));
  } else if (under_way != orders_.end()) {
    (*under_way)->replies.push_back(reply);
  } else {
    return false;
  }
  return true;
}

void Snapshots::answer(const Guard& guard, const Request& request, SnapshotKind kind, const Reply& reply) {
  const SnapshotRow& row = snapshot_rows.at(static_cast<std::size_t>(kind));
  const protocol::Link& link = request.link;
  const int screen_ratio = request.whole_parameter("screen", 0, 1, 3, "bad_size");
  const int largest_px = largest_snapshot_px / std::max(screen_ratio, 1);
  const int width = request.whole_parameter("width", 1280, 1, largest_px, "bad_size");
  const int height = request.whole_parameter("height", 720, 1, largest_px, "bad_size");
  // A city's link shows whatever file the server has today, and only to those who may see it.
  const bool is_city = is_city_link(link);
  if (is_city) {
    const auto view = scenes_.open(link, {.unix_s = clock_.unix_s()}).view;
    guard.check_documents(request, view->documents());
    view->require_whole();
  }
  const std::string_view language = scenes_.language_for(language_in(request));
  const std::string tag =
      entity_tag(fmt::format("{} {} {} {} {} {} {} {}", options_.edition, options_.revision(), row.path,
                             width, height, screen_ratio, language, link.text));
  Pairs headers{
      {"Cache-Control", is_city ? "no-cache" : "max-age=2592000"}, {"ETag", tag}, {"Content-Type", row.type}};
  if (share(request, tag, headers, reply)) return;

  const auto order = std::make_shared<Order>(Order{.tag = tag,
                                                   .asked_s = clock_.now_s(),
                                                   .headers = std::move(headers),
                                                   .client = client_of(request.address),
                                                   .replies = {reply}});
  check_room_for(order->client);
  pipeline::Job job =
      snapshot_job(scenes_, link, width, height, kind, clock_.unix_s(), language, screen_ratio);
  if (job.view->opened_at_real_time() && !is_city) {
    // A description gives the time to the second.
    const bool is_picture = kind != SnapshotKind::description;
    order->stays_fresh_s = is_picture ? 5 : 0;
    order->headers = {{"Content-Type", row.type},
                      {"Cache-Control", caching_of_now(guard, is_picture ? options_.shared_s : 0)}};
  }
  job.done = [this, order](const pipeline::Result& result) { deliver(*order, result); };
  orders_.push_back(order);
  draw_(std::move(job));
}

void Snapshots::check_room_for(const std::string& client) const {
  const Pairs retry{{"Retry-After", "2"}};
  const int own_share = (options_.most_waiting + 1) / 2;
  if (std::ranges::count(orders_, client, &Order::client) >= own_share) {
    throw Refusal(429, "too_many_snapshots",
                  fmt::format("{} snapshots are already waiting for this address.", own_share), retry);
  }
  if (std::ssize(orders_) >= options_.most_waiting) {
    throw Refusal(503, "busy", fmt::format("{} snapshots are already waiting.", orders_.size()), retry);
  }
  if (*bytes_alive_ > cache_.bytes() + options_.most_unsent_bytes) {
    throw Refusal(503, "busy", "Too many snapshots are still being downloaded.", retry);
  }
}

void Snapshots::deliver(Order& order, const pipeline::Result& result) {
  std::erase_if(orders_, [&](const auto& other) { return other.get() == &order; });
  Response response;
  if (result.error) {
    logging::log(logging::Level::error, "snapshot failed", {{"cause", *result.error}});
    response = problem(500, "render_failed", "The view could not be drawn. The server's log has the cause.");
  } else {
    ++metrics_.drawn;
    response = {.headers = order.headers,
                .body = counted(result.outputs.empty() ? result.description : result.outputs.front().bytes)};
    if (order.stays_fresh_s) {
      recent_[order.tag] = {response, order.asked_s, clock_.now_s() + *order.stays_fresh_s};
    } else {
      cache_.keep(order.tag, response.body);
    }
  }
  for (const Reply& reply : std::exchange(order.replies, {})) reply(response);
}

Bytes Snapshots::counted(Bytes bytes) const {
  *bytes_alive_ += bytes->size();
  const std::string* text = bytes.get();
  return {text,
          [owner = std::move(bytes), alive = bytes_alive_](const std::string*) { *alive -= owner->size(); }};
}

}  // namespace orrery::api
