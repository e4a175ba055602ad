#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <unordered_map>

#include "server/pipeline/fair_queue.hpp"
#include "server/pipeline/histogram.hpp"
#include "server/pipeline/stations.hpp"
#include "server/pipeline/work.hpp"

namespace orrery::pipeline {

/// Render threads, with the turns in front of them, their map loaders and their encoders. A turn is a band of
/// a picture, and a picture that waits for a map holds nobody up. While a thread draws, it has its next job
/// ready. A lane is on one thread at a time, which keeps its frames in order.
class RenderQueue : public Queue {
 public:
  struct Options {
    const char* thread_name = "render";
    Priority priority = Priority::usual;
    gl::RendererOptions renderer;
    int renderers = 1;  ///< That may be busy at once.
    int loaders = 1;
    int encoders = 1;
    int video_threads = 1;
    /// Runs a task on the network thread, or not at all once this queue is gone.
    std::function<void(std::function<void()>)> post;
  };

  /// Returns once a renderer works, and throws std::runtime_error when none does.
  RenderQueue(Options options, PipelineMetrics& metrics);
  RenderQueue(const RenderQueue&) = delete;

  /// Only for its name, and as a sibling: it belongs to a render thread.
  const gl::Renderer& renderer() const { return stations_.first_renderer(); }
  /// From now on this one leaves `first` half of the machine, and the last two cores for as long as it
  /// wants them, but for a fifth of the time.
  void yield_to(RenderQueue& first);
  Result run_now(Job job);

  void request_turn(Lane& lane) override;
  bool revise(const Lane& lane, const scene::View& view) override;
  void run_errand(bool for_class, std::function<void()> task, std::function<void()> done) override;
  void forget(Lane& lane) override;
  int rivals_of(const Lane& lane) const override;
  double recent_wait_s() const override { return fair_queue_.recent_wait_s(steady_s()); }

 private:
  enum class Awaits : unsigned char { turn, loader, map, memory };
  /// A lane's next turns go to this, so that its jobs finish in order.
  struct Unfinished {
    std::shared_ptr<Work> work;
    FairQueue::Turn turn;
    Awaits awaits = Awaits::turn;
  };

  struct Track {
    ThreadPool::Strand encoding;
    Station* station = nullptr;
    int turns = 0;                   ///< On that station.
    bool may_follow = true;          ///< Those turns are sure to finish their pictures.
    double shuns_solos_until_s = 0;  ///< One has left its picture undrawn.
    double moved_at_s = 0;
    int rehearsals = 4;  ///< Still to come. Each may end at a map, which a solo gets only by the next.
    std::shared_ptr<LatestView> latest;  ///< Of its last job.
  };

  bool takes_turn() const;
  bool has_drawn_lately() const;
  bool can_take(const Lane& lane) const;
  Station& station_for(const FairQueue::Turn& turn, const Work& work);
  bool moves_alone(const Track& track) const;
  void rehearse(const Job& job);
  void give_turn_soon();
  void give_turn();
  std::shared_ptr<Work> work_for(const FairQueue::Turn& turn);
  int band_px(const Lane& lane, const Work& work) const;
  bool has_memory_for(const Lane& lane, const Work& work) const;
  void resume(Unfinished& unfinished);
  void resume_for_memory();
  void load(Unfinished& unfinished);
  static bool is_rationed(const Unfinished& unfinished);
  void load_stills();
  void draw(const FairQueue::Turn& turn, std::shared_ptr<Work> work);
  void allow_next(const FairQueue::Turn& turn);
  void end_turn(const FairQueue::Turn& turn, double used_s, bool resumed, Station& station,
                std::shared_ptr<Work> unfinished);
  void finish(const FairQueue::Turn& turn, Work& work);

  Options options_;
  PipelineMetrics& metrics_;
  FairQueue fair_queue_;
  std::unordered_map<const Lane*, Unfinished> unfinished_;
  std::deque<FairQueue::Turn> awaiting_loader_;
  bool turn_posted_ = false;
  int drawing_ = 0;        ///< Turns that the stations have been given.
  int drawing_spare_ = 0;  ///< Of those.
  int encoding_ = 0;
  double wanted_at_s_ = 0;  ///< When a turn that was not spare was last given.
  double drew_at_s_ = 0;

  RenderQueue* first_ = nullptr;
  RenderQueue* second_ = nullptr;
  double credit_s_ = 0;  ///< For drawing while `first_` does.

  SpareImages spares_;
  ThreadPool loaders_;
  ThreadPool encoders_;
  ThreadPool errands_{1, "errands"};
  std::unordered_map<const Lane*, Track> tracks_;
  Stations stations_;
};

}  // namespace orrery::pipeline
