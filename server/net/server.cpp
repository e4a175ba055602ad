#include "server/net/server.hpp"

#include <algorithm>
#include <stdexcept>

#include <fmt/format.h>
#include <sys/resource.h>

#include "server/logging/log.hpp"
#include "server/net/duration.hpp"
#include "server/net/serve.hpp"

namespace orrery::net {
namespace {

/// Raises the limit on open files as far as it goes, and returns how many connections fit in it.
int connections_that_fit(int wanted) {
  constexpr rlim_t spare = 64;
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = std::max(files.rlim_cur, std::min<rlim_t>(files.rlim_max, wanted + spare));
  setrlimit(RLIMIT_NOFILE, &files);
  if (files.rlim_cur >= wanted + spare) return wanted;
  const int fit = static_cast<int>(std::max(files.rlim_cur, 2 * spare) - spare);
  logging::log(logging::Level::warning, "the limit on open files lowers --max-connections",
               {{"to", std::to_string(fit)}});
  return fit;
}

}  // namespace

class Server::Listener {
 public:
  Listener(Loop& loop, api::Site& site, session::Hub& hub, const ServerOptions& options)
      : all_{loop, site, hub, options}, acceptor_(loop.context()), timer_(loop.context()) {
    all_.options.max_connections = connections_that_fit(options.max_connections);
    try {
      listen();
    } catch (const boost::system::system_error& error) {
      const bool taken = error.code() == asio::error::address_in_use;
      throw std::runtime_error(fmt::format("Cannot listen on {} port {}: {}.{}", options.host, options.port,
                                           error.code().message(),
                                           taken ? " Choose another with --port." : ""));
    }
    accept();
  }

  const asio::ip::tcp::endpoint& endpoint() const { return endpoint_; }

  void stop(double grace_s, std::function<void()> done) {
    all_.stopping = true;
    all_.on_empty = std::move(done);
    acceptor_.close();
    if (all_.open.empty()) return all_.on_empty();
    for (Tracked* connection : all_.open) connection->close_if_idle();
    timer_.expires_after(duration_of(grace_s));
    timer_.async_wait([this](const ErrorCode& error) {
      if (error) return;
      for (Tracked* connection : all_.open) connection->drop();
    });
  }

 private:
  void listen() {
    asio::ip::basic_resolver<asio::ip::tcp, Executor> resolver(acceptor_.get_executor());
    const auto found = resolver.resolve(all_.options.host, std::to_string(all_.options.port),
                                        asio::ip::resolver_base::passive);
    // Of a name's addresses, clients try IPv4 most reliably.
    const auto v4 = std::find_if(found.begin(), found.end(),
                                 [](const auto& entry) { return entry.endpoint().address().is_v4(); });
    const asio::ip::tcp::endpoint wanted = *(v4 == found.end() ? found.begin() : v4);
    acceptor_.open(wanted.protocol());
    acceptor_.set_option(asio::socket_base::reuse_address(true));
    acceptor_.bind(wanted);
    acceptor_.listen();
    endpoint_ = acceptor_.local_endpoint();
  }

  void accept() {
    acceptor_.async_accept(remote_, [this](const ErrorCode& error, Socket socket) {
      if (all_.stopping) return;
      if (error) return accept_later(error);
      // Without a zone, and IPv4 as itself even on an IPv6 socket.
      const std::string remote = remote_.address().to_string();
      const std::string peer = api::read_network(remote.substr(0, remote.find('%')))->text();
      accept();
      take(std::move(socket), peer);
    });
  }

  /// Out of descriptors or memory, the next accept would fail at once too.
  void accept_later(const ErrorCode& cause) {
    all_.site.note_refusal("", "accept_failed", cause.message());
    timer_.expires_after(duration_of(0.1));
    timer_.async_wait([this](const ErrorCode&) {
      if (!all_.stopping) accept();
    });
  }

  void take(Socket socket, const std::string& peer) {
    const ServerOptions& limits = all_.options;
    if (std::ssize(all_.open) >= limits.max_connections) {
      return turn_away(socket, peer, 503,
                       fmt::format("The server has {} connections open.", all_.open.size()));
    }
    const auto own = all_.by_client.find(api::client_of(peer));
    if (own != all_.by_client.end() && own->second >= limits.max_connections_per_address &&
        !api::is_among(all_.site.guard().policy().trusted_proxies, peer)) {
      return turn_away(socket, peer, 429, fmt::format("This address has {} connections open.", own->second));
    }
    // With Nagle's algorithm the end of a frame waits 40 ms for a delayed acknowledgement.
    ErrorCode error;
    if (!socket.set_option(asio::ip::tcp::no_delay(true), error)) serve_http(all_, std::move(socket), peer);
  }

  /// Keeps nothing for the connection: a fresh socket takes so short an answer at once.
  void turn_away(Socket& socket, const std::string& peer, int status, const std::string& detail) {
    ++all_.site.traffic().connections_refused;
    all_.site.note_refusal(peer, "too_many_connections", detail);
    const api::Response response =
        api::problem(status, "too_many_connections", detail, {{"Retry-After", "5"}});
    const std::string bytes = response_head(response, false) + *response.body;
    ::send(socket.native_handle(), bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
    ::shutdown(socket.native_handle(), SHUT_WR);
    ::recv(socket.native_handle(), nullptr, max_head_bytes, MSG_DONTWAIT | MSG_TRUNC);
  }

  Connections all_;
  asio::basic_socket_acceptor<asio::ip::tcp, Executor> acceptor_;
  asio::ip::tcp::endpoint endpoint_;
  asio::ip::tcp::endpoint remote_;
  Timer timer_;
};

Server::Server(Loop& loop, api::Site& site, session::Hub& hub, const ServerOptions& options)
    : listener_(std::make_unique<Listener>(loop, site, hub, options)) {}

Server::~Server() = default;

std::string Server::address() const { return listener_->endpoint().address().to_string(); }

int Server::port() const { return listener_->endpoint().port(); }

void Server::stop(double grace_s, std::function<void()> done) { listener_->stop(grace_s, std::move(done)); }

}  // namespace orrery::net
