#include "server/api/clip_orders.hpp"

#include <algorithm>
#include <sstream>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "server/api/addresses.hpp"
#include "server/api/ranges.hpp"
#include "server/clip/recording.hpp"
#include "server/logging/log.hpp"

namespace orrery::api {

/// One clip on its way, and all who asked for it.
struct ClipOrders::Order {
  enum class Stage : unsigned char { opening, queued, recording, sealing, refused, over };
  struct Waiter {
    Request request;
    Reply reply;
    std::optional<double> until_s;
  };

  std::string key;
  std::string client;
  bool is_city = false;
  int frames = 0;
  std::vector<Waiter> waiters;
  double wanted_until_s = 0;  ///< Without waiters.
  Stage stage = Stage::opening;
  bool shows_real_time = false;
  std::optional<clip::Playback> playback;
  std::shared_ptr<std::ostringstream> file;
  std::unique_ptr<clip::Recording> recording;
  Response refusal;
};

ClipOrders::ClipOrders(ClipServices services, const ClipOptions& options)
    : services_(std::move(services)), options_(options) {}

ClipOrders::~ClipOrders() = default;

void ClipOrders::take(Wish wish, Request request, const Reply& reply, std::optional<double> wait_s) {
  evict();
  if (const auto kept = std::ranges::find(kept_, wish.key, &Kept::key); kept != kept_.end()) {
    kept_.splice(kept_.begin(), kept_, kept);
    return reply(narrowed(request, kept->response));
  }
  auto found = std::ranges::find(orders_, wish.key, &Order::key);
  if (found == orders_.end()) {
    std::string client = client_of(request.address);
    // Those who have left must not count against this one.
    review();
    check_room_for(client);
    orders_.push_back(std::make_shared<Order>(Order{.key = wish.key,
                                                    .client = std::move(client),
                                                    .is_city = wish.is_city,
                                                    .frames = wish.script.format.frames}));
    found = orders_.end() - 1;
    prepare(*found, std::move(wish));
  }
  const double now_s = services_.clock.now_s();
  (*found)->waiters.push_back(
      {std::move(request), reply, wait_s ? std::optional(now_s + *wait_s) : std::nullopt});
  review();
}

void ClipOrders::check_room_for(const std::string& client) const {
  const Pairs retry{{"Retry-After", "10"}};
  const auto is_waiting = [](const auto& order) { return order->stage != Order::Stage::refused; };
  const int own_share = (options_.most_waiting + 1) / 2;
  if (std::ranges::count_if(orders_, [&](const auto& order) {
        return is_waiting(order) && order->client == client;
      }) >= own_share) {
    throw Refusal(
        429, "too_many_clips",
        fmt::format("This address may have {} videos waiting. Try again when one is done.", own_share),
        retry);
  }
  if (std::ranges::count_if(orders_, is_waiting) >= options_.most_waiting) {
    throw Refusal(503, "busy",
                  fmt::format("The server takes {} videos at a time. Try again soon.", options_.most_waiting),
                  retry);
  }
  std::size_t bytes = 0;
  for (const Kept& kept : kept_) bytes += kept.response.body->size();
  if (bytes > options_.cache_bytes + 2 * most_clip_bytes) {
    throw Refusal(503, "busy", "Too many videos are still being downloaded.", retry);
  }
}

void ClipOrders::aside(std::function<std::function<void(ClipOrders&)>()> work) {
  if (!thread_) thread_ = std::make_unique<pipeline::ThreadPool>(1, "clips");
  thread_->post([weak = weak_from_this(), later = services_.later, work = std::move(work)] {
    later(0, [weak, then = work()] {
      const auto self = weak.lock();
      if (!self) return;
      then(*self);
      self->review();
    });
  });
}

void ClipOrders::prepare(const std::shared_ptr<Order>& order, Wish wish) {
  aside([weak = std::weak_ptr(order), wish = std::move(wish), &scenes = services_.scenes,
         unix_s = services_.clock.unix_s()]() -> std::function<void(ClipOrders&)> {
    const auto playback = std::make_shared<std::optional<clip::Playback>>();
    const Response refusal = attempt([&] {
      if (!weak.expired()) playback->emplace(wish.script, scenes, unix_s, wish.language);
      return Response{};
    });
    return [weak, playback, refusal](ClipOrders&) {
      const auto opened = weak.lock();
      if (!opened) return;
      opened->playback = std::move(*playback);
      opened->refusal = refusal;
      opened->stage = opened->playback ? Order::Stage::queued : Order::Stage::refused;
    };
  });
}

void ClipOrders::review_later(double delay_s) {
  services_.later(delay_s, [weak = weak_from_this(), delay_s] {
    const auto self = weak.lock();
    if (!self) return;
    if (delay_s > 0) self->is_watching_ = false;
    self->review();
  });
}

void ClipOrders::review() {
  using Stage = Order::Stage;
  int ahead = 0;
  for (const std::shared_ptr<Order>& order : orders_) {
    if (order->stage == Stage::recording && order->recording->failure()) {
      logging::log(logging::Level::error, "clip failed", {{"cause", *order->recording->failure()}});
      order->refusal =
          problem(500, "render_failed", "The video could not be made. The server's log has the cause.");
      order->recording.reset();
      order->stage = Stage::refused;
    }
    // A refusal waits for whoever is between two requests.
    if (order->stage == Stage::refused && !order->waiters.empty()) deliver(*order, order->refusal);
    answer_waiters(*order, std::max(ahead + 1 - most_recording, 0));
    if (order->waiters.empty() && services_.clock.now_s() >= order->wanted_until_s)
      order->stage = Stage::over;
    if (order->stage == Stage::recording && order->recording->is_complete()) seal(order);
    if (order->stage == Stage::queued && ahead < most_recording) record(*order);
    if (order->stage < Stage::sealing) ++ahead;
  }
  std::erase_if(orders_, [](const auto& order) { return order->stage == Stage::over; });
  // No event tells of a client that has hung up.
  if (!orders_.empty() && !std::exchange(is_watching_, true)) review_later(0.25);
}

void ClipOrders::answer_waiters(Order& order, int ahead) {
  const double now_s = services_.clock.now_s();
  std::erase_if(order.waiters, [&](const Order::Waiter& waiter) {
    const bool has_left = waiter.request.is_abandoned && waiter.request.is_abandoned();
    const bool is_due = waiter.until_s && *waiter.until_s <= now_s;
    if (!has_left && !is_due) return false;
    if (!has_left) order.wanted_until_s = now_s + patience_s;
    const int done = order.recording                        ? order.recording->frames_done()
                     : order.stage == Order::Stage::sealing ? order.frames
                                                            : 0;
    Response progress = json_response({{"frames", order.frames}, {"framesDone", done}, {"ahead", ahead}});
    progress.status = 202;
    waiter.reply(std::move(progress));
    // One who hangs up has cancelled, and whoever else wants it is soon back.
    if (has_left) order.wanted_until_s = std::min(order.wanted_until_s, now_s + 1);
    return true;
  });
}

void ClipOrders::record(Order& order) {
  order.stage = Order::Stage::recording;
  order.shows_real_time = order.playback->shows_real_time();
  order.file = std::make_shared<std::ostringstream>();
  const auto on_progress = [this, &order] {
    if (order.recording->is_complete() || order.recording->failure()) review_later(0);
  };
  order.recording = std::make_unique<clip::Recording>(
      services_.queue, *std::exchange(order.playback, std::nullopt), order.file,
      clip::RecordingOptions{
          .font = services_.font, .most_bytes = most_clip_bytes, .on_progress = on_progress});
}

void ClipOrders::seal(const std::shared_ptr<Order>& order) {
  order->stage = Order::Stage::sealing;
  order->recording.reset();
  // A city's link shows whatever file the server has today.
  const char* caching = order->is_city ? "no-cache" : order->shows_real_time ? "no-store" : "max-age=2592000";
  aside([weak = std::weak_ptr(order), file = std::move(order->file),
         caching]() -> std::function<void(ClipOrders&)> {
    Response response = text_response(file->str(), "video/mp4", caching);
    // Of the bytes, since a second recording may differ, and ranges of the two must not be mixed.
    response.headers.emplace_back("ETag", entity_tag(*response.body));
    return [weak, response](ClipOrders& self) {
      const auto sealed = weak.lock();
      if (!sealed) return;
      const double now_s = self.services_.clock.now_s();
      self.kept_.push_front(
          {.key = sealed->key,
           .response = response,
           .stale_at_s = sealed->shows_real_time ? std::optional(now_s + fresh_s) : std::nullopt,
           .wanted_until_s = now_s + fresh_s});
      self.deliver(*sealed, response);
      self.evict();
    };
  });
}

void ClipOrders::deliver(Order& order, const Response& response) {
  for (const Order::Waiter& waiter : std::exchange(order.waiters, {})) {
    waiter.reply(response.status == 200 ? narrowed(waiter.request, response) : response);
  }
  order.stage = Order::Stage::over;
}

void ClipOrders::evict() {
  const double now_s = services_.clock.now_s();
  std::size_t bytes = 0;
  for (auto kept = kept_.begin(); kept != kept_.end();) {
    const bool is_stale = kept->stale_at_s && *kept->stale_at_s <= now_s;
    if (is_stale) kept->key.clear();
    bytes += kept->response.body->size();
    // One that is being sent takes its memory anyway, so it stays in the count.
    const bool is_needed = kept->response.body.use_count() > 1 || now_s < kept->wanted_until_s;
    kept = !is_needed && (is_stale || bytes > options_.cache_bytes) ? kept_.erase(kept) : std::next(kept);
  }
}

}  // namespace orrery::api
