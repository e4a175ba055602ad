#pragma once

#include <optional>

#include "server/scene/space/model/view_state.hpp"

namespace orrery::scene::space {

/// A link's `frame=`: axes at the anchor that keep pointing at something else, so that a link which opens at
/// another time keeps its bearing to that. Near the ground a position still turns with the ground.
class LinkFrame {
 public:
  /// What the frame of a link with no fixed time should point at. Nothing when the anchor's own axes do.
  static std::optional<Target> suited_to(const assets::Library& library, const ViewState& view);

  LinkFrame(const assets::Library& library, ViewState view, const Target& towards);

  /// x is towards it, and z as near ecliptic north as that allows.
  const glm::dmat3& icrf_from_frame() const { return icrf_from_frame_; }
  glm::dvec3 point_m(const protocol::Coordinates& place) const;
  protocol::Coordinates coordinates(const glm::dvec3& point_m) const;

 private:
  Ground ground_;
  glm::dmat3 icrf_from_frame_{1};
};

}  // namespace orrery::scene::space
