#pragma once

#include <string>
#include <string_view>

#include <cctz/time_zone.h>

namespace orrery::scene {

/// A time zone, between UTC and what its clocks show. Both are days from 2000-01-01 12:00. The rules are the
/// system's tzdata, which is kept up to date as ICU's copy is not.
class Zone {
 public:
  /// An IANA name, such as "Europe/Paris" or "UTC". Throws protocol::Error "bad_command".
  explicit Zone(std::string_view name);
  static bool exists(std::string_view name);

  std::string name() const { return zone_.name(); }
  double wall_days(double utc_days) const;
  /// An hour that the clocks skip is read as the hour after it, and one that they repeat as the later.
  double utc_days(double wall_days) const;

 private:
  cctz::time_zone zone_;
};

}  // namespace orrery::scene
