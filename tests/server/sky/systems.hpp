#pragma once

#include "server/astro/calendar.hpp"
#include "server/sky/system.hpp"
#include "tests/server/assets/support.hpp"

namespace orrery::sky {

inline int body_index(std::string_view slug) { return assets::library().find_body(slug).value(); }
inline double utc_of(std::string_view iso) { return astro::read_iso(iso).value(); }

inline System system_at(std::string_view anchor, const astro::Instant& time) {
  return {assets::library(), {.time = time, .anchor = body_target(body_index(anchor))}};
}
inline System system_at(std::string_view anchor, double utc_days) {
  return system_at(anchor, astro::Instant::from_utc(utc_days));
}

}  // namespace orrery::sky
