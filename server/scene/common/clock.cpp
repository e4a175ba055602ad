#include "server/scene/common/clock.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "protocol/error.hpp"
#include "protocol/text.hpp"
#include "server/astro/calendar.hpp"
#include "server/astro/units.hpp"
#include "server/scene/common/zones.hpp"

namespace orrery::scene {
namespace {

struct ClockStep {
  std::string_view name;
  double days;
  int months;
  bool keeps_hour = false;  ///< On the zone's clocks, even where those change.
};

/// From one passage of the equinox to the next.
constexpr double sidereal_day_s = 86164.0905;

constexpr auto clock_steps = std::to_array<ClockStep>({{"minute", 1.0 / 1440, 0},
                                                       {"hour", 1.0 / 24, 0},
                                                       {"solar-day", 1, 0},
                                                       {"sidereal-day", sidereal_day_s / astro::day_s, 0},
                                                       {"day", 1, 0, true},
                                                       {"week", 7, 0, true},
                                                       {"month", 0, 1, true},
                                                       {"year", 0, 12, true}});

constexpr auto duration_units =
    std::to_array<std::pair<std::string_view, double>>({{"y", astro::year_days* astro::day_s},
                                                        {"d", astro::day_s},
                                                        {"h", 3600},
                                                        {"min", 60},
                                                        {"m", 60},
                                                        {"s", 1}});

std::string write_jump(double jump_s) {
  return jump_s == sidereal_day_s ? "sidereal" : write_duration(jump_s);
}

/// To a tenth of a millisecond.
std::string write_span_end(double utc_days) { return write_time(utc_days, 9); }

}  // namespace

Clock Clock::present(double unix_s) {
  Clock clock(astro::utc_days_from_unix(unix_s), unix_s);
  clock.live_ = true;
  return clock;
}

double Clock::utc_days() const {
  return set_to_days_ + (jump_s_ > 0 ? run_s_ - std::fmod(run_s_, jump_s_) : run_s_) / astro::day_s;
}

double Clock::seconds_until_jump() const {
  return jump_s_ > 0 ? (jump_s_ - std::abs(std::fmod(run_s_, jump_s_))) / std::abs(rate_) : 0;
}

void Clock::set_jump(std::string_view text, double unix_s) {
  const std::string word = protocol::link_name(text);
  const double jump_s = word == "0"          ? 0
                        : word == "sidereal" ? sidereal_day_s
                                             : read_duration_s("every", text);
  if (jump_s == jump_s_) return;
  count_from(utc_days(), unix_s);
  jump_s_ = jump_s;
  live_ = false;
}

double Clock::end_days() const {
  if (since_days_)
    return rate_ > 0 ? std::max(*since_days_, *until_days_) : std::min(*since_days_, *until_days_);
  if (until_days_ && (*until_days_ - set_to_days_) * rate_ >= 0) return *until_days_;
  return std::copysign(astro::furthest_utc_days, rate_);
}

double Clock::seconds_until_end() const {
  if (paused_) return std::numeric_limits<double>::infinity();
  return std::max(0.0, (end_days() - utc_days()) * astro::day_s / rate_);
}

void Clock::advance(double elapsed_s, double unix_s) {
  if (paused_) return;
  // Elapsed time leaves out a machine's sleep.
  run_s_ = live_ ? unix_s - set_at_unix_s_ : run_s_ + elapsed_s * rate_;
  const double end = end_days();
  const double beyond_days = utc_days() - end;
  if (beyond_days * rate_ <= 0) return;
  if (since_days_) {
    const double start = end == *until_days_ ? *since_days_ : *until_days_;
    count_from(start + (jump_s_ > 0 ? 0 : std::fmod(beyond_days, end - start)), unix_s);
  } else {
    // Jumps keep their hour to the last. The sliver lets one land on the end despite rounding.
    run_s_ = (end - set_to_days_) * astro::day_s + std::copysign(1e-3, rate_);
    set_time(jump_s_ > 0 ? utc_days() : end, unix_s);
    paused_ = true;
  }
}

void Clock::count_from(double utc_days, double unix_s) {
  set_to_days_ = std::clamp(utc_days, -astro::furthest_utc_days, astro::furthest_utc_days);
  set_at_unix_s_ = unix_s;
  run_s_ = 0;
}

void Clock::set_time(double utc_days, double unix_s) {
  count_from(utc_days, unix_s);
  live_ = false;
  until_days_ = since_days_ = std::nullopt;
}

void Clock::set_rate(double rate, double unix_s) {
  set_paused(paused_ || rate == 0, unix_s);
  if (rate != 0) rate_ = std::copysign(std::clamp(std::abs(rate), slowest_rate, fastest_rate), rate);
  if (rate_ != 1) live_ = false;
}

void Clock::set_paused(bool paused, double unix_s) {
  if (live_ && !paused) return;
  count_from(utc_days(), unix_s);
  paused_ = paused;
  live_ = false;
}

void Clock::step(std::string_view text, double unix_s) {
  const auto words = protocol::split(text, ' ');
  const std::string_view amount = words.front();
  const Zone zone(words.size() > 1 ? words.back() : "UTC");
  const int sign = amount.starts_with('-') ? -1 : 1;
  const std::string_view name = amount.substr(sign < 0 || amount.starts_with('+') ? 1 : 0);
  const auto* row = std::ranges::find(clock_steps, name, &ClockStep::name);
  if (row == clock_steps.end()) {
    throw protocol::Error(
        "bad_command",
        "A step is + or -, then minute, hour, day, week, month or year, or solar-day or sidereal-day.");
  }
  const double wall_days = zone.wall_days(utc_days());
  const double calendar_days =
      row->months == 0 ? wall_days + sign * row->days : astro::add_months(wall_days, sign * row->months);
  set_time(row->keeps_hour ? zone.utc_days(calendar_days) : utc_days() + sign * row->days, unix_s);
}

void Clock::read_token(const protocol::Link& link, double unix_s) {
  const auto arguments = protocol::split(link.token("time").value_or(""), ',');
  const auto has = [&](std::string_view flag) { return std::ranges::count(arguments, flag) > 0; };
  const auto value = [&](std::string_view start) {
    std::optional<std::string_view> last;
    for (const std::string_view argument : arguments) {
      if (argument.starts_with(start)) last = argument.substr(start.size());
    }
    return last;
  };
  const auto rate = protocol::as_number(value("rate=").value_or("1"));
  if (!rate) protocol::refuse_link_value("rate", *value("rate="), "a number");
  // A step, which is Celestiary's, is the unit that the rate counts.
  set_rate(*rate * read_duration_s("step", value("step=").value_or("1s")), unix_s);
  if (has("pause")) set_paused(true, unix_s);
  set_jump(value("every=").value_or("0"), unix_s);

  const auto length = value("for=");
  const auto until = value("until=");
  if (!length && !until) {
    if (has("loop"))
      throw protocol::Error("bad_link", "The clock's loop needs an end, as in time:loop,for=10min.");
    return;
  }
  live_ = false;
  const double end = until
                         ? read_time(*until, unix_s, "until")
                         : utc_days() + std::copysign(read_duration_s("for", *length), rate_) / astro::day_s;
  until_days_ = std::clamp(end, -astro::furthest_utc_days, astro::furthest_utc_days);
  if (!has("loop")) return;
  const auto since = value("since=");
  since_days_ = since ? read_time(*since, unix_s, "since") : utc_days();
  if (std::abs(*until_days_ - *since_days_) * astro::day_s < 0.01) {
    throw protocol::Error("bad_link", "The clock's loop ends where it starts.");
  }
}

void Clock::write_token(protocol::Link& link) const {
  std::string arguments = paused_ ? ",pause" : "";
  if (rate_ != 1) arguments += fmt::format(",rate={}", rate_);
  if (jump_s_ > 0) arguments += ",every=" + write_jump(jump_s_);
  if (since_days_) arguments += ",loop,since=" + write_span_end(*since_days_);
  if (until_days_) arguments += ",until=" + write_span_end(*until_days_);
  if (!arguments.empty()) link.tokens.emplace_back("time", arguments.substr(1));
}

nlohmann::json Clock::status() const {
  nlohmann::json status{{"t", set_to_days_},
                        {"atUnixS", set_at_unix_s_},
                        {"rate", rate_},
                        {"paused", paused_},
                        {"live", live_}};
  if (jump_s_ > 0) status["every"] = jump_s_;
  if (until_days_) status["until"] = *until_days_;
  if (since_days_) status["since"] = *since_days_;
  return status;
}

double read_time(std::string_view text, double unix_s, std::string_view name) {
  const std::string word = protocol::link_name(text);
  if (word == "now" || word == "tonight") return astro::utc_days_from_unix(unix_s);
  std::optional<double> days = protocol::as_number(text, "jd");
  if (!days) days = astro::read_iso(text);
  if (!days && text.find(':') != std::string_view::npos && astro::read_iso(text.substr(0, text.rfind(' ')))) {
    // CST, IST and BST each name several zones.
    protocol::refuse_link_value(
        name, text, "in UTC, or have an offset in place of the zone's name, as in 2024-04-08 13:42 -05:00");
  }
  if (!days) {
    protocol::refuse_link_value(
        name, text, "days from 2000-01-01 12:00, a date such as 2024-04-08T18:42:37Z, now or tonight");
  }
  if (std::abs(*days) > astro::furthest_utc_days) {
    protocol::refuse_link_value(name, text, "within 2191500 days (6,000 years) of 2000-01-01");
  }
  return *days;
}

double read_duration_s(std::string_view name, std::string_view text) {
  for (const auto& [unit, seconds] : duration_units) {
    const auto count = protocol::as_number(text) ? std::nullopt : protocol::as_number(text, unit);
    if (count && *count > 0 && *count * seconds <= astro::furthest_utc_days * astro::day_s)
      return *count * seconds;
  }
  protocol::refuse_link_value(name, text, "a length of time that ends in s, min, h or d, or in y for years");
}

std::string write_duration(double seconds) {
  const auto* unit = std::find_if(duration_units.begin(), duration_units.end() - 1,
                                  [&](const auto& one) { return std::fmod(seconds, one.second) == 0; });
  return fmt::format("{}{}", seconds / unit->second, unit->first);
}

std::string write_time(double utc_days, int decimals) {
  return protocol::write_number(utc_days, decimals, 5) + "jd";
}

}  // namespace orrery::scene
