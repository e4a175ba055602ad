#include "render/gl/draw_calls.hpp"

#include "render/gl/driver_lock.hpp"

namespace orrery::gl {
namespace {

/// Neither draw touches a pixel. One of no vertices binds the textures, which needs the lock, and compiles
/// nothing. A third of a triangle then compiles, and neither reads nor adds to any context's queue.
void compile_without_lock() {
  if (!DriverLock::is_held()) return;
  constexpr GLint none = 0;
  glMultiDrawArrays(GL_TRIANGLES, &none, &none, 1);  // glDrawArrays would return before binding.
  const DriverLock::Offered offered;
  glDrawArrays(GL_TRIANGLES, 0, 1);
}

}  // namespace

void draw_arrays(GLenum mode, std::size_t count) {
  if (count == 0) return;
  compile_without_lock();
  glDrawArrays(mode, 0, static_cast<GLsizei>(count));
}

void draw_elements(GLenum mode, std::size_t count, GLenum index_type, std::size_t offset_bytes) {
  if (count == 0) return;
  compile_without_lock();
  glDrawElements(mode, static_cast<GLsizei>(count), index_type, buffer_offset(offset_bytes));
}

}  // namespace orrery::gl
