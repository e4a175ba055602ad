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
};

/// The file's own bindings, what the colours now in the picture mean, and what is left out.
std::vector<LegendEntry> legend_of(const city::Model& model, const Appearance& appearance);

/// Along the bottom, if there is room. Returns the y of its top.
float draw_legend(const std::vector<LegendEntry>& entries, picture::Picture& picture);

}  // namespace orrery::scene::code_city
