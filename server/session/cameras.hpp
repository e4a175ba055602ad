#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "server/scene/common/viewpoint.hpp"
#include "server/session/services.hpp"
#include "server/session/viewer.hpp"

namespace orrery::session {

/// A moment of a room's view. Both counts are the whole server's, since a viewer may change rooms.
struct Stamp {
  std::uint64_t moment = 0;  ///< It rises.
  std::uint64_t cut = 0;     ///< It changes where no motion leads from one picture to the next.
  std::uint32_t seq = 0;
};

/// A camera's fields, without braces: docs/protocol.md.
std::string camera_fields(const scene::Viewpoint& viewpoint, const Stamp& stamp);

Bytes camera_notice(const scene::Viewpoint& viewpoint, const Stamp& stamp);

/// When a room's cameras go out, and to whom.
class CameraFeed {
 public:
  /// `make` brings the view up to date, and gives its notice.
  CameraFeed(Services& services, const std::vector<Viewer*>& viewers, std::function<Bytes()> make)
      : services_(services),
        viewers_(viewers),
        make_(std::move(make)),
        timer_(services.timers, [this] { send(); }) {}

  /// Sends one at once, or as soon as the rate allows.
  void moved(Viewer* controller);
  void forget(const Viewer& viewer) {
    if (controller_ == &viewer) controller_ = nullptr;
  }

 private:
  std::vector<Viewer*> readers() const;
  void send();

  Services& services_;
  const std::vector<Viewer*>& viewers_;
  std::function<Bytes()> make_;
  Viewer* controller_ = nullptr;
  Timer timer_;
  double next_s_ = -never;
};

}  // namespace orrery::session
