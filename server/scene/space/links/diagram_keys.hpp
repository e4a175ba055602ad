#pragma once

#include <span>
#include <string>
#include <string_view>

#include "server/scene/space/model/view_state.hpp"

namespace orrery::scene::space {

/// A diagram's key in links. The command and the field of the status that have its id take the same text.
struct DiagramKey {
  std::string_view id;
  /// No text turns it off. Throws protocol::Error.
  void (*read)(const assets::Library&, std::string_view text, ViewState&);
  /// Empty when the diagram is off.
  std::string (*write)(const assets::Library&, const Diagrams&);
};

std::span<const DiagramKey> diagram_keys();

/// "0" and "off" turn it off too. The view must have its target.
void read_diagram(const assets::Library& library, const DiagramKey& key, std::string_view text,
                  ViewState& view);

}  // namespace orrery::scene::space
