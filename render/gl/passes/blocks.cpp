#include <array>
#include <cstddef>

#include "render/gl/draw_calls.hpp"
#include "render/gl/driver_lock.hpp"
#include "render/gl/passes/passes.hpp"

namespace orrery::gl {
namespace {

template <typename Item>
void stream_to(GLenum target, const Buffer& buffer, const std::vector<Item>& items) {
  glBindBuffer(target, buffer);
  glBufferData(target, static_cast<GLsizeiptr>(items.size() * sizeof(Item)), items.data(), GL_STREAM_DRAW);
}

/// Triangles cost as much outside the scissor's rows as inside, so only those rows' are made.
picture::Band band_being_drawn(const picture::Viewport& viewport) {
  if (glIsEnabled(GL_SCISSOR_TEST) == GL_FALSE) return {0, viewport.height_px};
  std::array<GLint, 4> box{};
  glGetIntegerv(GL_SCISSOR_BOX, box.data());
  return {box[1], box[3]};
}

}  // namespace

void draw(const picture::Blocks& blocks, RenderContext& context) {
  using picture::BlockMesh;
  using picture::FacetVertex;
  auto& [mesh, layout, vertices, indexes] = context.block_buffers();
  {
    const DriverLock::Offered offered;
    mesh.build(blocks, context.camera(), context.viewport(),
               context.still() ? picture::Detail::still : picture::Detail::motion,
               band_being_drawn(context.viewport()));
  }

  glBindVertexArray(layout);
  stream_to(GL_ARRAY_BUFFER, vertices, mesh.facets().vertices);
  stream_to(GL_ELEMENT_ARRAY_BUFFER, indexes, mesh.facets().indexes);
  GLuint attribute = 0;
  for (const auto& [size, offset] : {std::pair{3, offsetof(FacetVertex, at)},
                                     {4, offsetof(FacetVertex, inside)},
                                     {4, offsetof(FacetVertex, colour)},
                                     {2, offsetof(FacetVertex, finish)}}) {
    glEnableVertexAttribArray(attribute);
    glVertexAttribPointer(attribute++, size, GL_FLOAT, GL_FALSE, sizeof(FacetVertex), buffer_offset(offset));
  }

  // The order settles what hides what. Towers leave their depths only so that they can hide arcs.
  const bool has_arcs = !blocks.style->arcs.empty();
  for (int batch = 0; batch < BlockMesh::batch_count; ++batch) {
    if (has_arcs && batch >= BlockMesh::towers) glEnable(GL_DEPTH_TEST);
    glDepthFunc(batch == BlockMesh::arcs ? GL_GEQUAL : GL_ALWAYS);
    glDepthMask(batch == BlockMesh::arcs ? GL_FALSE : GL_TRUE);
    const bool points = batch == BlockMesh::specks;
    context.use(points ? "speck" : "facet", Blend::over, {{"BATCH", batch}});
    const std::size_t first = mesh.starts()[batch];
    draw_elements(points ? GL_POINTS : GL_TRIANGLES, mesh.starts()[batch + 1] - first, GL_UNSIGNED_INT,
                  first * sizeof(std::uint32_t));
  }
  glDepthMask(GL_TRUE);
  glDisable(GL_DEPTH_TEST);
}

}  // namespace orrery::gl
