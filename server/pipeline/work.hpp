#pragma once

#include <limits>
#include <mutex>
#include <optional>
#include <vector>

#include "render/picture/picture.hpp"
#include "server/pipeline/job.hpp"

namespace orrery::gl {
class Renderer;
}

namespace orrery::pipeline {

/// Steady, from any origin.
double steady_s();

/// Lends the memory of past frames to the next, which saves the kernel a thousand page faults a frame.
class SpareImages {
 public:
  picture::Image take();
  void give(picture::Image image);
  void clear();

 private:
  std::mutex mutex_;
  std::vector<picture::Image> images_;
};

/// A job on its way through the threads. Neither step throws: a fault ends up in the result.
struct Work {
  Job job;
  Result result;
  picture::Image image;
  std::optional<picture::Picture> half_drawn;  ///< Until draw() has done the last row.
  int rows_drawn = 0;
  bool resumed = false;  ///< It has had more than one turn.
  /// The maps that draw() asked for, which they keep from eviction. Those from `loads_run` on have yet to
  /// run.
  std::vector<std::function<void()>> loads;
  std::size_t loads_run = 0;
  bool awaits_map = false;  ///< The last draw() did nothing for want of one.

  int pixels() const { return job.viewport.width_px * job.viewport.height_px; }
  /// Draws the next rows, up to about `most_px`. Returns the seconds that it took.
  double draw(gl::Renderer& renderer, SpareImages& spares, int most_px = std::numeric_limits<int>::max());
  /// The loads that have yet to run, as one task for any thread; empty if there is none.
  std::function<void()> take_loads();
  void encode(int video_threads, SpareImages& spares);
};

}  // namespace orrery::pipeline
