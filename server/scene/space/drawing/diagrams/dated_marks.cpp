#include "server/scene/space/drawing/diagrams/dated_marks.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/core.h>

#include "server/astro/calendar.hpp"
#include "server/astro/units.hpp"
#include "server/scene/common/zones.hpp"

namespace orrery::scene::space {
namespace {

constexpr std::array short_months{"Jan", "Feb", "Mar", "Apr", "May", "Jun",
                                  "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};

astro::CivilTime civil_in_use(double days) {
  return astro::civil_from_utc_days(days, astro::calendar_in_use(days));
}

std::string year_text(int year) { return year > 0 ? std::to_string(year) : fmt::format("{} BC", 1 - year); }

std::vector<DatedMark> clock_marks(double from_days, double to_days, long step_s,
                                   std::string_view zone_name) {
  constexpr long day_s = 86400;
  const Zone zone(zone_name.empty() ? "UTC" : zone_name);
  // Whole seconds from a midnight. The clocks at the middle stand for the whole, so that steps stay even.
  const double middle_days = (from_days + to_days) / 2;
  const long ahead_s = std::lround((zone.wall_days(middle_days) - middle_days + 0.5) * day_s);
  std::vector<DatedMark> marks;
  for (auto step = std::lround(std::ceil((from_days * day_s + ahead_s) / step_s));
       step * step_s - ahead_s <= to_days * day_s; ++step) {
    const double days = static_cast<double>(step * step_s - ahead_s) / day_s;
    const long second = (std::lround((zone.wall_days(days) + 0.5) * day_s) % day_s + day_s) % day_s;
    std::string text = fmt::format("{:02}:{:02}", second / 3600, second / 60 % 60);
    if (step_s < 60) text += fmt::format(":{:02}", second % 60);
    if (zone_name.empty()) text += " UTC";
    if (second == 0 && step_s >= 2 * 3600L) text = short_date(zone.wall_days(days) + 0.5);
    marks.push_back({days, std::move(text), step % 2 == 0});
  }
  return marks;
}

std::vector<DatedMark> day_marks(double from_days, double to_days, int step) {
  std::vector<DatedMark> marks;
  for (auto noon = std::lround(std::ceil(from_days + 0.5)); noon - 0.5 <= to_days; ++noon) {
    const int day = civil_in_use(noon).day;
    // The 31st would crowd the 1st.
    if ((day - 1) % step == 0 && (step == 1 || day < 31))
      marks.push_back({noon - 0.5, short_date(noon), day == 1});
  }
  return marks;
}

std::vector<DatedMark> month_marks(double from_days, double to_days, int step) {
  const bool spans_years = to_days - from_days > 400;
  std::vector<DatedMark> marks;
  const astro::Calendar calendar = astro::calendar_in_use(from_days);
  double next_days = astro::utc_days_from_civil({.year = civil_in_use(from_days).year}, calendar);
  while (next_days <= to_days) {
    const double days = next_days;
    next_days = astro::add_months(days, std::min(step, 12));
    const astro::CivilTime date = civil_in_use(days + 0.5);
    if (days < from_days || (date.year * 12 + date.month - 1) % step != 0) continue;
    const std::string text = step >= 12 ? year_text(date.year)
                             : spans_years
                                 ? fmt::format("{} {}", short_months.at(date.month - 1), year_text(date.year))
                                 : short_date(days + 0.5);
    marks.push_back({days, text, step >= 12 ? date.year % 10 == 0 : date.month % 3 == 1});
  }
  return marks;
}

}  // namespace

std::vector<DatedMark> dated_marks(double from_days, double to_days, int most, std::string_view zone) {
  const double least_days = (to_days - from_days) / most;
  for (const long step_s : {1, 5, 10, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10800, 21600, 43200}) {
    if (step_s >= least_days * astro::day_s) return clock_marks(from_days, to_days, step_s, zone);
  }
  for (const int step : {1, 2, 5, 10}) {
    if (step >= least_days) return day_marks(from_days, to_days, step);
  }
  constexpr std::array month_steps{1, 2, 3, 6, 12, 24, 60, 120};
  const auto* step = std::lower_bound(month_steps.begin(), month_steps.end() - 1, least_days / 30.4);
  return month_marks(from_days, to_days, *step);
}

std::string short_date(double utc_days) {
  const astro::CivilTime date = civil_in_use(utc_days);
  return fmt::format("{} {}", date.day, short_months.at(date.month - 1));
}

}  // namespace orrery::scene::space
