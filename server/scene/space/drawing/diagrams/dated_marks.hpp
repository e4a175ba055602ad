#pragma once

#include <string>
#include <string_view>
#include <vector>

/// Round times to mark along a path. Times are UTC days.
namespace orrery::scene::space {

struct DatedMark {
  double utc_days;
  std::string text;
  bool major;  ///< Rounder than its neighbours, so it is named first.
};

/// At the finest round step that gives about `most`. Hours are those of `zone`, or without one of UTC, and a
/// date stands for its first moment in UTC.
std::vector<DatedMark> dated_marks(double from_days, double to_days, int most, std::string_view zone);

/// "21 Jun"
std::string short_date(double utc_days);

}  // namespace orrery::scene::space
