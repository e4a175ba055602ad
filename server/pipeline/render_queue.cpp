#include "server/pipeline/render_queue.hpp"

#include <algorithm>
#include <latch>
#include <utility>

namespace orrery::pipeline {

RenderQueue::RenderQueue(Options options, PipelineMetrics& metrics)
    : options_(std::move(options)),
      metrics_(metrics),
      spares_(options_.renderers + options_.encoders),
      loaders_(options_.loaders, "maps",
               options_.priority == Priority::classes ? Priority::usual : Priority::loading),
      encoders_(options_.encoders, "encode", options_.priority),
      stations_(options_.thread_name, options_.priority, options_.renderer, options_.renderers) {}

void RenderQueue::yield_to(RenderQueue& first) {
  first_ = &first;
  first.second_ = this;
}

Result RenderQueue::run_now(Job job) {
  Work work(std::move(job));
  RenderThread& thread = stations_.first().thread;
  do {
    thread.run([&] { work.draw(thread, spares_); });
    if (const auto load = work.take_loads()) load();
  } while (work.half_drawn);
  work.encode(options_.video_threads, spares_);
  return std::move(work.result);
}

void RenderQueue::request_turn(Lane& lane) {
  fair_queue_.request(lane, steady_s());
  give_turn_soon();
}

bool RenderQueue::revise(const Lane& lane, const scene::View& view) {
  const auto track = tracks_.find(&lane);
  return track != tracks_.end() && track->second.latest && track->second.latest->replace(view);
}

void RenderQueue::run_errand(bool /*for_class*/, std::function<void()> task, std::function<void()> done) {
  errands_.post([this, task = std::move(task), done = std::move(done)]() mutable {
    std::exchange(task, {})();
    options_.post(std::move(done));
  });
}

void RenderQueue::forget(Lane& lane) {
  fair_queue_.forget(lane);
  tracks_.erase(&lane);
  if (unfinished_.erase(&lane) == 0) return;
  resume_for_memory();
  load_stills();
  give_turn_soon();
}

int RenderQueue::rivals_of(const Lane& lane) const {
  const auto track = tracks_.find(&lane);
  const int others = fair_queue_.urgent_lanes() + drawing_ - drawing_spare_ -
                     (track != tracks_.end() ? track->second.turns : 0) +
                     (first_ != nullptr && first_->has_drawn_lately() ? 1 : 0);
  return others / std::max(options_.renderers / 2, 1);
}

bool RenderQueue::takes_turn() const {
  // Bounds the memory of drawn frames when the encoders are the slower part, as beside a GPU.
  if (drawing_ + encoding_ >= 2 * options_.renderers + options_.encoders) return false;
  if (first_ == nullptr || !first_->has_drawn_lately()) return drawing_ < 2 * options_.renderers;
  const int own = std::max(options_.renderers / 2, 1);
  return drawing_ < (first_->drawing_ == 0 || credit_s_ > 0 ? own : own - 1);
}

bool RenderQueue::has_drawn_lately() const { return drawing_ > 0 || steady_s() < drew_at_s_ + 2; }

bool RenderQueue::can_take(const Lane& lane) const {
  const auto found = tracks_.find(&lane);
  if (found == tracks_.end() || found->second.turns == 0) return true;
  return found->second.may_follow && found->second.station->turns < 2;
}

Station& RenderQueue::station_for(const FairQueue::Turn& turn, const Work& work) {
  Track& track = tracks_.at(turn.lane);
  const bool moves = work.job.detail != picture::Detail::still && !turn.spare;
  if (moves) track.moved_at_s = steady_s();
  if (track.turns > 0) return *track.station;
  if (!moves || steady_s() < track.shuns_solos_until_s) return stations_.shared();
  const int rivals = rivals_of(*turn.lane);
  Station& station = stations_.for_motion(*turn.lane, rivals);
  if (rivals == 0 && tracks_.size() > 1 && track.rehearsals > 0 && stations_.busy() == 0 &&
      moves_alone(track)) {
    --track.rehearsals;
    rehearse(work.job);
  }
  return station;
}

/// Between another's frames the solos are idle too, but its next frame would wait for a rehearsal.
bool RenderQueue::moves_alone(const Track& track) const {
  constexpr double pause_s = 0.25;
  return std::ranges::none_of(tracks_, [&](const auto& entry) {
    return &entry.second != &track && entry.second.moved_at_s > track.moved_at_s - pause_s;
  });
}

/// A solo takes a tenth of a second or more over its first picture of a kind. They draw a row of this one
/// now, so that it need not wait when someone else starts to move.
void RenderQueue::rehearse(const Job& job) {
  for (Station* solo : stations_.solos()) {
    ++solo->turns;
    solo->thread.post([this, solo, view = std::shared_ptr(job.view->clone()), viewport = job.viewport] {
      Work work({.view = view, .viewport = viewport, .detail = picture::Detail::motion, .outputs = {{}}});
      work.draw(solo->thread, spares_, viewport.width_px);
      solo->thread.rest_later([this] { spares_.clear(); });
      options_.post([this, solo] {
        --solo->turns;
        give_turn();
      });
    });
  }
}

void RenderQueue::give_turn_soon() {
  if (!takes_turn() || std::exchange(turn_posted_, true)) return;
  options_.post([this] {
    turn_posted_ = false;
    give_turn();
  });
}

void RenderQueue::give_turn() {
  while (takes_turn()) {
    const bool anyone_idles = stations_.busy() < options_.renderers;
    const auto is_ready = [this](const Lane& lane) { return can_take(lane); };
    std::optional<FairQueue::Turn> turn = fair_queue_.next(steady_s(), is_ready, anyone_idles);
    if (!turn && (first_ == nullptr || first_->drawing_ == 0))
      turn = fair_queue_.next_spare(steady_s(), is_ready);
    if (!turn) return;
    if (std::shared_ptr<Work> work = work_for(*turn)) {
      draw(*turn, std::move(work));
    } else {
      fair_queue_.pass(*turn);
    }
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
    work = std::make_shared<Work>(std::move(*job));
    tracks_[turn.lane].latest = work->view;
  } else {
    return nullptr;
  }
  work->result.waited_s += turn.waited_s;
  if (has_memory_for(*turn.lane, *work)) return work;
  unfinished_[turn.lane] = {std::move(work), turn, Awaits::memory};
  return nullptr;
}

int RenderQueue::band_px(const Lane& lane, const Work& work) const {
  // In software a million moving pixels take about 20 ms, and still ones twice as long.
  const bool beside_class = first_ != nullptr && first_->has_drawn_lately();
  // Whoever comes next waits for the end of a spare turn, so among people those are short.
  if (lane.takes_spare_turns()) return beside_class || steady_s() < wanted_at_s_ + 2 ? 80'000 : 2'200'000;
  const bool is_contended = rivals_of(lane) > 0 || fair_queue_.anyone_waits();
  const int moving_px = beside_class ? 500'000 : is_contended ? 1'100'000 : 4'400'000;
  return work.job.detail == picture::Detail::still ? moving_px / 2 : moving_px;
}

bool RenderQueue::has_memory_for(const Lane& lane, const Work& work) const {
  constexpr long most_half_drawn_px = 40'000'000;
  if (work.rows_drawn > 0 || work.pixels() <= band_px(lane, work)) return true;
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

void RenderQueue::load(Unfinished& unfinished) {
  unfinished.awaits = Awaits::map;
  loaders_.post([this, turn = unfinished.turn, load = unfinished.work->take_loads()] {
    load();
    options_.post([this, turn] {
      if (fair_queue_.knows(turn)) resume(unfinished_.at(turn.lane));
      give_turn();
    });
  });
}

/// A clip is left out, since it may wait for its turn without end.
bool RenderQueue::is_rationed(const Unfinished& unfinished) {
  return unfinished.work->job.detail == picture::Detail::still && unfinished.work->rows_drawn == 0 &&
         !unfinished.turn.lane->takes_spare_turns();
}

/// A still keeps what it has loaded until it is drawn, outside any cache's budget, so few may be that far.
void RenderQueue::load_stills() {
  if (awaiting_loader_.empty()) return;
  auto loaded = std::ranges::count_if(unfinished_, [](const auto& entry) {
    const Unfinished& one = entry.second;
    return is_rationed(one) && one.awaits != Awaits::loader && one.work->loads_run > 0;
  });
  for (; loaded < options_.loaders && !awaiting_loader_.empty(); awaiting_loader_.pop_front()) {
    if (!fair_queue_.knows(awaiting_loader_.front())) continue;
    load(unfinished_.at(awaiting_loader_.front().lane));
    ++loaded;
  }
}

/// Each step hands its reference on, so that the job's callbacks end on the network thread.
void RenderQueue::draw(const FairQueue::Turn& turn, std::shared_ptr<Work> work) {
  const int most_px = band_px(*turn.lane, *work);
  Track& track = tracks_[turn.lane];
  Station& station = station_for(turn, *work);
  if (!track.encoding) track.encoding = encoders_.make_strand();
  track.station = &station;
  track.may_follow = false;
  ++track.turns;
  ++station.turns;
  ++drawing_;
  if (turn.spare) ++drawing_spare_;
  if (!turn.spare) wanted_at_s_ = steady_s();
  work->renderers_at_work = stations_.busy();
  station.thread.post(
      [this, turn, most_px, &station, encode = track.encoding, work = std::move(work)]() mutable {
        const double used_s = work->draw(station.thread, spares_, most_px, [&] {
          // The lane's next job may not suit a solo.
          if (!station.is_solo) options_.post([this, turn] { allow_next(turn); });
        });
        const bool is_drawn = !work->half_drawn;
        const bool resumed = work->resumed;
        if (std::function<void()> load = is_drawn ? work->take_loads() : nullptr)
          loaders_.post(std::move(load));
        // The encoder gets the frame before the turn ends, or the lane's next could pass it on another
        // thread.
        const auto ended = std::make_shared<std::latch>(1);
        if (is_drawn) {
          encode([this, turn, ended, work = std::exchange(work, {})]() mutable {
            work->encode(options_.video_threads, spares_);
            ended->wait();
            options_.post([this, turn, work = std::move(work)] { finish(turn, *work); });
          });
        }
        options_.post([this, turn, used_s, resumed, &station, rest = std::move(work)]() mutable {
          end_turn(turn, used_s, resumed, station, std::move(rest));
        });
        ended->count_down();
        station.thread.rest_later([this] { spares_.clear(); });
      });
}

void RenderQueue::allow_next(const FairQueue::Turn& turn) {
  if (!fair_queue_.knows(turn)) return;
  tracks_.at(turn.lane).may_follow = true;
  give_turn();
}

void RenderQueue::end_turn(const FairQueue::Turn& turn, double used_s, bool resumed, Station& station,
                           std::shared_ptr<Work> unfinished) {
  --station.turns;
  --drawing_;
  if (turn.spare) --drawing_spare_;
  drew_at_s_ = steady_s();
  if (!unfinished) ++encoding_;
  if (fair_queue_.knows(turn)) --tracks_.at(turn.lane).turns;
  if (fair_queue_.knows(turn) && unfinished) {
    Unfinished& kept = unfinished_[turn.lane] = {std::move(unfinished), turn};
    if (!kept.work->awaits_map) {
      resume(kept);
    } else if (station.is_solo) {
      tracks_.at(turn.lane).shuns_solos_until_s = drew_at_s_ + 0.25;
      resume(kept);
    } else if (is_rationed(kept)) {
      kept.awaits = Awaits::loader;
      awaiting_loader_.push_back(turn);
    } else {
      load(kept);
    }
  } else if (resumed) {
    // The job's own turns have used up whatever the lane asked for meanwhile.
    if (fair_queue_.knows(turn)) fair_queue_.request(*turn.lane, drew_at_s_);
    resume_for_memory();
  }
  fair_queue_.charge(turn, used_s, drew_at_s_);
  load_stills();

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
