#include "server/scene/common/label_placer.hpp"

#include <algorithm>

#include <glm/common.hpp>

namespace orrery::scene {
namespace {

constexpr float label_fade_px = 12;

/// Negative when the boxes overlap.
float gap_between(const glm::vec4& a, const glm::vec4& b) {
  return std::max({a.x - b.x - b.z, b.x - a.x - a.z, a.y - b.y - b.w, b.y - a.y - a.w});
}

glm::vec4 label_box(const WantedLabel& label, float size, const picture::Font& font) {
  const float width = font.width(label.text, size);
  const float height = size * picture::Font::line_height;
  return {label.at.x + (label.gap > 0 ? label.gap : -width / 2), label.at.y - height / 2, width, height};
}

}  // namespace

void place_labels(std::vector<WantedLabel> wanted, picture::Picture& picture) {
  struct Claim {
    glm::vec4 box;
    float strength;
  };
  std::vector<Claim> claims;
  const glm::vec2 frame{picture.viewport.width, picture.viewport.height};
  std::ranges::stable_sort(wanted, std::greater{}, &WantedLabel::priority);
  for (WantedLabel& label : wanted) {
    if (label.presence <= 0) continue;
    const float size = label.size * static_cast<float>(picture.viewport.text_scale);
    const glm::vec4 box = label_box(label, size, *picture.font);
    const float inset = std::min({box.x, box.y, frame.x - box.x - box.z, frame.y - box.y - box.w});
    float room = label.presence * glm::clamp(inset / label_fade_px, 0.0F, 1.0F);
    for (const Claim& claim : claims) {
      room *= 1 - claim.strength * glm::clamp(1 - gap_between(box, claim.box) / label_fade_px, 0.0F, 1.0F);
    }
    if (room <= 0) continue;
    // A label first clears its ground, and shows only once its claim is whole.
    claims.push_back({box, std::min(2 * room, 1.0F)});
    if (room <= 0.5F) continue;
    label.colour.a *= 2 * room - 1;
    picture.labels.push_back({std::move(label.text), box, size, label.colour});
  }
}

}  // namespace orrery::scene
