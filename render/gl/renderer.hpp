#pragma once

#include <memory>
#include <string>

#include "render/picture/image.hpp"

namespace orrery::picture {
struct Picture;
}

namespace orrery::gl {

struct RendererOptions {
  bool require_gpu = false;
  bool plain_shaders = false;  ///< Compiles them as for a GPU, even in software.
};

/// Picture in, pixels out, with no display. It must be made, used and destroyed on one thread.
class Renderer {
 public:
  /// Throws std::runtime_error, naming the cause, when no device will do.
  explicit Renderer(const RendererOptions& options = {});
  ~Renderer();

  /// GL_RENDERER.
  const std::string& name() const;
  bool is_gpu() const;

  /// Fills `out` with RGBA at the viewport's real size, reusing its memory. Alpha means nothing.
  void draw(const picture::Picture& picture, picture::Image& out);
  /// The same for some rows only, leaving the others of `out` alone. Other pictures may be drawn in between.
  void draw_rows(const picture::Picture& picture, int first_row, int row_count, picture::Image& out);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace orrery::gl
