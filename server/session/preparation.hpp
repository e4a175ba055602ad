#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "protocol/messages.hpp"
#include "server/scene/common/scene.hpp"

namespace orrery::session {

struct Services;
class Viewer;

/// The slow part of a message, done away from the network thread before that acts on it. Opening a link may
/// search for a name or for dusk, read a catalogue, or work out a comet's path over a century.
class Preparation {
 public:
  /// Null for a message that has no slow part.
  static std::shared_ptr<Preparation> of(const protocol::Message& message, const Viewer& sender,
                                         const Services& services);

  /// On any thread. A link or a command that fails is left to fail again where that can be told.
  void run();
  /// What run() opened, once, if that was this link for a picture of this size; else no view.
  scene::Opened take(std::string_view link, const picture::Viewport& viewport);

 private:
  static std::shared_ptr<Preparation> opening(const std::string& link, const protocol::Link::Fields& defaults,
                                              const scene::Context& context, const scene::Opener& scenes);

  std::string link_;
  scene::Context context_;
  std::function<void(Preparation&)> work_;
  scene::Opened opened_;
};

/// With `defaults` for the keys that it lacks. Throws protocol::Error.
scene::Opened open_link(const scene::Opener& scenes, std::string_view link,
                        const protocol::Link::Fields& defaults, const scene::Context& context);

}  // namespace orrery::session
