#pragma once

#include <map>
#include <memory>
#include <span>
#include <unordered_map>

#include "render/gl/object.hpp"
#include "render/picture/terrain.hpp"

namespace orrery::gl {

/// One context's copies of the patches that it drew last, and the triangles that all patches share.
class PatchUploads {
 public:
  PatchUploads();

  /// Draws with the program in use, with the patch's maps on the active texture unit.
  void draw(const picture::ShownPatch& shown);
  /// Each takes 45 kB, and little time to make again.
  void keep_only(std::span<const picture::ShownPatch> shown);

 private:
  struct Upload {
    std::weak_ptr<const picture::Patch> patch;
    TextureObject maps;
    Buffer vertices;
  };
  struct Triangles {
    Buffer indexes;
    int count = 0;
  };

  const Upload& upload_of(const std::shared_ptr<const picture::Patch>& patch);
  const Triangles& triangles_of(int quarters, int step);

  VertexArray layout_;
  Buffer corners_;
  std::unordered_map<const picture::Patch*, Upload> uploads_;
  std::map<std::pair<int, int>, Triangles> triangles_;
};

}  // namespace orrery::gl
