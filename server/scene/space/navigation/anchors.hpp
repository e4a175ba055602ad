#pragma once

#include <optional>

#include "server/scene/space/model/sight.hpp"

namespace orrery::scene::space {

inline constexpr Target sun_target{Target::Kind::body, 0};

inline Target home_target(const assets::Library& library) {
  return {Target::Kind::body, library.find_body("earth").value_or(0)};
}

/// The body or star that a position belongs to when the link has no `from=`.
inline Target anchor_of(const Target& target) {
  if (target.kind == Target::Kind::place) return {Target::Kind::body, target.index};
  return target.kind == Target::Kind::body || target.kind == Target::Kind::star ? target : sun_target;
}

inline std::optional<Target> parent_of(const assets::Library& library, const Target& target) {
  if (target.kind == Target::Kind::place) return anchor_of(target);
  if (target.kind != Target::Kind::body || library.bodies[target.index].parent < 0) return std::nullopt;
  return Target{Target::Kind::body, library.bodies[target.index].parent};
}

/// False for the Sun and the stars.
inline bool has_ground(const assets::Library& library, const Target& anchor) {
  return anchor.kind == Target::Kind::body && library.bodies[anchor.index].type != assets::BodyType::star;
}

}  // namespace orrery::scene::space
