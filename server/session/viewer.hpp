#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "protocol/error.hpp"
#include "protocol/messages.hpp"
#include "server/session/congestion_control.hpp"
#include "server/session/host.hpp"

namespace orrery::session {

class Room;
class Classroom;
class Preparation;

/// WebSocket close codes (RFC 6455 and IANA's list).
enum class Closing : std::uint16_t { policy = 1008, restart = 1012, try_later = 1013 };

/// How a viewer stands with the frames of the room that it watches.
struct Reception {
  bool has_video = false;  ///< It has every H.264 frame since a key frame.
  bool has_still = false;  ///< It has the room's present still.
  int falls = 0;           ///< Times that it fell behind in this motion.
  double fell_at_s = 0;

  /// It gets small JPEGs in place of H.264.
  bool straggles() const { return falls >= 2; }
};

/// One connection.
class Viewer {
 public:
  explicit Viewer(Connection& connection) : connection_(connection) {}
  Viewer(const Viewer&) = delete;

  /// Nothing is sent once it is closed.
  void send(Bytes json, std::string_view topic = {});
  void send_frame(protocol::FrameHeader header, Bytes payload, Bytes note, double now_s);
  void send_error(const protocol::Error& error);
  /// Sends a fatal error and closes.
  void refuse(const protocol::Error& error);
  /// Sends `reconnect` and closes.
  void send_away();
  /// The socket has ended.
  void disconnect() { closed_ = true; }
  bool closed() const { return closed_; }

  protocol::Screen screen;
  std::string_view language;  ///< The scenes' nearest to the screen's.
  protocol::Features features;
  protocol::Link::Fields link_defaults;  ///< For the link in its hello.
  protocol::Codec codec = protocol::Codec::jpeg;
  bool full_quality = false;
  bool visible = true;
  bool teaches = false;
  bool guest = false;               ///< A pupil on a private server, who may see no city but the class's.
  Preparation* prepared = nullptr;  ///< While one of its messages is acted on.
  CongestionControl congestion;
  Reception reception;
  Room* room = nullptr;            ///< The one that it watches, which sets this.
  Classroom* classroom = nullptr;  ///< Likewise.

 private:
  void close(Closing code);

  Connection& connection_;
  bool closed_ = false;
  int errors_ = 0;
};

}  // namespace orrery::session
