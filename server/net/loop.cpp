#include "server/net/loop.hpp"

#include <csignal>
#include <utility>

#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>

#include "server/logging/log.hpp"
#include "server/net/duration.hpp"

namespace orrery::net {

namespace asio = boost::asio;

struct Loop::State {
  asio::io_context context{1};
  asio::steady_timer alarm{context};
  /// A timer that has already expired cannot be cancelled, so each setting has a number.
  unsigned alarm_number = 0;
  asio::signal_set signals{context};
};

Loop::Loop() : state_(std::make_unique<State>()) {}
Loop::~Loop() = default;

double Loop::now_s() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

double Loop::unix_s() const {
  return std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count();
}

void Loop::set_alarm(double at_s, std::function<void()> ring) {
  state_->alarm.expires_after(duration_of(at_s - now_s()));
  state_->alarm.async_wait([this, number = ++state_->alarm_number, ring = std::move(ring)](const auto&) {
    if (number == state_->alarm_number) ring();
  });
}

void Loop::post(std::function<void()> task) { asio::post(state_->context, std::move(task)); }

void Loop::after(double delay_s, std::function<void()> task) {
  auto timer = std::make_shared<asio::steady_timer>(state_->context, duration_of(delay_s));
  timer->async_wait([timer, task = std::move(task)](const auto&) { task(); });
}

void Loop::on_stop_signal(std::function<void()> handler) {
  state_->signals.add(SIGTERM);
  state_->signals.add(SIGINT);
  state_->signals.async_wait([this, handler = std::move(handler)](const auto& error, int) {
    if (error) return;
    on_stop_signal(handler);
    handler();
  });
}

void Loop::run() {
  while (!state_->context.stopped()) {
    try {
      state_->context.run();
    } catch (const std::exception& error) {
      logging::log(logging::Level::error, "task failed", {{"cause", error.what()}});
    }
  }
}

void Loop::quit() { state_->context.stop(); }

asio::io_context& Loop::context() { return state_->context; }

}  // namespace orrery::net
