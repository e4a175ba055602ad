#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/link.hpp"
#include "server/scene/common/controls.hpp"
#include "server/scene/space/lineup/figures.hpp"

namespace orrery::scene::space {

inline constexpr auto lineup_layers = std::to_array<LayerRow>({
    {"names", LayerGroup::annotation, "p", "Names and figures", 'p'},
    {"panels", LayerGroup::panels, "v", "Panels", 'v'},
});

/// When its members are seen: Saturn's rings are wide open, and nothing is eclipsed.
inline constexpr double lineup_utc_days = 6381;

/// Bodies and stars in a row, to one scale: all that its link holds. What changes it throws protocol::Error.
struct Lineup {
  static constexpr std::size_t most_members = 16;
  static constexpr double most_zoom = 1e7;

  static Lineup from_link(const assets::Library& library, const protocol::Link& link);
  std::string link(const assets::Library& library) const;

  /// Names parted by commas, among which "planets" stands for all eight.
  void add(const assets::Library& library, std::string_view names);
  /// A column's id, after "-" for the greatest first; or "0" for the order given.
  void sort_by(std::string_view text);
  /// Empty for the order given.
  std::string sort_text() const;
  /// Those without the figure come last.
  std::vector<sky::Target> in_order(const assets::Library& library) const;
  bool shows_names() const { return (layers & 1U) != 0; }

  std::vector<sky::Target> members;
  const FigureColumn* sort = nullptr;
  bool greatest_first = false;
  double zoom = 1;
  double middle = 0;  ///< Of the picture, along the row: 2.5 is the centre of the third member.
  LayerBits layers = 0;
};

}  // namespace orrery::scene::space
