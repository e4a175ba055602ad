#pragma once

#include <algorithm>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include <arpa/inet.h>
#include <boost/endian/conversion.hpp>
#include <fmt/format.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

namespace orrery::bench {

/// One WebSocket, of which only the heads of messages are looked at. The process's end closes it.
class Viewer {
 public:
  struct Tally {
    int frames = 0;
    int cameras = 0;
    int least_width = 65535;
  };

  Viewer(int port, const std::string& room, const std::string& link)
      : socket_(socket(AF_INET, SOCK_STREAM, 0)) {
    const sockaddr_in address{
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    const int on = 1;
    setsockopt(socket_, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    if (connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0)
      throw std::system_error(errno, std::generic_category(), "connect");
    write(fmt::format(
        "GET /ws{}{} HTTP/1.1\r\nHost: 127.0.0.1:{}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n",
        room.empty() ? "" : "?room=", room, port));
    if (!read(0).starts_with("HTTP/1.1 101")) throw std::runtime_error("The server refused a WebSocket.");
    write(text_message(fmt::format(R"({{"type":"hello","protocol":1,"width":1280,"height":720,"dpr":1,)"
                                   R"("codecs":["h264","jpeg"],"features":["camera","labels"],"view":"{}"}})",
                                   link)));
  }

  void await_frame() {
    while (newest_ == 0) take(read(0));
  }

  /// Reads what has come, and acknowledges it. A drag swings 120 px to each side, at 120 px a second.
  void step(bool drags) {
    take(read(MSG_DONTWAIT));
    std::string out;
    if (std::exchange(acknowledged_, newest_) != newest_)
      out = text_message(fmt::format(R"({{"type":"ack","frame":{}}})", newest_));
    if (drags) {
      const int dx = (seq_ / 60 + 1) / 2 % 2 == 0 ? 2 : -2;
      out += text_message(fmt::format(R"({{"type":"drag","seq":{},"dx":{},"dy":0}})", ++seq_, dx));
    }
    if (!out.empty()) write(out);
  }

  Tally tally;

 private:
  /// Masked with zeros.
  static std::string text_message(const std::string& text) {
    const auto byte = [](std::size_t value) { return static_cast<char>(value); };
    const std::string head =
        text.size() < 126 ? std::string{byte(0x81), byte(0x80 + text.size())}
                          : std::string{byte(0x81), byte(0xFE), byte(text.size() >> 8U), byte(text.size())};
    return head + std::string(4, '\0') + text;
  }

  void write(const std::string& bytes) const {
    if (send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL) < 0)
      throw std::system_error(errno, std::generic_category(), "send");
  }

  std::string_view read(int flags) const {
    static std::vector<char> buffer(std::size_t{1} << 20U);
    const ssize_t size = recv(socket_, buffer.data(), buffer.size(), flags);
    if (size == 0) throw std::runtime_error("The server closed a connection.");
    return {buffer.data(), static_cast<std::size_t>(std::max<ssize_t>(size, 0))};
  }

  void take(std::string_view bytes) {
    constexpr std::size_t looked_at = 16;
    while (!bytes.empty()) {
      if (to_skip_ > 0) {
        const std::size_t skipped = std::min(to_skip_, bytes.size());
        to_skip_ -= skipped;
        bytes.remove_prefix(skipped);
        continue;
      }
      head_ += bytes.front();
      bytes.remove_prefix(1);
      const auto* head = reinterpret_cast<const unsigned char*>(head_.data());
      if (head_.size() < 2) continue;
      const std::size_t start = head[1] < 126 ? 2 : head[1] == 126 ? 4 : 10;
      if (head_.size() < start) continue;
      const std::size_t size = start == 2   ? head[1]
                               : start == 4 ? boost::endian::load_big_u16(head + 2)
                                            : boost::endian::load_big_u64(head + 2);
      if (head_.size() < start + std::min(size, looked_at)) continue;
      count(head[0] == 0x82, std::string_view(head_).substr(start));
      to_skip_ = start + size - head_.size();
      head_.clear();
    }
  }

  void count(bool is_frame, std::string_view start) {
    if (start == R"({"type":"camera")") ++tally.cameras;
    if (!is_frame) return;
    const auto* header = reinterpret_cast<const unsigned char*>(start.data());
    newest_ = boost::endian::load_little_u32(header + 8);
    ++tally.frames;
    tally.least_width = std::min<int>(tally.least_width, boost::endian::load_little_u16(header + 2));
  }

  int socket_;
  std::string head_;
  std::size_t to_skip_ = 0;
  std::uint32_t newest_ = 0;
  std::uint32_t acknowledged_ = 0;
  int seq_ = 0;
};

}  // namespace orrery::bench
