#pragma once

#include <string>
#include <vector>

#include "server/scene/space/catalogue/surface_points.hpp"
#include "server/scene/space/model/sight.hpp"

namespace orrery::scene::space {

struct Fact {
  std::string label;
  std::string value;
};

/// What the panel says about a target, in plain words and units.
struct FactSheet {
  std::string about;
  std::vector<Fact> facts;  ///< The most telling first.
};

FactSheet facts_about(const assets::Library& library, const Target& target, const astro::Instant& time);
FactSheet facts_about(const assets::Library& library, const SurfacePoint& point, const astro::Instant& time);

/// True outside the years of the body's theory, or of the theory of one that it orbits.
bool is_approximate(const assets::Library& library, int body, const astro::Instant& time);

}  // namespace orrery::scene::space
