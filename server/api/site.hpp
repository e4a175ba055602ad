#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "server/api/guard.hpp"
#include "server/api/route.hpp"

namespace orrery::api {

/// The route of WebSockets, which the network layer serves itself once a request for it is admitted.
inline constexpr std::string_view socket_path = "/ws";

struct Traffic {
  std::map<std::pair<std::string, int>, std::uint64_t> requests;  ///< By the route's path and the status.
  std::uint64_t body_bytes_sent = 0;
  int connections = 0;
  std::uint64_t connections_refused = 0;
};

/// Every route, and the checks in front of them. It lives on the network thread. A request goes through
/// admit(), then answer() unless that gave a response, and every response through finish().
class Site {
 public:
  Site(Policy policy, const session::HostClock& clock, RunningClasses classes);

  void add(Route route);
  Guard& guard() { return guard_; }
  Traffic& traffic() { return traffic_; }

  /// Takes a request whose body is not yet read, and completes it. Returns a response if there is no need to
  /// read on.
  std::optional<Response> admit(Request& request);
  void answer(Request request, const Reply& reply);
  /// Adds the headers that all answers share, and counts and logs it.
  void finish(const Request& request, Response& response);

  /// Logs why a client was turned away, unless that would flood the log.
  void note_refusal(std::string_view address, std::string_view code, std::string_view detail);

 private:
  std::optional<Response> route(Request& request);
  std::optional<Response> let_in(Request& request);
  std::optional<Response> trade_key(const Request& request) const;
  void take_slot(Request& request);

  const session::HostClock& clock_;
  Guard guard_;
  std::string content_policy_;
  std::deque<Route> routes_;
  /// Each request under way holds a copy.
  std::map<const Route*, std::shared_ptr<const int>> slots_;
  Traffic traffic_;
  RateLimit notes_{1, 30};
};

}  // namespace orrery::api
