#include "server/scene/code_city/replay_clock.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "protocol/error.hpp"
#include "protocol/text.hpp"
#include "server/scene/common/controls.hpp"

namespace orrery::scene::code_city {
namespace {

constexpr double slowest_replay_rate = 0.01;

double within_replay_rates(double rate) {
  return std::copysign(std::clamp(std::abs(rate), slowest_replay_rate, ReplayClock::fastest_rate), rate);
}

}  // namespace

ReplayClock::ReplayClock(const protocol::Link& link, std::uint32_t ticks, double unix_s)
    : ticks_(ticks), rate_(natural_rate()) {
  if (const auto arguments = link.token("time")) read_token(*arguments);
  double position = playing_ && rate_ > 0 ? 0 : last();
  if (const auto text = link.key("tick")) {
    const double number = protocol::as_number(*text).value_or(-1);
    if (number < 0 || number > 1e9 || number != std::floor(number))
      protocol::refuse_link_value("tick", *text, "a whole number from 0");
    if (number >= ticks) stray_tick_ = static_cast<std::uint32_t>(number);
    position = std::min<double>(number, last());
  }
  set(position, unix_s);
}

double ReplayClock::natural_rate() const {
  constexpr double longest_s = 60;
  return std::max(usual_rate, std::ceil(ticks_ / longest_s));
}

void ReplayClock::read_token(std::string_view arguments) {
  timed_ = playing_ = true;
  for (const std::string_view argument : protocol::split(arguments, ',')) {
    if (argument == "pause") playing_ = false;
    if (argument == "loop") loops_ = true;
    if (!argument.starts_with("rate=")) continue;
    const double rate = protocol::read_number("rate", argument.substr(5), -fastest_rate, fastest_rate);
    if (rate == 0) playing_ = false;
    if (rate != 0) rate_ = within_replay_rates(rate);
  }
}

std::optional<std::string> ReplayClock::fault() const {
  if (!stray_tick_) return std::nullopt;
  if (ticks_ == 0) return "This city has no history, so it has no ticks. Make one with make-city --history.";
  return fmt::format("This city has no tick {}: its ticks run from 0 to {}.", *stray_tick_, last());
}

double ReplayClock::seconds_until_next_tick() const {
  if (!playing_ || ticks_ == 0) return std::numeric_limits<double>::infinity();
  return 1 / std::abs(rate_);
}

void ReplayClock::set(double position, double unix_s) {
  position_ = set_to_ = position;
  set_at_unix_s_ = unix_s;
}

void ReplayClock::advance(double elapsed_s, double unix_s) {
  if (!playing_ || ticks_ == 0) return;
  position_ += elapsed_s * rate_;
  if (loops_) {
    position_ = std::clamp(position_ - std::floor(position_ / ticks_) * ticks_, 0.0, ticks_ - 1e-6);
  } else if (rate_ > 0 ? position_ >= last() : position_ < 0) {
    playing_ = false;
    set(rate_ > 0 ? last() : 0, unix_s);
  }
}

void ReplayClock::play() {
  if (!playing_ && tick() == (rate_ > 0 ? last() : 0)) position_ = rate_ > 0 ? 0 : last();
  playing_ = true;
}

bool ReplayClock::take(const protocol::Command& command, double unix_s) {
  const std::string& id = command.id;
  if (id == "pause") {
    if (switched(command, !playing_)) {
      playing_ = false;
    } else if (ticks_ > 0) {
      play();
    }
  } else if (id == "earlier" || id == "later") {
    playing_ = false;
    position_ = std::clamp<double>(tick() + (id == "later" ? 1.0 : -1.0), 0, last());
  } else if (id == "playThrough") {
    // It rests a moment at the end.
    const double seconds = 0.9 * number_of(command, 0.001, 1e6);
    if (timed_ || ticks_ < 2) return true;
    play();
    rate_ = within_replay_rates((last() - position_) / seconds);
  } else if (id != "tick" && id != "rate") {
    return false;
  } else if (ticks_ == 0) {
    throw protocol::Error("bad_command", fmt::format("This city has no history, so it has no {}.", id));
  } else if (id == "tick") {
    position_ = std::floor(number_of(command, 0, last()));
    playing_ = false;
  } else if (const double rate = number_of(command, -fastest_rate, fastest_rate); rate != 0) {
    rate_ = within_replay_rates(rate);
    play();
  } else {
    playing_ = false;
  }
  if (ticks_ > 0) stray_tick_.reset();
  set(position_, unix_s);
  return true;
}

void ReplayClock::write(protocol::Link& link) const {
  if (ticks_ > 0 || stray_tick_)
    link.keys.emplace_back("tick", std::to_string(ticks_ > 0 ? tick() : *stray_tick_));
  if (!playing_) return;
  const std::string rate = rate_ == natural_rate() ? "play" : fmt::format("rate={}", rate_);
  link.tokens.emplace_back("time", rate + (loops_ ? ",loop" : ""));
}

nlohmann::json ReplayClock::status() const {
  return {{"ticks", ticks_}, {"tick", set_to_},     {"atUnixS", set_at_unix_s_},
          {"rate", rate_},   {"paused", !playing_}, {"loop", loops_}};
}

}  // namespace orrery::scene::code_city
