#include <array>
#include <ctime>
#include <limits>
#include <optional>
#include <utility>

#include <boost/asio/awaitable.hpp>
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/websocket/rfc6455.hpp>
#include <fmt/chrono.h>
#include <fmt/format.h>
#include <poll.h>

#include "server/api/text.hpp"
#include "server/net/duration.hpp"
#include "server/net/serve.hpp"

namespace orrery::net {
namespace {

namespace http = boost::beast::http;
using Parser = http::request_parser<http::string_body>;
template <typename Result>
using Task = asio::awaitable<Result, Executor>;

/// Longer than the 60 s of common proxies, so that they close first and never send into a closing socket.
constexpr double keep_alive_s = 75;
constexpr double linger_s = 2;
/// A body, in either direction, must keep moving, and on average this fast.
constexpr double slowest_bytes_per_s = 8000;
constexpr double longest_stall_s = 30;
constexpr std::size_t read_bytes = 65536;

api::Request request_of(const Parser& parser, const std::string& peer) {
  const auto& message = parser.get();
  api::Request request{
      .method = std::string(message.method_string()), .target = std::string(message.target()), .peer = peer};
  for (const auto& field : message) {
    request.headers.emplace_back(api::lowered(field.name_string()), field.value());
  }
  return request;
}

api::Response too_large(const api::Request& request) {
  const std::size_t limit = request.route->max_body_bytes;
  return api::problem(413, "too_large",
                      limit == 0
                          ? fmt::format("{} takes no body.", request.route->path)
                          : fmt::format("{} takes a body of up to {} bytes.", request.route->path, limit));
}

/// One connection's requests, each read, answered and written before the next.
class HttpConnection : public Tracked, public std::enable_shared_from_this<HttpConnection> {
 public:
  HttpConnection(Connections& all, Socket socket, const std::string& peer)
      : Tracked(all, peer),
        socket_(std::move(socket)),
        peer_(peer),
        deadline_(socket_.get_executor()),
        answered_(socket_.get_executor()) {}

  Task<void> serve() {
    double patience_s = all().options.request_timeout_s;
    for (bool go_on = true; go_on; patience_s = keep_alive_s) {
      const bool asked = co_await await_request(patience_s);
      if (!asked) co_return;
      go_on = co_await exchange();
    }
    if (socket_.is_open()) co_await linger();
  }

  void close_if_idle() override {
    if (idle_) drop();
  }

  void drop() override {
    socket_.close();
    answered_.cancel();
  }

 private:
  auto resuming() { return asio::redirect_error(asio::use_awaitable_t<Executor>(), error_); }

  /// After so long the operation under way fails, and `late_` is set.
  void allow(double seconds) {
    late_ = false;
    deadline_.expires_after(duration_of(seconds));
    deadline_.async_wait([weak = weak_from_this()](const ErrorCode& error) {
      const auto self = weak.lock();
      if (error || !self || self->deadline_.expiry() > Timer::clock_type::now()) return;
      self->late_ = true;
      if (self->socket_.is_open()) self->socket_.cancel();
    });
  }

  void allow_for_body(double started_s, std::size_t bytes_moved) {
    const double due_s =
        started_s + all().options.request_timeout_s + static_cast<double>(bytes_moved) / slowest_bytes_per_s;
    allow(std::min(due_s - all().loop.now_s(), longest_stall_s));
  }

  /// Adds to the buffer whatever comes next.
  Task<bool> receive(std::size_t most_bytes) {
    if (late_) co_return false;
    const std::size_t size = co_await socket_.async_read_some(buffer_.prepare(most_bytes), resuming());
    buffer_.commit(size);
    co_return !error_;
  }

  Task<bool> await_request(double patience_s) {
    if (all().stopping) co_return false;
    if (buffer_.size() > 0) co_return true;
    buffer_.shrink_to_fit();
    allow(patience_s);
    idle_ = true;
    const bool received = co_await receive(2048);
    idle_ = false;
    co_return received;
  }

  /// Gives the parser more, from the buffer if that is enough. On failure `error_` or `late_` says why.
  Task<bool> feed(Parser& parser) {
    std::size_t head_bytes = 0;
    while (true) {
      if (buffer_.size() > 0) {
        const bool in_head = !parser.is_header_done();
        const std::size_t used = parser.put(buffer_.data(), error_);
        buffer_.consume(used);
        // Beast's own limit holds for the request line and for the headers, but not for their sum.
        if (in_head) head_bytes += used;
        if (head_bytes > max_head_bytes) error_ = http::error::header_limit;
        if (error_ != http::error::need_more) co_return !error_;
      }
      // The parser would wait for ever for the end of a chunk's own header.
      if (buffer_.size() > max_head_bytes) {
        error_ = http::error::header_limit;
        co_return false;
      }
      const std::size_t most_bytes = parser.is_header_done() ? read_bytes : 4096;
      const bool received = co_await receive(most_bytes);
      if (!received) co_return false;
    }
  }

  /// Why reading failed; nothing if the client has gone.
  std::optional<api::Response> read_failure(const api::Request& request) const {
    if (late_) return api::problem(408, "too_slow", "The request took too long to arrive.");
    if (error_ == http::error::body_limit) return too_large(request);
    if (error_ == http::error::header_limit) {
      return api::problem(431, "head_too_large",
                          fmt::format("The address and headers may take up to {} bytes.", max_head_bytes));
    }
    if (error_.category() != make_error_code(http::error::bad_method).category()) return std::nullopt;
    return api::problem(400, "bad_request",
                        fmt::format("This is not an HTTP/1 request: {}.", error_.message()));
  }

