#pragma once

#include <string>
#include <vector>

#include "render/picture/picture.hpp"
#include "server/scene/code_city/appearance.hpp"

namespace orrery::scene::code_city {

struct LegendEntry {
  using Sample = picture::Label::Sample;
  std::string text;
  Sample sample = Sample::nothing;
  glm::vec3 colour{0};
  bool has_own_row = false;
};

/// The file's own bindings, what the colours now in the picture mean, and what is left out.
std::vector<LegendEntry> legend_of(const city::Model& model, const Choice& choice,
                                   const Appearance& appearance);

/// "Tick 12 of 300 · 2024-04-08 · 1a2b3c4 · Name"
std::string tick_in_words(const city::History& history, std::uint32_t tick);

/// Along the bottom, if there is room. Returns the y of its top.
float draw_legend(const std::vector<LegendEntry>& entries, picture::Picture& picture);

}  // namespace orrery::scene::code_city
