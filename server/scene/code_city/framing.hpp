#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "server/scene/code_city/appearance.hpp"
#include "server/scene/code_city/orbit.hpp"

/// Where the camera goes to show what is chosen, clear of towers and of the page's panels.
namespace orrery::scene::code_city {

/// `left,top,right,bottom` for each, parted by ';'. Throws protocol::Error "bad_command".
std::vector<ScreenRect> read_panels(std::string_view text);

struct Framer {
  /// The selection or else the cycle, or nothing when the city has neither. It keeps to the same side unless
  /// towers hide the selection from there.
  std::optional<Orbit> framing(const Orbit& from) const;
  /// A move that brings the selection out from under the panels, if it is there.
  std::optional<Orbit> uncovering(const Orbit& from) const;

  const city::Model& model;
  Choice choice;
  std::span<const ScreenRect> panels;
  picture::Viewport viewport;
};

}  // namespace orrery::scene::code_city
