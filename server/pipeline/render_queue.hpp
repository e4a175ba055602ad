#pragma once

#include <functional>
#include <memory>
#include <unordered_map>
#include <vector>

#include "render/gl/renderer.hpp"
#include "server/pipeline/fair_queue.hpp"
#include "server/pipeline/histogram.hpp"
#include "server/pipeline/thread_pool.hpp"
#include "server/pipeline/work.hpp"

namespace orrery::pipeline {

/// One render thread, with the turns in front of it, its map loader and its encoders. A turn is a band of a
/// picture, and a picture that waits for a map holds nobody up. While one lane draws, the next has its
/// job ready. Only a lane that follows itself is asked at the last moment, so as to show its newest input.
class RenderQueue : public Queue {
 public:
  struct Options {
    const char* thread_name = "render";
    gl::RendererOptions renderer;
    int encoders = 1;
    int video_threads = 1;
    /// Runs a task on the network thread, or not at all once this queue is gone.
    std::function<void(std::function<void()>)> post;
  };

  /// Returns once the renderer works, and throws std::runtime_error when it does not.
  RenderQueue(Options options, PipelineMetrics& metrics);
  RenderQueue(const RenderQueue&) = delete;
  ~RenderQueue() override;

  /// Only for its name, and as a sibling: it belongs to the render thread.
  const gl::Renderer& renderer() const { return *renderer_; }
  /// From now on this one draws in the time that `first` leaves, or in a fifth of all if that is more. In
  /// software both feed one pool of threads, so `first` waits for at most one small band.
  void yield_to(RenderQueue& first);
  Result run_now(Job job);

  void request_turn(Lane& lane) override;
  void forget(Lane& lane) override;
  int rivals_of(const Lane& lane) const override;
  double recent_wait_s() const override { return fair_queue_.recent_wait_s(steady_s()); }

 private:
  enum class Awaits : unsigned char { turn, map, memory };
  /// A lane's next turns go to this, so that its jobs finish in order.
  struct Unfinished {
    std::shared_ptr<Work> work;
    FairQueue::Turn turn;
    Awaits awaits = Awaits::turn;
  };

  void wait_for_render_thread(std::function<void()> task);
  void return_memory();
  bool takes_turn() const;
  bool has_drawn_lately() const;
  void give_turn_soon();
  void give_turn();
  std::shared_ptr<Work> work_for(const FairQueue::Turn& turn);
  int band_px(const Work& work) const;
  bool has_memory_for(const Work& work) const;
  void resume(Unfinished& unfinished);
  void resume_for_memory();
  void draw(const FairQueue::Turn& turn, std::shared_ptr<Work> work);
  void end_turn(const FairQueue::Turn& turn, double used_s, bool resumed, std::shared_ptr<Work> unfinished);
  void finish(const FairQueue::Turn& turn, Work& work);

  Options options_;
  PipelineMetrics& metrics_;
  FairQueue fair_queue_;
  std::unordered_map<const Lane*, Unfinished> unfinished_;
  bool turn_posted_ = false;
  int drawing_ = 0;  ///< Turns that the render thread has been given.
  std::uint64_t last_drawn_id_ = 0;
  int encoding_ = 0;
  double drew_at_s_ = 0;

  RenderQueue* first_ = nullptr;
  RenderQueue* second_ = nullptr;
  double credit_s_ = 0;  ///< For drawing while `first_` does.

  std::unique_ptr<gl::Renderer> renderer_;
  SpareImages spares_;
  ThreadPool loader_{1, "maps"};
  ThreadPool encoders_;
  std::unordered_map<const Lane*, ThreadPool::Strand> encoding_strands_;
  ThreadPool render_thread_;
};

}  // namespace orrery::pipeline
