#pragma once

#include <functional>
#include <memory>

#include "server/session/host.hpp"

namespace boost::asio {
class io_context;  // NOLINT(readability-identifier-naming): Asio's
}

namespace orrery::net {

/// The network thread's events and its clock. It must outlive everything that posts to it.
class Loop : public session::HostClock {
 public:
  Loop();
  ~Loop() override;

  double now_s() const override;
  double unix_s() const override;
  void set_alarm(double at_s, std::function<void()> ring) override;

  /// From any thread.
  void post(std::function<void()> task);
  void after(double delay_s, std::function<void()> task);
  /// For each SIGTERM and SIGINT.
  void on_stop_signal(std::function<void()> handler);

  /// Runs on the calling thread until quit(). A task that throws is logged, and the others go on.
  void run();
  void quit();

  boost::asio::io_context& context();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace orrery::net
