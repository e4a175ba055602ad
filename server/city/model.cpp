#include "server/city/model.hpp"

#include <algorithm>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "server/city/theme.hpp"

namespace orrery::city {
namespace {

picture::Block block_on(const Plot& plot, float base, float height, const glm::vec3& colour) {
  return {{plot.x, base, plot.z}, {plot.x + plot.width, base + height, plot.z + plot.depth}, colour};
}

std::vector<picture::Block> blocks_of(const City& city) {
  std::vector<picture::Block> blocks;
  blocks.reserve(city.elements.size() + 1);
  for (const Element& district : city.districts()) {
    const float tint = std::min(0.07F * static_cast<float>(district.level), 0.4F);
    blocks.push_back(block_on(district.plot, Model::plate_thickness * static_cast<float>(district.level),
                              Model::plate_thickness, glm::mix(theme::plate, theme::deep_plate, tint)));
    blocks.back().groups = district.stub ? stub_group : 0;
    blocks.back().slab = true;
  }
  for (const Element& building : city.buildings()) {
    float height = building.height;
    for (const History::Keyframe& keyframe : building.keyframes.of(city.history.keyframes))
      height = std::max(height, keyframe.height);
    // One in an unknown district stands as if on a root.
    blocks.push_back(block_on(building.plot,
                              Model::plate_thickness * static_cast<float>(std::max(building.level, 1U)),
                              height, building.stub ? theme::stub : theme::building));
    blocks.back().groups = building_group | (building.stub ? stub_group : 0);
  }
  constexpr float margin = 4;
  constexpr float thickness = 0.7F;
  const Plot& bounds = city.bounds;
  blocks.push_back(
      block_on({bounds.x - margin, bounds.z - margin, bounds.width + 2 * margin, bounds.depth + 2 * margin},
               -thickness, thickness, theme::ground));
  blocks.back().slab = true;
  return blocks;
}

}  // namespace

Model::Model(std::unique_ptr<const City> city)
    : city_(std::move(city)),
      shapes_(blocks_of(*city_)),
      type_arrows_(std::make_shared<const ArrowIndex>(city_->arrows, city_->elements)),
      district_arrows_(std::make_shared<const ArrowIndex>(city_->district_arrows, city_->districts())),
      has_external_buildings_(std::ranges::any_of(city_->buildings(), &Element::stub)) {
  for (std::uint32_t i = 0; i < city_->elements.size(); ++i) {
    if (block(i).high.y > highest_roof()) tallest_ = i;
  }
}

Model::Model(const Model& whole, std::vector<picture::Block> blocks)
    : city_(whole.city_),
      shapes_(std::move(blocks), whole.shapes_),
      type_arrows_(whole.type_arrows_),
      district_arrows_(whole.district_arrows_),
      has_external_buildings_(whole.has_external_buildings_),
      tallest_(whole.tallest_) {}

glm::vec3 Model::top_of(std::uint32_t element) const {
  const picture::Block& box = block(element);
  return {(box.low.x + box.high.x) / 2, box.high.y, (box.low.z + box.high.z) / 2};
}

picture::Arc Model::arc(std::uint32_t from, std::uint32_t to) const {
  const glm::vec3 a = top_of(from);
  const glm::vec3 b = top_of(to);
  const float span = glm::length(glm::vec3(b.x - a.x, 0, b.z - a.z));
  const float skyline = city_->is_building(from) ? 0 : 1.15F * highest_roof() + 2;
  const float middle = std::max(a.y, b.y) + std::max({2.0F, 0.3F * span, skyline});
  return {.from = a, .control = {(a.x + b.x) / 2, (4 * middle - a.y - b.y) / 2, (a.z + b.z) / 2}, .to = b};
}

}  // namespace orrery::city
