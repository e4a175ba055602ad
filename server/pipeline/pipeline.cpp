#include "server/pipeline/pipeline.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "server/pipeline/render_queue.hpp"
#include "server/pipeline/snapshot_lane.hpp"

namespace orrery::pipeline {

struct Pipeline::State {
  explicit State(PipelineOptions given)
      : options(std::move(given)), others(queue_options("render", nullptr), metrics) {
    if (!options.post) return;
    classes.emplace(queue_options("render-class", &others.renderer()), metrics);
    others.yield_to(*classes);
  }

  RenderQueue::Options queue_options(const char* thread_name, const gl::Renderer* sibling) {
    const int cores = options.cores;
    // llvmpipe counts the machine's cores, and knows nothing of a quota.
    if (sibling == nullptr) {
      setenv("LP_NUM_THREADS", std::to_string(cores).c_str(), 0);  // NOLINT(concurrency-mt-unsafe)
    }
    return {.thread_name = thread_name,
            .priority = sibling == nullptr ? Priority::usual : Priority::classes,
            .renderer = {.device = options.device,
                         .sibling = sibling,
                         .solos = sibling == nullptr && options.post ? cores : 0},
            // Two even on one core: beside a GPU, one reads its pixels back while the other draws.
            .renderers = std::max(cores, 2),
            // At least two, so that moving pictures get their patches while a still gets all of its own.
            .loaders = std::clamp(cores / 2, 2, 4),
            // At least two, so that a large picture does not hold up the small ones.
            .encoders = std::max(cores / 2, 2),
            .video_threads = std::clamp(cores / 4, 1, 4),
            .post = [this](std::function<void()> task) {
              options.post([weak = std::weak_ptr(alive), task = std::move(task)] {
                if (!weak.expired()) task();
              });
            }};
  }

  RenderQueue& queue_of(const Lane& lane) { return lane.is_class() ? *classes : others; }

  PipelineOptions options;
  const std::shared_ptr<const bool> alive = std::make_shared<const bool>();
  PipelineMetrics metrics;
  RenderQueue others;
  std::optional<RenderQueue> classes;
  /// One is drawn while another is encoded.
  SnapshotLane snapshots{others, 2};
  SnapshotLane large_snapshots{others, 1};
};

Pipeline::Pipeline(PipelineOptions options) : state_(std::make_unique<State>(std::move(options))) {}
Pipeline::~Pipeline() = default;

const std::string& Pipeline::renderer_name() const { return state_->others.renderer().name(); }
bool Pipeline::is_gpu() const { return state_->others.renderer().is_gpu(); }
const PipelineMetrics& Pipeline::metrics() const { return state_->metrics; }

Result Pipeline::run_now(Job job) { return state_->others.run_now(std::move(job)); }

void Pipeline::snapshot(Job job) {
  const bool large = !job.outputs.empty() && job.viewport.width_px * job.viewport.height_px > 1920 * 1080;
  (large ? state_->large_snapshots : state_->snapshots).add(std::move(job));
}

void Pipeline::request_turn(Lane& lane) { state_->queue_of(lane).request_turn(lane); }
bool Pipeline::revise(const Lane& lane, const scene::View& view) {
  return state_->queue_of(lane).revise(lane, view);
}
void Pipeline::run_errand(bool for_class, std::function<void()> task, std::function<void()> done) {
  (for_class ? *state_->classes : state_->others).run_errand(for_class, std::move(task), std::move(done));
}

void Pipeline::forget(Lane& lane) { state_->queue_of(lane).forget(lane); }
int Pipeline::rivals_of(const Lane& lane) const { return state_->queue_of(lane).rivals_of(lane); }
double Pipeline::recent_wait_s() const { return state_->others.recent_wait_s(); }

}  // namespace orrery::pipeline
