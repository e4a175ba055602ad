#include "render/gl/patch_uploads.hpp"

#include <vector>

#include "render/gl/draw_calls.hpp"
#include "render/gl/texture.hpp"

namespace orrery::gl {
namespace {

constexpr int patch_cells = picture::Patch::cells;
constexpr int patch_vertices = (patch_cells + 1) * (patch_cells + 1);

template <typename Value>
void fill_buffer(GLenum target, GLuint buffer, const std::vector<Value>& values) {
  glBindBuffer(target, buffer);
  glBufferData(target, static_cast<GLsizeiptr>(values.size() * sizeof(Value)), values.data(), GL_STATIC_DRAW);
}

}  // namespace

// Every vertex is there twice: the second is the foot of a skirt, which closes the crack to a coarser
// neighbour.
PatchUploads::PatchUploads() {
  std::vector<glm::vec3> corners;
  corners.reserve(std::size_t{2} * patch_vertices);
  for (int index = 0; index < 2 * patch_vertices; ++index) {
    const glm::ivec3 at{index % (patch_cells + 1), index % patch_vertices / (patch_cells + 1),
                        index / patch_vertices};
    corners.push_back(glm::vec3(at) / glm::vec3(patch_cells, patch_cells, 1));
  }
  glBindVertexArray(layout_);
  fill_buffer(GL_ARRAY_BUFFER, corners_, corners);
  glEnableVertexAttribArray(0);
  glEnableVertexAttribArray(1);
  glVertexAttribPointer(1, 3, GL_FLOAT, GL_FALSE, 0, nullptr);
}

void PatchUploads::keep_only(std::span<const picture::ShownPatch> shown) {
  decltype(uploads_) kept;
  for (const picture::ShownPatch& one : shown) kept.insert(uploads_.extract(one.patch.get()));
  uploads_.swap(kept);
}

const PatchUploads::Upload& PatchUploads::upload_of(const std::shared_ptr<const picture::Patch>& patch) {
  Upload& upload = uploads_[patch.get()];
  glBindTexture(GL_TEXTURE_2D, upload.maps);
  if (!upload.patch.expired()) return upload;
  upload.patch = patch;
  filter_bilinear_clamped();
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, patch->maps.width, patch->maps.height, 0, GL_RGBA,
               GL_UNSIGNED_BYTE, patch->maps.bytes.data());
  std::vector<glm::vec4> twice = patch->vertices;
  twice.insert(twice.end(), patch->vertices.begin(), patch->vertices.end());
  fill_buffer(GL_ARRAY_BUFFER, upload.vertices, twice);
  return upload;
}

const PatchUploads::Triangles& PatchUploads::triangles_of(int quarters, int step) {
  Triangles& triangles = triangles_[{quarters, step}];
  if (triangles.count > 0) return triangles;
  const auto is_drawn = [&](int x, int y) {
    return x >= 0 && y >= 0 && x < patch_cells && y < patch_cells &&
           (quarters >> (2 * x / patch_cells + 2 * (2 * y / patch_cells)) & 1) != 0;
  };
  std::vector<GLushort> indexes;
  const auto add_quad = [&](int first, int second, int third, int fourth) {
    for (const int index : {first, second, third, first, third, fourth})
      indexes.push_back(static_cast<GLushort>(index));
  };
  for (int y = 0; y < patch_cells; y += step) {
    for (int x = 0; x < patch_cells; x += step) {
      if (!is_drawn(x, y)) continue;
      const int first = y * (patch_cells + 1) + x;
      const std::array round{first, first + step, first + step * (patch_cells + 2),
                             first + step * (patch_cells + 1)};
      add_quad(round[0], round[1], round[2], round[3]);
      const std::array beyond{is_drawn(x, y - step), is_drawn(x + step, y), is_drawn(x, y + step),
                              is_drawn(x - step, y)};
      for (int side = 0; side < 4; ++side) {
        const int next = round[(side + 1) % 4];
        if (!beyond[side]) add_quad(next, round[side], round[side] + patch_vertices, next + patch_vertices);
      }
    }
  }
  fill_buffer(GL_ELEMENT_ARRAY_BUFFER, triangles.indexes, indexes);
  triangles.count = static_cast<int>(indexes.size());
  return triangles;
}

void PatchUploads::draw(const picture::ShownPatch& shown) {
  glBindVertexArray(layout_);
  glBindBuffer(GL_ARRAY_BUFFER, upload_of(shown.patch).vertices);
  glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, 0, nullptr);
  const Triangles& triangles = triangles_of(shown.quarters, shown.step);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, triangles.indexes);
  draw_elements(GL_TRIANGLES, triangles.count, GL_UNSIGNED_SHORT);
}

}  // namespace orrery::gl
