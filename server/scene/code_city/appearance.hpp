#pragma once

#include <cstddef>

#include "server/city/document.hpp"
#include "server/city/moment.hpp"
#include "server/scene/code_city/tables.hpp"

namespace orrery::scene::code_city {

/// Beyond these, the lightest arcs are left out.
inline constexpr std::size_t max_resting_arcs = 700;
inline constexpr std::size_t max_cycle_arcs = 1200;
inline constexpr std::size_t max_focus_arcs = 1000;  ///< Those in and out together.

/// The places of the edges that are drawn of a cycle.
std::span<const std::uint32_t> drawn_edges(const city::Cycle& cycle);
/// The groups of blocks that these layers leave out.
std::uint8_t hidden_groups(LayerBits layers);

/// What the viewer has chosen. Elements are the city's.
struct Choice {
  bool shows(Layer layer) const { return (layers & bit(layer)) != 0; }

  LayerBits layers = 0;
  std::uint32_t selected = city::none;
  std::uint32_t hovered = city::none;
  const city::Navigator* navigator = nullptr;
  const city::Cycle* cycle = nullptr;  ///< One of that navigator's.
  std::optional<city::Moment> moment;  ///< Of a replay.
};

struct Tally {
  std::size_t drawn = 0;
  std::size_t of = 0;
};

/// What each kind of line or colour in the picture means, for the legend.
enum class Meaning : unsigned char {
  declared,
  inferred,
  tangle,
  selection,
  fan_in,
  fan_out,
  inferred_module,
  cycle,
  co_change
};

struct Appearance : picture::BlockStyle {
  bool has(Meaning meaning) const { return (meanings >> static_cast<unsigned>(meaning) & 1U) != 0; }

  unsigned meanings = 0;
  Tally arrows;
  Tally type_tangles;
  Tally district_tangles;
  Tally cycle_arcs;
  Tally cycle_cuts;
  Tally arrows_in;
  Tally arrows_out;
  Tally co_changes;
  /// The far ends of the selection's arcs that are drawn, and a cycle's members. Sorted, and each once.
  std::vector<std::uint32_t> related;
};

Appearance appearance_of(const city::Model& model, const Choice& choice);

}  // namespace orrery::scene::code_city
