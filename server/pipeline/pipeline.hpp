#pragma once

#include <functional>
#include <memory>
#include <string>

#include "render/gl/device_choice.hpp"
#include "server/pipeline/cores.hpp"
#include "server/pipeline/histogram.hpp"
#include "server/pipeline/job.hpp"

namespace orrery::pipeline {

struct PipelineOptions {
  gl::DeviceWish device = gl::DeviceWish::any;
  int cores = usable_cores();
  /// Runs a task on the network thread, later. It is called from any thread. Without it,
  /// only run_now() works.
  std::function<void(std::function<void()>)> post;
};

/// The render threads, the encoders beside them, and the fair queues in front of them: one set for
/// classes, and one for everyone else. Tasks that it posted do nothing once it is gone.
class Pipeline : public Queue {
 public:
  /// Make it before any other thread: it sets Mesa's thread count in the environment. Returns once the
  /// renderer works, and throws std::runtime_error, naming the cause, when it does not.
  explicit Pipeline(PipelineOptions options);
  ~Pipeline() override;

  /// GL_RENDERER.
  const std::string& renderer_name() const;
  bool is_gpu() const;
  const PipelineMetrics& metrics() const;

  /// Does a job outside the queue and waits for it, with no use of `post` or `done`: for drawing every scene
  /// once before serving, and for the command line. It decodes maps on the caller's thread, which may be any.
  Result run_now(Job job);
  /// Snapshots go first come, first served, and together have one session's share; large ones have a line and
  /// a share of their own. The caller bounds them.
  void snapshot(Job job);

  void request_turn(Lane& lane) override;
  bool revise(const Lane& lane, const scene::View& view) override;
  void run_errand(bool for_class, std::function<void()> task, std::function<void()> done) override;
  void forget(Lane& lane) override;
  int rivals_of(const Lane& lane) const override;
  double recent_wait_s() const override;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace orrery::pipeline