  /// Returns whether the connection can take another request.
  Task<bool> exchange() {
    Parser parser;
    parser.header_limit(max_head_bytes);
    parser.body_limit(std::numeric_limits<std::uint64_t>::max());
    allow(all().options.request_timeout_s);
    bool intact = co_await feed(parser);
    // Where such a body ends is anyone's guess, and a proxy may have guessed otherwise.
    if (intact && !parser.chunked() && parser.get().count(http::field::transfer_encoding) > 0) {
      error_ = http::error::bad_transfer_encoding;
      intact = false;
    }
    api::Request request{.peer = peer_};
    std::optional<api::Response> response;
    if (intact) {
      request = request_of(parser, peer_);
      response = all().site.admit(request);
    }
    if (intact && !response) {
      if (request.path == api::socket_path && boost::beast::websocket::is_upgrade(parser.get())) {
        serve_websocket(all(), std::move(socket_), request);
        co_return false;
      }
      intact = co_await read_body(parser, request);
    }
    if (!intact) {
      response = read_failure(request);
    } else if (!response) {
      response = co_await answer(request, parser);
    }
    request.slot.reset();
    if (!response) co_return false;

    const bool keep_alive = intact && parser.is_done() && parser.get().keep_alive() && !all().stopping;
    all().site.finish(request, *response);
    const std::string head = response_head(*response, keep_alive);
    // Named, because g++ 12 evaluates both arms of a conditional inside co_await.
    const std::string_view body = request.method != "HEAD" ? response->content() : std::string_view();
    const bool sent = co_await send(head, body);
    if (sent) co_return keep_alive;
    drop();
    co_return false;
  }

  Task<bool> read_body(Parser& parser, const api::Request& request) {
    const std::size_t limit = request.route->max_body_bytes;
    if (parser.content_length().value_or(0) > limit) {
      error_ = http::error::body_limit;
      co_return false;
    }
    parser.body_limit(limit);
    bool intact = true;
    if (!parser.is_done() && api::lowered(request.header("expect")) == "100-continue") {
      intact = co_await send("HTTP/1.1 100 Continue\r\n\r\n", std::string_view());
    }
    const double started_s = all().loop.now_s();
    while (intact && !parser.is_done()) {
      allow_for_body(started_s, parser.get().body().size());
      intact = co_await feed(parser);
    }
    co_return intact;
  }

  /// Nothing if the connection was dropped meanwhile.
  Task<std::optional<api::Response>> answer(const api::Request& head, Parser& parser) {
    api::Request request = head;
    request.body = std::move(parser.get().body());
    request.is_abandoned = [weak = weak_from_this()] {
      const auto self = weak.lock();
      return !self || self->has_hung_up();
    };
    answered_.expires_at(Timer::time_point::max());
    all().site.answer(std::move(request), reply());
    co_await answered_.async_wait(resuming());
    co_return std::exchange(answer_, std::nullopt);
  }

  bool has_hung_up() {
    pollfd watched{.fd = socket_.native_handle(), .events = POLLRDHUP};
    return !socket_.is_open() || ::poll(&watched, 1, 0) > 0;
  }

  api::Reply reply() {
    return [weak = weak_from_this(), &loop = all().loop](api::Response response) {
      loop.post([weak, response = std::move(response)]() mutable {
        const auto self = weak.lock();
        if (!self) return;
        self->answer_ = std::move(response);
        self->answered_.cancel();
      });
    };
  }

  Task<bool> send(std::string_view head, std::string_view body) {
    const double started_s = all().loop.now_s();
    std::array<asio::const_buffer, 2> rest{asio::buffer(head), asio::buffer(body)};
    for (std::size_t sent = 0; sent < head.size() + body.size();) {
      allow_for_body(started_s, sent);
      const std::size_t size = co_await socket_.async_write_some(rest, resuming());
      if (error_) co_return false;
      sent += size;
      rest[1] += size - std::min(size, rest[0].size());
      rest[0] += size;
    }
    co_return true;
  }

  /// Closing on unread bytes resets the connection, which can cost the client the answer that refused them.
  Task<void> linger() {
    ::shutdown(socket_.native_handle(), SHUT_WR);
    allow(linger_s);
    for (bool more = true; more;) {
      buffer_.clear();
      more = co_await receive(read_bytes);
    }
  }

  Socket socket_;
  std::string peer_;
  boost::beast::flat_buffer buffer_;
  ErrorCode error_;
  Timer deadline_;
  bool late_ = false;
  bool idle_ = false;
  Timer answered_;
  std::optional<api::Response> answer_;
};

}  // namespace

void serve_http(Connections& all, Socket socket, const std::string& peer) {
  const auto connection = std::make_shared<HttpConnection>(all, std::move(socket), peer);
  asio::co_spawn(all.loop.context().get_executor(), connection->serve(),
                 [connection](const std::exception_ptr& failure) {
                   if (failure) std::rethrow_exception(failure);
                 });
}

std::string response_head(const api::Response& response, bool keep_alive) {
  std::string head = fmt::format("HTTP/1.1 {} {}\r\nDate: {:%a, %d %b %Y %T} GMT\r\nConnection: {}\r\n",
                                 response.status, api::reason_phrase(response.status),
                                 fmt::gmtime(std::time(nullptr)), keep_alive ? "keep-alive" : "close");
  if (response.status != 204 && response.status != 304) {
    head += fmt::format("Content-Length: {}\r\n", response.content().size());
  }
  for (const auto& [name, value] : response.headers) {
    // Whatever a value holds, it cannot start a header of its own.
    head += fmt::format("{}: {}\r\n", name, value.substr(0, value.find_first_of("\r\n")));
  }
  return head + "\r\n";
}

}  // namespace orrery::net
