#pragma once

#include <functional>
#include <vector>

/// When a smooth function of the time, in days, is zero or least. All are good to a tenth of a second.
namespace orrery::almanac {

using Curve = std::function<double(double days)>;

struct Crossing {
  double days = 0;
  bool rising = false;
};

/// The curve must have opposite signs at the two ends.
double zero_between(const Curve& curve, double from_days, double to_days);
/// For a curve that is close to a straight line of that slope.
double zero_near(const Curve& curve, double days, double slope_per_day);
double least_between(const Curve& curve, double from_days, double to_days);

/// In order. It finds two zeros within one step too, as long as the curve turns only once in two steps.
std::vector<Crossing> crossings(const Curve& curve, double from_days, double to_days, double step_days);
/// Its local minima, in order. Those that are sampled at over `worth_below` are left out.
std::vector<double> minima(const Curve& curve, double from_days, double to_days, double step_days,
                           double worth_below = 1e300);

}  // namespace orrery::almanac
