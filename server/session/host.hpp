#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

/// What sessions need from the network thread. Nothing here may call back from within a call.
namespace orrery::session {

using Bytes = std::shared_ptr<const std::string>;

class HostClock {
 public:
  virtual ~HostClock() = default;
  /// Steady, from any origin.
  virtual double now_s() const = 0;
  virtual double unix_s() const = 0;
  /// There is one alarm, and this replaces it. `at_s` is finite, on the scale of now_s(), and may be past.
  virtual void set_alarm(double at_s, std::function<void()> ring) = 0;
};

/// One WebSocket. Messages go out in order.
class Connection {
 public:
  virtual ~Connection() = default;
  /// With a `topic` (a literal), this drops any message of that topic that still waits to be written, so a
  /// stalled viewer's mailbox stays small.
  virtual void send_text(Bytes json, std::string_view topic) = 0;
  /// One binary message of all the parts; `note` may be null. Flow control bounds how many can wait.
  virtual void send_frame(const std::array<std::uint8_t, 16>& header, Bytes payload, Bytes note) = 0;
  /// Closes with this WebSocket code once what waits is written. Nothing is sent after it.
  virtual void close(int code) = 0;
};

}  // namespace orrery::session
