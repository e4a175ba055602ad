#include "server/pipeline/pipeline.hpp"

#include <algorithm>
#include <cstdlib>
#include <future>
#include <utility>

#include <malloc.h>

#include "render/gl/renderer.hpp"
#include "server/pipeline/cores.hpp"
#include "server/pipeline/turns.hpp"
#include "server/pipeline/work.hpp"
#include "server/pipeline/workers.hpp"

namespace orrery::pipeline {
namespace {

/// A larger snapshot takes several turns, so that it does not hold up the live frames.
constexpr int snapshot_px_per_turn = 1 << 20;

}  // namespace

struct Pipeline::State : std::enable_shared_from_this<State> {
  /// The lane of all snapshots. One is drawn while another is encoded, and no more hold pixels.
  struct Snapshots : Lane {
    explicit Snapshots(State& state) : state(state) {}

    void ask() {
      if (paused || (!jobs.empty() && under_way < 2)) state.request(*this);
    }

    std::optional<Job> take_turn() override {
      Job job = std::move(jobs.front());
      jobs.pop_front();
      ++under_way;
      job.done = [this, done = std::move(job.done)](Result result) {
        --under_way;
        ask();
        if (done) done(std::move(result));
      };
      ask();
      return job;
    }

    State& state;
    std::deque<Job> jobs;
    std::shared_ptr<Work> paused;  ///< Half drawn: the lane's next turn goes to it.
    int under_way = 0;
  };

  explicit State(PipelineOptions options) : options(std::move(options)) {}

  /// Runs `task` on the network thread, unless the pipeline has gone by then.
  void post(std::function<void()> task) {
    options.post([self = weak_from_this(), task = std::move(task)] {
      if (const auto alive = self.lock()) task();
    });
  }

  void wait_for_render_thread(std::function<void()> task) {
    const auto waited = std::make_shared<std::packaged_task<void()>>(std::move(task));
    std::future<void> finished = waited->get_future();
    render_thread->add(0, [waited] { (*waited)(); });
    finished.get();
  }

  /// The allocator would keep what closed encoders and decoded maps have freed: hundreds of megabytes.
  void return_memory() {
    spares.clear();
    static_cast<void>(malloc_trim(0));
  }

  void request(Lane& lane) {
    turns.request(lane, steady_s());
    if (!std::exchange(busy, true)) post([this] { give_turn(); });
  }

  void give_turn() {
    // Bounds the memory of drawn frames when the encoders are the slower part, as beside a GPU.
    starved = under_way >= 2 * encoder_count;
    if (starved) return;
    while (const std::optional<Turns::Turn> turn = turns.next(steady_s())) {
      if (turn->lane == &snapshots && snapshots.paused)
        return draw(*turn, std::exchange(snapshots.paused, {}));
      if (std::optional<Job> job = turn->lane->take_turn()) return start(*turn, std::move(*job));
    }
    busy = false;
  }

  void start(const Turns::Turn& turn, Job job) {
    ++under_way;
    draw(turn, std::make_shared<Work>(Work{.job = std::move(job), .result = {.waited_s = turn.waited_s}}));
  }

  /// Each step hands its reference on, so that the job's callbacks end on the network thread.
  void draw(const Turns::Turn& turn, std::shared_ptr<Work> work) {
    render_thread->add(0, [this, turn, work = std::move(work)]() mutable {
      const double used_s = turn.lane == &snapshots ? work->draw(*renderer, spares, snapshot_px_per_turn)
                                                    : work->draw(*renderer, spares);
      const bool pauses = work->half_drawn.has_value();
      post([this, turn, used_s, paused = pauses ? std::exchange(work, {}) : nullptr] {
        if (paused) snapshots.paused = paused;
        snapshots.ask();
        turns.charge(turn, used_s, steady_s());
        give_turn();
      });
      if (pauses) return;
      encoders->add(turn.lane_id, [this, turn, work = std::move(work)]() mutable {
        work->encode(video_threads, spares);
        post([this, turn, work = std::move(work)] { finish(turn, *work); });
      });
    });
  }

  void finish(const Turns::Turn& turn, Work& work) {
    --under_way;
    if (!work.job.outputs.empty()) {
      figures.render.add(work.result.draw_s);
      figures.encode.add(work.result.encode_s);
    }
    if (turns.knows(turn) && work.job.done) work.job.done(std::move(work.result));
    if (starved) give_turn();
  }

  PipelineOptions options;
  const int cores = usable_cores();
  /// At least two, so that a large PNG does not hold up the live frames.
  const int encoder_count = std::clamp(cores / 2, 2, 8);
  const int video_threads = std::clamp(cores / 4, 1, 4);

  Turns turns;
  Snapshots snapshots{*this};
  PipelineFigures figures;
  bool busy = false;     ///< A give_turn() is sure to come.
  bool starved = false;  ///< It will come when a job finishes.
  int under_way = 0;

  std::string renderer_name;
  bool is_gpu = false;
  std::unique_ptr<gl::Renderer> renderer;  ///< The render thread's own.
  SpareImages spares;
  std::unique_ptr<Workers> encoders;
  std::unique_ptr<Workers> render_thread;
};

Pipeline::Pipeline(PipelineOptions options) : state_(std::make_shared<State>(std::move(options))) {
  State& state = *state_;
  // llvmpipe counts the machine's cores, and knows nothing of a quota.
  setenv("LP_NUM_THREADS", std::to_string(state.cores).c_str(), 0);  // NOLINT(concurrency-mt-unsafe)
  state.encoders = std::make_unique<Workers>(state.encoder_count, "encode");
  state.render_thread =
      std::make_unique<Workers>(1, "render",
                                Workers::Hooks{.when_idle = [&state] { state.return_memory(); },
                                               .at_end = [&state] { state.renderer.reset(); }});
  state.wait_for_render_thread([&state] {
    state.renderer =
        std::make_unique<gl::Renderer>(gl::RendererOptions{.require_gpu = state.options.require_gpu});
    state.renderer_name = state.renderer->name();
    state.is_gpu = state.renderer->is_gpu();
  });
}

Pipeline::~Pipeline() {
  state_->render_thread.reset();
  state_->encoders.reset();
}

const std::string& Pipeline::renderer_name() const { return state_->renderer_name; }
bool Pipeline::is_gpu() const { return state_->is_gpu; }
const PipelineFigures& Pipeline::figures() const { return state_->figures; }

Result Pipeline::run_now(Job job) {
  Work work{.job = std::move(job)};
  state_->wait_for_render_thread([&] { work.draw(*state_->renderer, state_->spares); });
  work.encode(state_->video_threads, state_->spares);
  state_->return_memory();
  return std::move(work.result);
}

void Pipeline::snapshot(Job job) {
  state_->snapshots.jobs.push_back(std::move(job));
  state_->snapshots.ask();
}

void Pipeline::request_turn(Lane& lane) { state_->request(lane); }
void Pipeline::forget(Lane& lane) { state_->turns.forget(lane); }
double Pipeline::recent_wait_s() const { return state_->turns.recent_wait_s(steady_s()); }

}  // namespace orrery::pipeline
