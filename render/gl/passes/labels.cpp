#include "render/gl/passes/labels.hpp"

#include <algorithm>

namespace orrery::gl {
namespace {

constexpr int atlas_px = 1024;

/// Pairs of bytes: the letters, and a blur of them that darkens the ground behind.
std::vector<std::uint8_t> with_rim(const picture::Image& letters, int reach) {
  std::vector<int> blur(letters.bytes.begin(), letters.bytes.end());
  std::vector<int> next(blur.size());
  const auto count = static_cast<int>(blur.size());
  for (int pass = 0; pass < 2 * reach; ++pass) {
    // The clear margin keeps one row from running into the next.
    const int step = pass % 2 == 0 ? 1 : letters.width;
    for (int i = step; i < count - step; ++i) next[i] = (blur[i - step] + blur[i] + blur[i + step]) / 3;
    blur.swap(next);
  }
  std::vector<std::uint8_t> pairs;
  for (int i = 0; i < count; ++i) {
    pairs.push_back(letters.bytes[i]);
    pairs.push_back(static_cast<std::uint8_t>(std::min(blur[i] * 3, 255)));
  }
  return pairs;
}

}  // namespace

LabelPass::LabelPass() {
  glBindTexture(GL_TEXTURE_2D, atlas_);
  filter_bilinear_clamped();
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RG8, atlas_px, atlas_px, 0, GL_RG, GL_UNSIGNED_BYTE, nullptr);
}

void LabelPass::clear_atlas() {
  slots_.clear();
  cursor_ = {0, 0};
  shelf_height_ = 0;
}

std::optional<LabelPass::Slot> LabelPass::slot_for(const picture::Font& font, const picture::Text& text,
                                                   float size_px) {
  const auto quarter_px = static_cast<int>(std::lround(size_px * 4));
  auto key = std::tuple{&font, quarter_px, text};
  if (const auto found = slots_.find(key); found != slots_.end()) return found->second;

  const int reach = 1 + quarter_px / 48;
  const picture::Image letters = font.draw(text, static_cast<float>(quarter_px) / 4, reach + 1);
  const glm::ivec2 size = glm::min(glm::ivec2(letters.width, letters.height), atlas_px);
  if (cursor_.x + size.x > atlas_px) cursor_ = {0, cursor_.y + std::exchange(shelf_height_, 0)};
  if (cursor_.y + size.y > atlas_px) return std::nullopt;
  const Slot slot{cursor_, size, reach + 1};
  glPixelStorei(GL_UNPACK_ROW_LENGTH, letters.width);
  glTexSubImage2D(GL_TEXTURE_2D, 0, slot.at.x, slot.at.y, size.x, size.y, GL_RG, GL_UNSIGNED_BYTE,
                  with_rim(letters, reach).data());
  glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
  cursor_.x += size.x;
  shelf_height_ = std::max(shelf_height_, size.y);
  return slots_.emplace(std::move(key), slot).first->second;
}

void LabelPass::flush(RenderContext& context, bool on_paper) {
  context.use("label", Blend::over, {{"PAPER", on_paper}});
  context.draw<Vertex>(GL_TRIANGLES, vertices_, {2, 2, 4});
  vertices_.clear();
}

void LabelPass::draw(const picture::Picture& picture, RenderContext& context) {
  if (picture.labels.empty()) return;
  glActiveTexture(GL_TEXTURE0);
  glBindTexture(GL_TEXTURE_2D, atlas_);
  const picture::Viewport& viewport = picture.viewport;
  const glm::vec2 ratio{viewport.width_px / viewport.width, viewport.height_px / viewport.height};
  for (const picture::Label& label : picture.labels) {
    const float size_px = label.size * ratio.y;
    auto slot = slot_for(*picture.font, label.text, size_px);
    if (!slot) {
      flush(context, picture.on_paper);
      clear_atlas();
      slot = slot_for(*picture.font, label.text, size_px);
    }
    // On whole pixels it is sharp; between them it glides.
    glm::vec2 corner_px = glm::vec2(label.box) * ratio - static_cast<float>(slot->margin);
    if (context.still()) corner_px = glm::round(corner_px);
    for (const glm::ivec2 corner : {glm::ivec2{0, 0}, {1, 0}, {0, 1}, {0, 1}, {1, 0}, {1, 1}}) {
      // Half a texel in from the slot's edge, so that no neighbour is read.
      const glm::vec2 offset = glm::vec2(corner * (slot->size - 1)) + 0.5F;
      vertices_.push_back(
          {(corner_px + offset) / ratio, (glm::vec2(slot->at) + offset) / float{atlas_px}, label.colour});
    }
  }
  flush(context, picture.on_paper);
}

}  // namespace orrery::gl
