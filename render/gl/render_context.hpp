#pragma once

#include <cstddef>
#include <initializer_list>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <utility>

#include "render/gl/object.hpp"
#include "render/gl/patch_uploads.hpp"
#include "render/gl/program_cache.hpp"
#include "render/gl/texture_cache.hpp"
#include "render/picture/block_mesh.hpp"
#include "render/picture/picture.hpp"

namespace orrery::gl {

enum class Blend : unsigned char { replace, add, screen, over };  ///< `over` takes premultiplied alpha.

/// A shader's switch, defined as a number. Without a GPU both sides of a branch are paid for, so shaders
/// choose with `#if`.
struct Define {
  const char* name;
  int value;
};

/// Kept from frame to frame, so that drawing blocks allocates nothing.
struct BlockBuffers {
  picture::BlockMesh mesh;
  VertexArray layout;
  Buffer vertices;
  Buffer indexes;
};

/// Ends a draw that needs a map which is not decoded yet.
struct MapMissing : std::exception {};

/// What the passes share: the picture in hand, and all that is kept from one picture to the next.
class RenderContext {
 public:
  RenderContext(bool flat_uniforms, TextureCache& maps, bool is_solo)
      : is_solo_(is_solo), maps_(maps), programs_(flat_uniforms) {}

  void begin(const picture::Picture& picture);

  const picture::Viewport& viewport() const { return picture_->viewport; }
  const picture::Camera& camera() const { return picture_->camera; }
  bool still() const { return picture_->detail == picture::Detail::still; }

  /// Compiles the variant when it is first asked for, and sets the uniforms of common.glsl.
  const Program& use(std::string_view shader, Blend blend, std::initializer_list<Define> defines = {});

  BlockBuffers& block_buffers() { return block_buffers_; }
  /// A very large map is held at its full size only for a `wanted_width`, in texels, that calls for it.
  /// Throws MapMissing.
  const MipTexture& texture(const picture::Texture& handle,
                            double wanted_width = std::numeric_limits<double>::infinity());
  PatchUploads& patch_uploads() { return patch_uploads_ ? *patch_uploads_ : patch_uploads_.emplace(); }
  /// For what is not a map, but is loaded as one is.
  void sharpen_with(MapLoad load) { loads_.push_back(std::move(load)); }
  [[noreturn]] void wait_for(MapLoad load) {
    sharpen_with(std::move(load));
    throw MapMissing();
  }
  /// The maps that the picture in hand lacked, or would be sharper with.
  std::vector<MapLoad> take_loads() { return std::exchange(loads_, {}); }
  /// For a rest. A view keeps its map's memory, even after that is evicted.
  void drop_spares() {
    textures_ = {};
    patch_uploads_.reset();
    programs_.drop_unused({});
  }
  /// A small table that serves this one draw.
  void bind_table(int unit, const picture::HazeTable& table);
  /// The same for one so fine that the nearest texel will do, which is quicker to read.
  void bind_unfiltered_table(int unit, const picture::Image& table);

  /// Draws vertices made of floats alone; `sizes` tells how many go to each attribute.
  template <typename Vertex>
  void draw(GLenum mode, std::span<const Vertex> vertices, std::initializer_list<int> sizes) {
    draw_bytes(mode, std::as_bytes(vertices), sizeof(Vertex), sizes);
  }

 private:
  const MipTexture& small_copy(const picture::Texture& handle, double wanted_width);
  void draw_bytes(GLenum mode, std::span<const std::byte> bytes, int stride,
                  std::initializer_list<int> sizes);

  bool is_solo_;
  TextureCache& maps_;
  std::vector<MapLoad> loads_;
  const picture::Picture* picture_ = nullptr;
  ProgramCache programs_;
  Uploads<MipTexture> textures_;
  TextureObject table_;
  VertexArray layout_;
  Buffer vertices_;
  BlockBuffers block_buffers_;
  std::optional<PatchUploads> patch_uploads_;
};

}  // namespace orrery::gl
