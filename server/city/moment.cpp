#include "server/city/moment.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include <glm/common.hpp>

#include "server/city/theme.hpp"

namespace orrery::city {

glm::vec3 owner_colour(std::uint32_t owner) {
  if (owner == none) return theme::old;
  // Hues a golden angle apart, at a saturation of 0.55 and a lightness of 0.5.
  const auto hue = static_cast<float>(std::fmod(owner * 137.508, 360) / 60);
  const glm::vec3 pure =
      glm::clamp(glm::abs(glm::mod(hue + glm::vec3(0, 4, 2), 6.0F) - 3.0F) - 1.0F, 0.0F, 1.0F);
  return 0.5F + 0.55F * (pure - 0.5F);
}

Model model_at(const Model& whole, const Moment& moment) {
  const City& city = whole.city();
  const auto span = static_cast<float>(std::max<std::size_t>(city.history.ticks.size() - 1, 1));
  std::vector<picture::Block> blocks(whole.shapes().blocks().begin(), whole.shapes().blocks().end());
  std::vector<bool> settled(city.district_count);
  for (std::uint32_t index = city.district_count; index < city.elements.size(); ++index) {
    const Element& building = city.elements[index];
    picture::Block& block = blocks[index];
    const auto keyframes = building.keyframes.of(city.history.keyframes);
    const auto next = std::ranges::upper_bound(keyframes, moment.tick, {}, &History::Keyframe::tick);
    block.high.y = block.low.y;
    if (next == keyframes.begin() || next[-1].height == 0) continue;
    block.high.y += next[-1].height;
    const float age = static_cast<float>(moment.tick - keyframes.front().tick) / span;
    const float heat =
        next[-1].heat *
        std::pow(0.6F,
                 std::min(static_cast<float>(moment.tick - next[-1].tick) / moment.cooling_ticks, 50.0F));
    block.colour = moment.by_owner ? owner_colour(building.owner)
                                   : glm::mix(glm::mix(theme::young, theme::old, theme::oldest_greying * age),
                                              theme::hot, heat);
    for (auto under = building.district; under != none && !settled[under];
         under = city.elements[under].district)
      settled[under] = true;
  }
  for (std::uint32_t district = 0; district < city.district_count; ++district) {
    if (!settled[district]) blocks[district].high.y = blocks[district].low.y;
  }
  return {whole, std::move(blocks)};
}

}  // namespace orrery::city
