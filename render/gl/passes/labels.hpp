#pragma once

#include <map>
#include <optional>
#include <tuple>

#include "render/gl/render_context.hpp"

namespace orrery::gl {

/// Draws labels from an atlas of whole lines of text, each with a dark rim. The atlas starts again when
/// it is full.
class LabelPass {
 public:
  LabelPass();
  void draw(const picture::Picture& picture, RenderContext& context);

 private:
  struct Slot {
    glm::ivec2 at;
    glm::ivec2 size;
    int margin;
  };
  struct Vertex {
    glm::vec2 at;
    glm::vec2 uv;
    glm::vec4 colour;
  };

  /// Nothing when the atlas is full.
  std::optional<Slot> slot_for(const picture::Font& font, const picture::Text& text, float size_px);
  void flush(RenderContext& context, bool on_paper);
  void clear_atlas();

  TextureObject atlas_;
  std::map<std::tuple<const picture::Font*, int, picture::Text>, Slot> slots_;
  glm::ivec2 cursor_{0};
  int shelf_height_ = 0;
  std::vector<Vertex> vertices_;
};

}  // namespace orrery::gl
