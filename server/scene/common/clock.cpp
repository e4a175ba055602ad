#include "server/scene/common/clock.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "protocol/error.hpp"
#include "server/astro/calendar.hpp"
#include "server/astro/units.hpp"

namespace orrery::scene {
namespace {

struct ClockStep {
  std::string_view name;
  double days;
  int months;
};

constexpr auto clock_steps = std::to_array<ClockStep>({{"minute", 1.0 / 1440, 0},
                                                       {"hour", 1.0 / 24, 0},
                                                       {"day", 1, 0},
                                                       {"week", 7, 0},
                                                       {"month", 0, 1},
                                                       {"year", 0, 12}});

}  // namespace

double Clock::utc_days() const { return set_to_days_ + run_s_ / astro::day_s; }

double Clock::seconds_until_end() const {
  if (paused_) return std::numeric_limits<double>::infinity();
  return (std::copysign(astro::furthest_utc_days, rate_) - utc_days()) * astro::day_s / rate_;
}

void Clock::advance(double elapsed_s, double unix_s) {
  if (paused_) return;
  run_s_ += elapsed_s * rate_;
  if (std::abs(utc_days()) > astro::furthest_utc_days) set_paused(true, unix_s);
}

void Clock::set_time(double utc_days, double unix_s) {
  set_to_days_ = std::clamp(utc_days, -astro::furthest_utc_days, astro::furthest_utc_days);
  set_at_unix_s_ = unix_s;
  run_s_ = 0;
}

void Clock::set_rate(double rate, double unix_s) {
  set_paused(paused_ || rate == 0, unix_s);
  if (rate != 0) rate_ = std::copysign(std::clamp(std::abs(rate), slowest_rate, fastest_rate), rate);
}

void Clock::set_paused(bool paused, double unix_s) {
  set_time(utc_days(), unix_s);
  paused_ = paused;
}

void Clock::step(std::string_view amount, double unix_s) {
  const int sign = amount.starts_with('-') ? -1 : 1;
  const std::string_view name = amount.substr(sign < 0 || amount.starts_with('+') ? 1 : 0);
  const auto* row = std::ranges::find(clock_steps, name, &ClockStep::name);
  if (row == clock_steps.end()) {
    throw protocol::Error("bad_command", "A step is + or -, then minute, hour, day, week, month or year.");
  }
  set_time(
      row->months == 0 ? utc_days() + sign * row->days : astro::add_months(utc_days(), sign * row->months),
      unix_s);
}

void Clock::read_token(const protocol::Link& link, double unix_s) {
  for (const std::string_view argument : protocol::split_link_text(link.token("time").value_or(""), ',')) {
    if (argument == "pause") set_paused(true, unix_s);
    if (argument.starts_with("rate=")) {
      set_rate(protocol::read_number("rate", argument.substr(5), -fastest_rate, fastest_rate), unix_s);
    }
  }
}

void Clock::write_token(protocol::Link& link) const {
  std::string arguments = paused_ ? "pause" : "";
  if (rate_ != 1) arguments += fmt::format("{}rate={}", paused_ ? "," : "", rate_);
  if (!arguments.empty()) link.tokens.emplace_back("time", arguments);
}

nlohmann::json Clock::status() const {
  return {{"t", set_to_days_}, {"atUnixS", set_at_unix_s_}, {"rate", rate_}, {"paused", paused_}};
}

double read_time(std::string_view text, double unix_s) {
  const std::string word = protocol::link_name(text);
  if (word == "now" || word == "tonight") return astro::utc_days_from_unix(unix_s);
  std::optional<double> days = protocol::as_number(text, "jd");
  if (!days) days = astro::read_iso(text);
  if (!days) {
    protocol::refuse_link_value(
        "t", text, "days from 2000-01-01 12:00, a date such as 2024-04-08T18:42:37Z, now or tonight");
  }
  if (std::abs(*days) > astro::furthest_utc_days) {
    protocol::refuse_link_value("t", text, "within 2191500 days (6,000 years) of 2000-01-01");
  }
  return *days;
}

std::string write_time(double utc_days, int decimals) {
  return protocol::write_number(utc_days, decimals, 5) + "jd";
}

}  // namespace orrery::scene
