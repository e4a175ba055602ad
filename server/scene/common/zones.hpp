#pragma once

#include <memory>
#include <string_view>

#include <unicode/timezone.h>

namespace orrery::scene {

/// A time zone, between UTC and what its clocks show. Both are days from 2000-01-01 12:00.
class Zone {
 public:
  /// An IANA name, such as "Europe/Paris" or "UTC". Throws protocol::Error "bad_command".
  explicit Zone(std::string_view name);

  double wall_days(double utc_days) const;
  /// An hour that the clocks skip is read as the hour after it, and one that they repeat as the later.
  double utc_days(double wall_days) const;

 private:
  double offset_days(double days, bool on_the_wall) const;

  std::unique_ptr<icu::TimeZone> zone_;
};

}  // namespace orrery::scene
