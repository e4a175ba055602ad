#include "server/clip/playback.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "protocol/error.hpp"
#include "server/astro/calendar.hpp"
#include "server/scene/common/easing.hpp"

namespace orrery::clip {
namespace {

picture::Viewport viewport_for(const Script& script, std::string_view language) {
  const int width = script.format.width;
  const int height = script.is_lesson ? std::min(width, script.format.height) : script.format.height;
  const double ratio = script.fits ? std::max(1.0, std::min(width, height) / 720.0) : 1;
  return {width / ratio, height / ratio, width, height, 1, language};
}

bool has_command(const scene::Scene& scene, std::string_view id) {
  return std::ranges::count(scene.commands(), id, &scene::CommandRow::id) > 0;
}

/// False if it did not start a flight.
bool start_flight(scene::Opened& to, const scene::Opened& from) {
  if (to.scene == from.scene) to.view->arrive_from(*from.view);
  return to.view->in_transit();
}

/// A flight runs through all the time between its ends, and days and nights that pass in a few frames flash.
bool are_hours_apart(const scene::View& one, const scene::View& other) {
  constexpr double most_days = 3.0 / 24;
  return std::abs(astro::read_iso(one.utc()).value_or(0) - astro::read_iso(other.utc()).value_or(0)) >
         most_days;
}

/// On a screen.
double natural_flight_s(const scene::View& view, const scene::Context& context) {
  constexpr double step_s = 0.05;
  constexpr int most_steps = 200;
  const std::unique_ptr<scene::View> trial = view.clone();
  int steps = 0;
  for (; steps < most_steps && trial->in_transit(); ++steps) trial->advance(step_s, context);
  return steps * step_s;
}

}  // namespace

Playback::Playback(Script script, const scene::Opener& scenes, double unix_s, std::string_view language)
    : script_(std::move(script)),
      context_{.viewport = viewport_for(script_, language), .unix_s = unix_s, .fits_subject = script_.fits},
      opened_unix_s_(unix_s) {
  for (const Shot& shot : script_.shots) {
    try {
      views_.push_back(open(shot, scenes));
    } catch (const protocol::Error& error) {
      if (!script_.is_lesson) throw;
      throw protocol::Error("bad_lesson", fmt::format("Step {}: {}", views_.size() + 1, error.what()));
    }
    shows_real_time_ |= views_.back().view->opened_at_real_time();
    if (!shot.flight_s) continue;
    scene::Opened trial{views_.back().scene, views_.back().view->clone()};
    if (!start_flight(trial, views_[views_.size() - 2])) {
      throw protocol::Error("bad_clip",
                            "There is no flight between these two views. They must be different views of the "
                            "solar system, of one globe or of one city.");
    }
  }
}

scene::Opened Playback::open(const Shot& shot, const scene::Opener& scenes) const {
  scene::Opened opened = scenes.open(shot.link, context_);
  opened.view->require_whole();
  if (!shot.rate && !script_.is_lesson && has_command(*opened.scene, "playThrough"))
    opened.view->apply(protocol::Command{"playThrough", 1.0 * shot.frames / script_.format.fps}, context_);
  if (!shot.rate) return opened;
  const bool stops = shot.rate == 0;
  if (!stops && has_command(*opened.scene, "rate")) {
    opened.view->apply(protocol::Command{"rate", *shot.rate}, context_);
  } else if (!stops && shot.rate != 1) {
    throw protocol::Error("bad_clip", "The rate of this view can only be 0 or 1. Set its speed in the link.");
  }
  if (!has_command(*opened.scene, "pause")) return opened;
  try {
    opened.view->apply(protocol::Command{"pause", stops}, context_);
  } catch (const protocol::Error&) {
    // A view with no clock is as good as stopped.
    if (!stops) throw;
  }
  return opened;
}

void Playback::begin_shot() {
  const Shot& shot = script_.shots[shot_];
  played_s_ = flight_step_s_ = 0;
  context_.unix_s = opened_unix_s_;
  if (shot_ == 0) return;
  const bool may_fly = shot.flight_s || !are_hours_apart(*views_[shot_].view, *views_[shot_ - 1].view);
  if (may_fly && start_flight(views_[shot_], views_[shot_ - 1])) {
    const double fps = script_.format.fps;
    const double natural_s = natural_flight_s(*views_[shot_].view, context_);
    const double wanted_s = shot.flight_s.value_or(std::min(natural_s, shot.frames / fps / 2));
    flight_step_s_ = natural_s / std::max(wanted_s * fps, 1.0);
  }
  views_[shot_ - 1] = {};
}

Frame Playback::next() {
  if (index_ == 0) begin_shot();
  scene::View& view = *views_[shot_].view;
  const bool flies = flight_step_s_ > 0 && view.in_transit();
  // A flight starts from the frame before, which must not be shown twice.
  if (index_ > 0 || flies) {
    const double step_s = flies ? flight_step_s_ : 1.0 / script_.format.fps;
    played_s_ += step_s;
    context_.unix_s = opened_unix_s_ + played_s_;
    view.advance(step_s, context_);
  }
  const int frames = script_.shots[shot_].frames;
  Frame frame{.view = view.clone(), .shot = shot_, .index = index_, .ends_shot = index_ + 1 == frames};
  if (shot_ > 0 && flight_step_s_ == 0) {
    constexpr double dissolve_s = 0.8;
    const double dissolve_frames = std::min(dissolve_s * script_.format.fps, frames / 2.0);
    frame.earlier_share = static_cast<float>(1 - scene::eased(index_ + 1, 0, dissolve_frames));
  }
  if (++index_ == frames) {
    index_ = 0;
    ++shot_;
  }
  return frame;
}

}  // namespace orrery::clip
