#pragma once

#include <algorithm>
#include <utility>

#include <boost/asio/post.hpp>
#include <boost/beast/core/bind_handler.hpp>
#include <boost/beast/websocket/teardown.hpp>

#include "server/net/serve.hpp"

namespace orrery::net {

/// A socket under Beast that can also be written to directly. Each of Beast's writes takes some microseconds
/// and a turn of the loop, which is a quarter of all that a class of thousands costs.
class ShortcutSocket : public Socket {
 public:
  explicit ShortcutSocket(Socket socket) : Socket(std::move(socket)) { non_blocking(true); }

  /// True if all of a message has gone. Otherwise Beast must write that same message before anything else,
  /// and what has gone of it is then left out.
  template <typename Buffers>
  bool write_at_once(const Buffers& message) {
    if (beast_may_be_writing_) return false;
    ErrorCode left_to_beast;
    const std::size_t written = write_some(message, left_to_beast);
    if (written == asio::buffer_size(message)) return true;
    already_written_ = written;
    return false;
  }

  /// To be called when a message that Beast wrote has ended, and any ping that waited for it has had its
  /// turn.
  void beast_has_finished(std::uint64_t writes_then) { beast_may_be_writing_ = writes_ != writes_then; }
  std::uint64_t writes() const { return writes_; }

  template <typename Buffers, typename Handler>
  void async_write_some(const Buffers& buffers, Handler&& handler) {
    beast_may_be_writing_ = true;
    ++writes_;
    const std::size_t skipped = std::min(already_written_, asio::buffer_size(buffers));
    if (skipped == 0) return Socket::async_write_some(buffers, std::forward<Handler>(handler));
    already_written_ -= skipped;
    asio::post(get_executor(),
               boost::beast::bind_front_handler(std::forward<Handler>(handler), ErrorCode(), skipped));
  }

  template <typename Handler>
  friend void async_teardown(boost::beast::role_type role, ShortcutSocket& socket, Handler&& handler) {
    boost::beast::websocket::async_teardown(role, static_cast<Socket&>(socket),
                                            std::forward<Handler>(handler));
  }

 private:
  bool beast_may_be_writing_ = true;
  std::uint64_t writes_ = 0;
  std::size_t already_written_ = 0;
};

}  // namespace orrery::net
