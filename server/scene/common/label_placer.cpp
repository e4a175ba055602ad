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

struct Claim {
  glm::vec4 box;
  float strength;
};

/// From 0, where the box meets a whole claim or the picture's edge, to 1 when it is well clear.
float room_for(const glm::vec4& box, std::span<const Claim> claims, const picture::Viewport& viewport) {
  const glm::vec2 frame{viewport.width, viewport.height};
  const float inset = std::min({box.x, box.y, frame.x - box.x - box.z, frame.y - box.y - box.w});
  float room = glm::clamp(inset / label_fade_px, 0.0F, 1.0F);
  for (const Claim& claim : claims) {
    room *= 1 - claim.strength * glm::clamp(1 - gap_between(box, claim.box) / label_fade_px, 0.0F, 1.0F);
  }
  return room;
}

/// The least move that gives a caption room, or none. It would make a moving label jump.
glm::vec2 nudge_for(const glm::vec4& box, std::span<const Claim> claims, const picture::Viewport& viewport) {
  for (const glm::vec2 lines :
       {glm::vec2{0, 0}, {0, 1}, {0, -1}, {-1.5, 0}, {1.5, 0}, {-1.5, 1}, {1.5, -1}, {0, 1.8}, {0, -1.8}}) {
    if (room_for(box + glm::vec4(lines * box.w, 0, 0), claims, viewport) > 0.6F) return lines * box.w;
  }
  return glm::vec2(0);
}

/// Those that want to be seen. Equals keep their order, without the buffer that a stable sort allocates.
picture::List<const WantedLabel*> by_priority(std::span<const WantedLabel> wanted) {
  picture::List<const WantedLabel*> sorted;
  for (const WantedLabel& label : wanted) {
    if (label.presence > 0) sorted.push_back(&label);
  }
  std::ranges::sort(sorted, {}, [](const WantedLabel* label) { return std::pair{-label->priority, label}; });
  return sorted;
}

}  // namespace

void place_labels(std::span<const WantedLabel> wanted, picture::Picture& picture) {
  const bool still = picture.detail == picture::Detail::still;
  picture::List<Claim> claims;
  for (const WantedLabel* next : by_priority(wanted)) {
    const WantedLabel& label = *next;
    const float size = label.size * static_cast<float>(picture.viewport.text_scale);
    // A label first clears its ground, and shows only once its claim is whole.
    const auto put = [&](const glm::vec4& box, float gap, float share,
                         const glm::vec2& nudge = glm::vec2(0)) {
      if (share > 0) claims.push_back({box, std::min(2 * share, 1.0F)});
      // A still is there to be read, so none of its labels is left half faded.
      const float opacity = still ? glm::step(0.6F, share) : 2 * share - 1;
      if (opacity > 0)
        picture.labels.push_back({.text = label.text,
                                  .box = box,
                                  .size = size,
                                  .colour = label.colour * glm::vec4(1, 1, 1, opacity),
                                  .handle = label.handle,
                                  .at = label.at + nudge,
                                  .gap = gap,
                                  .beside_disc = label.either_side});
    };
    glm::vec4 box = label_box(label, size, *picture.font);
    glm::vec2 nudge{0};
    if (still && picture.on_paper && label.gap == 0) nudge = nudge_for(box, claims, picture.viewport);
    box += glm::vec4(nudge, 0, 0);
    const float room = label.fixed ? 1 : room_for(box, claims, picture.viewport);
    if (label.either_side && room < 0.5F) {
      const glm::vec4 left{label.at.x - label.gap - box.z, box.y, box.z, box.w};
      put(left, -label.gap, label.presence * (1 - 2 * room) * room_for(left, claims, picture.viewport));
    }
    put(box, label.gap, label.presence * room, nudge);
  }
}

}  // namespace orrery::scene
