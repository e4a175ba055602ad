#include "server/pipeline/render_queue.hpp"

#include <algorithm>
#include <future>
#include <utility>

#include <malloc.h>

#include "server/logging/log.hpp"

namespace orrery::pipeline {

RenderQueue::RenderQueue(Options options, PipelineMetrics& metrics)
    : options_(std::move(options)),
      metrics_(metrics),
      encoders_(options_.encoders, "encode"),
      render_thread_(1, options_.thread_name) {
  wait_for_render_thread([this] { renderer_ = std::make_unique<gl::Renderer>(options_.renderer); });
}

RenderQueue::~RenderQueue() {
  wait_for_render_thread([this] { renderer_.reset(); });
}

void RenderQueue::wait_for_render_thread(std::function<void()> task) {
  const auto waited = std::make_shared<std::packaged_task<void()>>(std::move(task));
  std::future<void> finished = waited->get_future();
  render_thread_.post([waited] { (*waited)(); });
  finished.get();
}

/// The allocator would keep what closed encoders and decoded maps have freed: hundreds of megabytes.
void RenderQueue::return_memory() {
  try {
    if (renderer_) renderer_->release_memory();
  } catch (const std::exception& fault) {
    logging::log(logging::Level::error, "drawing failed", {{"cause", fault.what()}});
  }
  spares_.clear();
  static_cast<void>(malloc_trim(0));
}

void RenderQueue::yield_to(RenderQueue& first) {
  first_ = &first;
  first.second_ = this;
}

Result RenderQueue::run_now(Job job) {
  Work work{.job = std::move(job)};
  do {
    wait_for_render_thread([&] { work.draw(*renderer_, spares_); });
    if (const auto load = work.take_loads()) load();
  } while (work.half_drawn);
  work.encode(options_.video_threads, spares_);
  return std::move(work.result);
}

void RenderQueue::request_turn(Lane& lane) {
  fair_queue_.request(lane, steady_s());
  give_turn_soon();
}

void RenderQueue::forget(Lane& lane) {
  fair_queue_.forget(lane);
  encoding_strands_.erase(&lane);
  if (unfinished_.erase(&lane) == 0) return;
  resume_for_memory();
  give_turn_soon();
}

int RenderQueue::rivals_of(const Lane& /*lane*/) const {
  return fair_queue_.urgent_lanes() + drawing_ + (first_ != nullptr && first_->has_drawn_lately() ? 1 : 0);
}

bool RenderQueue::takes_turn() const {
  // Bounds the memory of drawn frames when the encoders are the slower part, as beside a GPU.
  if (drawing_ + encoding_ >= 2 * options_.encoders) return false;
  if (first_ == nullptr || !first_->has_drawn_lately()) return drawing_ < 2;
  return drawing_ == 0 && (first_->drawing_ == 0 || credit_s_ > 0);
}

bool RenderQueue::has_drawn_lately() const { return drawing_ > 0 || steady_s() < drew_at_s_ + 2; }

void RenderQueue::give_turn_soon() {
  if (!takes_turn() || std::exchange(turn_posted_, true)) return;
  options_.post([this] {
    turn_posted_ = false;
    give_turn();
  });
}

void RenderQueue::give_turn() {
  while (takes_turn()) {
    const std::optional<FairQueue::Turn> turn =
        fair_queue_.next(steady_s(), drawing_ > 0 ? last_drawn_id_ : 0);
    if (!turn) return;
    if (std::shared_ptr<Work> work = work_for(*turn)) draw(*turn, std::move(work));
  }
}

std::shared_ptr<Work> RenderQueue::work_for(const FairQueue::Turn& turn) {
  std::shared_ptr<Work> work;
  const auto earlier = unfinished_.find(turn.lane);
  if (earlier != unfinished_.end()) {
    if (earlier->second.awaits != Awaits::turn) return nullptr;
    work = std::move(unfinished_.extract(earlier).mapped().work);
    work->resumed = true;
  } else if (std::optional<Job> job = turn.lane->take_turn()) {
    work = std::make_shared<Work>(Work{.job = std::move(*job)});
  } else {
    return nullptr;
  }
  work->result.waited_s += turn.waited_s;
  if (has_memory_for(*work)) return work;
  unfinished_[turn.lane] = {std::move(work), turn, Awaits::memory};
  return nullptr;
}

int RenderQueue::band_px(const Work& work) const {
  // In software a million moving pixels take about 20 ms, and still ones twice as long.
  const bool beside_class = first_ != nullptr && first_->has_drawn_lately();
  const int moving_px = beside_class                                 ? 500'000
                        : drawing_ > 0 || fair_queue_.anyone_waits() ? 1'100'000
                                                                     : 4'400'000;
  return work.job.detail == picture::Detail::still ? moving_px / 2 : moving_px;
}

bool RenderQueue::has_memory_for(const Work& work) const {
  constexpr long most_half_drawn_px = 40'000'000;
  if (work.rows_drawn > 0 || work.pixels() <= band_px(work)) return true;
  long pixels = work.pixels();
  for (const auto& [lane, other] : unfinished_)
    pixels += other.work->rows_drawn > 0 ? other.work->pixels() : 0;
  return pixels <= most_half_drawn_px;
}

void RenderQueue::resume(Unfinished& unfinished) {
  unfinished.awaits = Awaits::turn;
  fair_queue_.resume(unfinished.turn, steady_s());
}

void RenderQueue::resume_for_memory() {
  for (auto& [lane, unfinished] : unfinished_) {
    if (unfinished.awaits == Awaits::memory) resume(unfinished);
  }
}

/// Each step hands its reference on, so that the job's callbacks end on the network thread.
void RenderQueue::draw(const FairQueue::Turn& turn, std::shared_ptr<Work> work) {
  constexpr double idle_after_s = 5;
  const int most_px = band_px(*work);
  ++drawing_;
  last_drawn_id_ = turn.lane_id;
  ThreadPool::Strand& strand = encoding_strands_[turn.lane];
  if (!strand) strand = encoders_.make_strand();
  render_thread_.post([this, turn, most_px, strand, work = std::move(work)]() mutable {
    const double used_s = work->draw(*renderer_, spares_, most_px);
    const bool is_drawn = !work->half_drawn;
    const bool resumed = work->resumed;
    if (std::function<void()> load = is_drawn ? work->take_loads() : nullptr) loader_.post(std::move(load));
    options_.post(
        [this, turn, used_s, resumed, rest = is_drawn ? nullptr : std::exchange(work, {})]() mutable {
          end_turn(turn, used_s, resumed, std::move(rest));
        });
    if (is_drawn) {
      strand([this, turn, work = std::move(work)]() mutable {
        work->encode(options_.video_threads, spares_);
        options_.post([this, turn, work = std::move(work)] { finish(turn, *work); });
      });
    }
    render_thread_.postpone(idle_after_s, [this] { return_memory(); });
  });
}

void RenderQueue::end_turn(const FairQueue::Turn& turn, double used_s, bool resumed,
                           std::shared_ptr<Work> unfinished) {
  --drawing_;
  drew_at_s_ = steady_s();
  if (!unfinished) ++encoding_;
  if (fair_queue_.knows(turn) && unfinished) {
    Unfinished& kept = unfinished_[turn.lane] = {std::move(unfinished), turn, Awaits::map};
    if (kept.work->awaits_map) {
      loader_.post([this, turn, load = kept.work->take_loads()] {
        load();
        options_.post([this, turn] {
          if (fair_queue_.knows(turn)) resume(unfinished_.at(turn.lane));
          give_turn();
        });
      });
    } else {
      resume(kept);
    }
  } else if (resumed) {
    // The job's own turns have used up whatever the lane asked for meanwhile.
    if (fair_queue_.knows(turn)) fair_queue_.request(*turn.lane, drew_at_s_);
    resume_for_memory();
  }
  fair_queue_.charge(turn, used_s, drew_at_s_);

  constexpr double most_saved_s = 0.01;
  constexpr double most_owed_s = 0.05;
  credit_s_ = std::max(credit_s_ - used_s, -most_owed_s);
  if (second_ != nullptr) second_->credit_s_ = std::min(second_->credit_s_ + used_s / 4, most_saved_s);
  give_turn();
  if (second_ != nullptr) second_->give_turn();
}

void RenderQueue::finish(const FairQueue::Turn& turn, Work& work) {
  --encoding_;
  if (!work.job.outputs.empty()) {
    metrics_.render.add(work.result.draw_s);
    metrics_.encode.add(work.result.encode_s);
  }
  if (fair_queue_.knows(turn) && work.job.done) work.job.done(std::move(work.result));
  give_turn();
}

}  // namespace orrery::pipeline
