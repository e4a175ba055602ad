#pragma once

#include <algorithm>
#include <vector>

#include "server/sky/system.hpp"

namespace orrery::sky {

/// A star's granules change in about ten minutes, and are a thirtieth of its radius as they are drawn.
inline constexpr double granules_rad_s = 1.0 / 30 / 600;

/// Everything that an observer could see move, between two moments. Light time is left out.
struct Motions {
  struct Mover {
    Target target;
    glm::dvec3 now_m{0};  ///< From the observer, ICRF.
    glm::dvec3 later_m{0};
    double radius_m = 0;
    double spin_rad_s = 0;
    double surface_m_s = 0;  ///< Of what moves across it, such as an eclipse's shadow.
  };

  /// For things that are all round, or too many to list.
  void add_background(double rad_s) { background_rad_s = std::max(background_rad_s, rad_s); }

  double elapsed_s = 0;
  std::vector<Target> chosen;  ///< These are listed even if they are small ones of a crowd.
  std::vector<Mover> movers;
  double background_rad_s = 0;
};

inline Motions motions_between(const System& now, const System& later, double elapsed_s,
                               std::vector<Target> chosen) {
  Motions motions{.elapsed_s = elapsed_s, .chosen = std::move(chosen)};
  for (const ObjectKind* kind : all_kinds()) {
    if (kind->list_motions != nullptr) kind->list_motions(now, later, motions);
  }
  return motions;
}

}  // namespace orrery::sky
