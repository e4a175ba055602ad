#include <utility>

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/websocket/stream.hpp>

#include "server/net/duration.hpp"
#include "server/net/mailbox.hpp"
#include "server/net/serve.hpp"
#include "server/net/shortcut_socket.hpp"
#include "server/session/hub.hpp"

namespace orrery::net {
namespace {

namespace websocket = boost::beast::websocket;

constexpr double goodbye_s = 5;

/// One read and one write are under way at most: Beast allows no more.
class WebSocket : public Tracked,
                  public session::Connection,
                  public FanOut::Writer,
                  public std::enable_shared_from_this<WebSocket> {
 public:
  WebSocket(Connections& all, Socket socket, const api::Request& request)
      : Tracked(all, request.peer),
        stream_(std::move(socket)),
        pause_(stream_.get_executor()),
        goodbye_(stream_.get_executor()),
        arrival_{api::client_of(request.address), request.parameter("room"), request.guest} {
    // Beast pings when half of the idle time has passed, and gives up at the end of it.
    stream_.set_option(websocket::stream_base::timeout{duration_of(all.options.request_timeout_s),
                                                       duration_of(2 * all.options.ping_interval_s), true});
    stream_.auto_fragment(false);
    stream_.read_message_max(session::Hub::max_message_bytes);
  }

  void accept(const api::Request& request) {
    boost::beast::http::request<boost::beast::http::empty_body> upgrade(boost::beast::http::verb::get, "/",
                                                                        11);
    for (const auto& [name, value] : request.headers) upgrade.insert(name, value);
    stream_.async_accept(upgrade, [self = shared_from_this()](const ErrorCode& error) {
      if (error) return;
      self->seat_ = self->all().hub.connect(*self, self->arrival_);
      self->read();
    });
  }

  void send_text(session::Bytes json, std::string_view topic) override {
    send({.bytes = std::move(json), .topic = topic});
  }

  void send_frame(const std::array<std::uint8_t, 16>& header, session::Bytes payload,
                  session::Bytes note) override {
    send({.bytes = std::move(payload), .frame_header = header, .note = std::move(note)});
  }

  void close(int code) override {
    if (close_code_ || dropped_) return;
    close_code_ = code;
    goodbye_.expires_after(duration_of(goodbye_s));
    goodbye_.async_wait([weak = weak_from_this()](const ErrorCode&) {
      if (const auto self = weak.lock()) self->drop();
    });
    write();
  }

  void drop() override {
    dropped_ = true;
    stream_.next_layer().close();
    pause_.cancel();
  }

  void try_to_write() override { written_at_once_ = !dropped_ && write_at_once(*outgoing_); }

  void go_on_writing() override {
    if (!written_at_once_ && !dropped_) return write_through_beast();
    outgoing_.reset();
    writing_ = false;
    write();
  }

 private:
  void read() {
    stream_.async_read(incoming_, [self = shared_from_this()](const ErrorCode& error, std::size_t) {
      if (error) return self->leave();
      self->deliver();
    });
  }

  void deliver() {
    const std::string_view message(static_cast<const char*>(incoming_.cdata().data()), incoming_.size());
    const double wait_s = close_code_ ? 0 : seat_->receive(message);
    incoming_.clear();
    if (wait_s <= 0 || dropped_) return read();
    pause_.expires_after(duration_of(wait_s));
    pause_.async_wait([self = shared_from_this()](const ErrorCode&) { self->read(); });
  }

  /// Only the reader calls this, so the hub is never told from within one of its own calls.
  void leave() {
    // A closing handshake that is under way ends by itself.
    if (!close_code_) drop();
    dropped_ = true;
    seat_.reset();
  }

  void send(Mailbox::Letter letter) {
    if (close_code_ || dropped_) return;
    if (!writing_ && letter.frame_header) {
      writing_ = true;
      outgoing_ = std::move(letter);
      return all().fan_out.add(shared_from_this());
    }
    if (!writing_ && write_at_once(letter)) return;
    if (mailbox_.add(std::move(letter))) return write();
    all().site.note_refusal(arrival_.address, "not_reading",
                            "A viewer asks for answers and does not read them.");
    drop();
  }

  static std::array<asio::const_buffer, 3> parts_of(const Mailbox::Letter& letter) {
    return {letter.frame_header ? asio::buffer(*letter.frame_header) : asio::const_buffer(),
            asio::buffer(*letter.bytes), letter.note ? asio::buffer(*letter.note) : asio::const_buffer()};
  }

  /// For the many messages of middling length, whose head is four bytes (RFC 6455, 5.2).
  bool write_at_once(const Mailbox::Letter& letter) {
    const auto parts = parts_of(letter);
    const std::size_t size = asio::buffer_size(parts);
    if (size < 126 || size > 65535) return false;
    const std::array<std::uint8_t, 4> head{static_cast<std::uint8_t>(letter.frame_header ? 0x82 : 0x81), 126,
                                           static_cast<std::uint8_t>(size >> 8U),
                                           static_cast<std::uint8_t>(size)};
    return stream_.next_layer().write_at_once(
        std::array<asio::const_buffer, 4>{asio::buffer(head), parts[0], parts[1], parts[2]});
  }

  void write() {
    if (writing_ || dropped_) return;
    outgoing_ = mailbox_.take();
    writing_ = outgoing_ || close_code_;
    if (!writing_) return;
    if (!outgoing_) {
      return stream_.async_close(websocket::close_reason(static_cast<std::uint16_t>(*close_code_)),
                                 [self = shared_from_this()](const ErrorCode&) { self->drop(); });
    }
    write_through_beast();
  }

  void write_through_beast() {
    stream_.binary(outgoing_->frame_header.has_value());
    stream_.async_write(
        parts_of(*outgoing_), [self = shared_from_this()](const ErrorCode& error, std::size_t) {
          self->writing_ = false;
          if (error) return self->drop();
          self->write();
          if (self->writing_) return;
          asio::post(self->stream_.get_executor(), [self, writes = self->stream_.next_layer().writes()] {
            self->stream_.next_layer().beast_has_finished(writes);
          });
        });
  }

  websocket::stream<ShortcutSocket, false> stream_;
  boost::beast::flat_buffer incoming_;
  Timer pause_;
  Timer goodbye_;
  Mailbox mailbox_;
  std::optional<Mailbox::Letter> outgoing_;
  bool writing_ = false;
  bool written_at_once_ = false;
  bool dropped_ = false;
  std::optional<int> close_code_;
  session::Arrival arrival_;
  std::unique_ptr<session::Seat> seat_;
};

}  // namespace

void serve_websocket(Connections& all, Socket socket, const api::Request& request) {
  std::make_shared<WebSocket>(all, std::move(socket), request)->accept(request);
}

}  // namespace orrery::net
