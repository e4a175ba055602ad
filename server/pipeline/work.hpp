#pragma once

#include <mutex>
#include <vector>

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

  void draw(gl::Renderer& renderer, SpareImages& spares);
  void encode(int video_threads, SpareImages& spares);
};

}  // namespace orrery::pipeline
