#pragma once

#include <limits>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "render/gl/renderer.hpp"
#include "render/picture/picture.hpp"
#include "server/pipeline/job.hpp"

namespace orrery::pipeline {

class RenderThread;

/// Steady, from any origin.
double steady_s();

/// Lends the memory of past frames to the next, which saves the kernel a thousand page faults a frame.
class SpareImages {
 public:
  explicit SpareImages(std::size_t most) : most_(most) {}
  picture::Image take();
  void give(picture::Image image);
  void clear();

 private:
  std::size_t most_;
  std::mutex mutex_;
  std::vector<picture::Image> images_;
};

/// A job's view, which the network thread may replace until a render thread takes it.
class LatestView {
 public:
  explicit LatestView(std::shared_ptr<const scene::View> view) : view_(std::move(view)) {}
  bool replace(const scene::View& view);
  std::shared_ptr<const scene::View> take();

 private:
  std::mutex mutex_;
  std::shared_ptr<const scene::View> view_;
};

/// A job on its way through the threads. Neither step throws: a fault ends up in the result.
struct Work {
  explicit Work(Job given) : job(std::move(given)), view(std::make_shared<LatestView>(job.view)) {}

  Job job;
  std::shared_ptr<LatestView> view;
  Result result;
  picture::Image labelled;
  picture::Image bare;
  std::optional<picture::Picture> half_drawn;  ///< Until draw() has done the last row.
  int rows_drawn = 0;
  int renderers_at_work = 1;
  bool resumed = false;  ///< It has had more than one turn.
  /// The maps that draw() asked for, which they keep from eviction. Those from `loads_run` on have yet to
  /// run.
  std::vector<std::function<void()>> loads;
  std::size_t loads_run = 0;
  bool awaits_map = false;  ///< The last draw() did nothing for want of one.

  int pixels() const { return job.viewport.width_px * job.viewport.height_px; }
  /// Draws the next rows, up to about `most_px`. Returns the seconds that it took. `nearly_done` is called if
  /// these are the last, when only their pixels are still to come.
  double draw(RenderThread& thread, SpareImages& spares, int most_px = std::numeric_limits<int>::max(),
              const std::function<void()>& nearly_done = {});
  /// The loads that have yet to run, as one task for any thread; empty if there is none.
  std::function<void()> take_loads();
  void encode(int video_threads, SpareImages& spares);

 private:
  gl::Prints prints(SpareImages& spares);
  void return_images(SpareImages& spares);
};

}  // namespace orrery::pipeline
