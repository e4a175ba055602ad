#include "server/almanac/roots.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>

#include <boost/math/tools/minima.hpp>
#include <boost/math/tools/toms748_solve.hpp>

namespace orrery::almanac {
namespace {

constexpr double tolerance_days = 1e-6;

struct Sample {
  double days;
  double value;
};

double zero_within(const Curve& curve, const Sample& from, const Sample& to) {
  std::uintmax_t rounds = 50;
  const auto close = [](double a, double b) { return std::abs(a - b) < tolerance_days; };
  const auto [low, high] =
      boost::math::tools::toms748_solve(curve, from.days, to.days, from.value, to.value, close, rounds);
  return (low + high) / 2;
}

/// Visits each three samples in a row. They lie on multiples of the step, so that an answer does not depend
/// on where the search began.
void scan(const Curve& curve, double from_days, double to_days, double step_days,
          const std::function<void(const Sample&, const Sample&, const Sample&)>& visit) {
  const auto sample = [&](long long step) {
    const double days = static_cast<double>(step) * step_days;
    return Sample{days, curve(days)};
  };
  long long step = std::llround(std::floor(from_days / step_days));
  for (Sample before = sample(step - 1), middle = sample(step); before.days < to_days;) {
    const Sample after = sample(++step);
    visit(before, middle, after);
    before = middle;
    middle = after;
  }
}

}  // namespace

double zero_between(const Curve& curve, double from_days, double to_days) {
  return zero_within(curve, {from_days, curve(from_days)}, {to_days, curve(to_days)});
}

double zero_near(const Curve& curve, double days, double slope_per_day) {
  double value = curve(days);
  for (int round = 0; round < 20; ++round) {
    const double step_days = -value / slope_per_day;
    days += step_days;
    // The secant method: what is left after so small a step is far smaller.
    if (std::abs(step_days) < 10 * tolerance_days) break;
    const double next = curve(days);
    slope_per_day = (next - value) / step_days;
    value = next;
  }
  return days;
}

double least_between(const Curve& curve, double from_days, double to_days) {
  // Brent's tolerance is relative, so the time is counted from the middle.
  const double middle = (from_days + to_days) / 2;
  const auto shifted = [&](double days) { return curve(middle + days); };
  std::uintmax_t rounds = 60;
  return middle +
         boost::math::tools::brent_find_minima(shifted, from_days - middle, to_days - middle, 20, rounds)
             .first;
}

std::vector<Crossing> crossings(const Curve& curve, double from_days, double to_days, double step_days) {
  std::vector<Crossing> found;
  const auto add = [&](const Sample& from, const Sample& to) {
    const double days = zero_within(curve, from, to);
    if (days >= from_days && days < to_days) found.push_back({days, to.value > 0});
  };
  scan(curve, from_days, to_days, step_days,
       [&](const Sample& before, const Sample& middle, const Sample& after) {
         if ((middle.value > 0) != (after.value > 0)) return add(middle, after);
         const double side = middle.value > 0 ? 1 : -1;
         const double fall = side * (before.value - middle.value);
         const double climb = side * (after.value - middle.value);
         if (fall <= 0 || climb < 0 || side * middle.value > fall + climb) return;
         const double days =
             least_between([&](double t) { return side * curve(t); }, before.days, after.days);
         const Sample turn{days, curve(days)};
         if (side * turn.value >= 0) return;
         add(before, turn);
         add(turn, after);
       });
  std::ranges::sort(found, {}, &Crossing::days);
  return found;
}

std::vector<double> minima(const Curve& curve, double from_days, double to_days, double step_days,
                           double worth_below) {
  std::vector<double> found;
  scan(curve, from_days, to_days, step_days,
       [&](const Sample& before, const Sample& middle, const Sample& after) {
         if (middle.value >= before.value || middle.value > after.value || middle.value > worth_below) return;
         const double days = least_between(curve, before.days, after.days);
         if (days >= from_days && days < to_days) found.push_back(days);
       });
  return found;
}

}  // namespace orrery::almanac
