#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "server/clip/script.hpp"
#include "server/scene/common/scene.hpp"

namespace orrery::clip {

struct Frame {
  std::shared_ptr<const scene::View> view;
  std::size_t shot = 0;
  int index = 0;  ///< Within the shot.
  bool ends_shot = false;
  float earlier_share = 0;  ///< In a dissolve, how much of the last shot's last picture still shows.
};

/// Steps a script's views on by exactly one frame's time each, whatever the real time does.
class Playback {
 public:
  /// Opens every link, which may be slow. `language` is one that the scenes keep. Throws protocol::Error.
  Playback(Script script, const scene::Opener& scenes, double unix_s, std::string_view language = {});

  const Script& script() const { return script_; }
  /// That of the views. An upright lesson's is square, which leaves room for the captions.
  const picture::Viewport& viewport() const { return context_.viewport; }
  /// Whether the same script gives another clip at another time.
  bool shows_real_time() const { return shows_real_time_; }

  bool has_next() const { return shot_ < script_.shots.size(); }
  Frame next();

 private:
  scene::Opened open(const Shot& shot, const scene::Opener& scenes) const;
  void begin_shot();

  Script script_;
  scene::Context context_;
  std::vector<scene::Opened> views_;
  bool shows_real_time_ = false;
  std::size_t shot_ = 0;
  int index_ = 0;
  double opened_unix_s_;
  double played_s_ = 0;       ///< On the shot's own clock.
  double flight_step_s_ = 0;  ///< A frame's share of the flight.
};

}  // namespace orrery::clip
