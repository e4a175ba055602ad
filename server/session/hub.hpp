#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "server/pipeline/histogram.hpp"
#include "server/session/host.hpp"
#include "server/session/signer.hpp"

namespace orrery::pipeline {
class Queue;
}
namespace orrery::scene {
class Opener;
}

namespace orrery::session {

struct Limits {
  int max_sessions = 500;    ///< Views that are drawn: lone sessions, classes and explorers.
  int max_room_size = 5000;  ///< Pupils in one class.
  int cores = 2;

  /// Of H.264, some 15 MB each at 1280x720. Classes may have as many again.
  int most_encoders() const { return 16 * cores; }
};

struct Metrics {
  int sessions = 0;
  int rooms = 0;    ///< Classes.
  int viewers = 0;  ///< Connections that have said hello.
  std::uint64_t frames_drawn = 0;
  std::uint64_t frames_sent = 0;
  std::uint64_t frames_dropped = 0;  ///< Skipped for a viewer who was behind.
  std::uint64_t frame_bytes_sent = 0;
  std::uint64_t refusals = 0;  ///< Newcomers turned away by a limit or by overload.
  pipeline::Histogram acknowledgement;
};

/// Who has connected.
struct Arrival {
  std::string address;              ///< The client's own, from behind any trusted proxy.
  std::optional<std::string> room;  ///< The query's `room`, as it came.
  bool keyless = false;             ///< The server has an access key, and this client has not shown it.
};

/// A connection's place in the hub. Destroy it when the socket ends, before the connection and the hub.
class Seat {
 public:
  virtual ~Seat() = default;
  /// Takes one message, and never throws. Returns the seconds to wait before reading the next; mostly 0.
  virtual double receive(std::string_view message) = 0;
};

/// Every session and class. It lives on the network thread, and what it is given outlives it.
class Hub {
 public:
  /// A caption of 2,000 characters and a class's `restore` fit in this. The socket refuses longer ones.
  static constexpr std::size_t max_message_bytes = 32768;

  Hub(const scene::Opener& scenes, pipeline::Queue& queue, HostClock& clock, Signer signer,
      const Limits& limits);
  ~Hub();

  /// A connection that says no hello within 10 s is closed.
  std::unique_ptr<Seat> connect(Connection& connection, Arrival arrival);
  /// Sends every viewer, now and later, its last `state` and `reconnect`, and closes it with code 1012.
  void stop();

  /// False when stopping, full or overloaded.
  bool takes_sessions() const;
  /// True while that class runs. `code` is as read_code() gives it.
  bool has_class(std::string_view code) const;
  /// True while someone in that class has a view of the file with this hash.
  bool class_shows(std::string_view code, std::string_view document) const;
  Metrics metrics() const;

  struct State;

 private:
  std::unique_ptr<State> state_;
};

}  // namespace orrery::session
