#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "server/api/lessons.hpp"
#include "server/clip/script.hpp"

namespace orrery::pipeline {
class Queue;
}

namespace orrery::api {

struct ClipOptions {
  clip::Limits limits{.longest_s = 300, .largest_side_px = 1920};
  int most_waiting = 8;  ///< Half as many from one client. With 0 there are no clips.
  std::size_t cache_bytes = std::size_t{128} << 20U;
};

/// All of it must outlive the site.
struct ClipServices {
  const scene::Opener& scenes;
  pipeline::Queue& queue;
  const session::HostClock& clock;
  /// Runs a task on the network thread after so many seconds. With 0 it is called from any thread.
  std::function<void(double delay_s, std::function<void()> task)> later;
  /// Of the data that may change while the server runs.
  std::function<std::size_t()> revision;
  std::filesystem::path font;
};

/// /clip.mp4
void add_clip_routes(Site& site, Lessons lessons, const ClipServices& services, const ClipOptions& options);

}  // namespace orrery::api
