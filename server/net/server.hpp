#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>

namespace orrery::api {
class Site;
}
namespace orrery::session {
class Hub;
}

namespace orrery::net {

class Loop;

/// The request line and all headers: room for the longest link, percent-encoded, and for cookies.
inline constexpr std::size_t max_head_bytes = 32768;

/// docs/cli.md has the options of the same names.
struct ServerOptions {
  std::string host = "127.0.0.1";
  int port = 4177;
  int max_connections = 10000;
  int max_connections_per_address = 5000;
  double request_timeout_s = 10;
  double ping_interval_s = 15;
};

/// Serves a site over HTTP/1.1, and a hub over WebSocket.
class Server {
 public:
  /// Throws std::runtime_error, naming the cause, when it cannot listen.
  Server(Loop& loop, api::Site& site, session::Hub& hub, const ServerOptions& options);
  ~Server();

  /// The address that it listens on, such as "0.0.0.0".
  std::string address() const;
  int port() const;

  /// Stops listening and lets what is under way finish, for `grace_s` at most. `done` is called once no
  /// connection is left; only then may the loop quit and this be destroyed.
  void stop(double grace_s, std::function<void()> done);

 private:
  class Listener;
  std::unique_ptr<Listener> listener_;
};

}  // namespace orrery::net
