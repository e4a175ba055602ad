#pragma once

#include <cstddef>

#include <epoxy/gl.h>

namespace orrery::gl {

// NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes offsets as pointers
inline const void* buffer_offset(std::size_t bytes) { return reinterpret_cast<const void*>(bytes); }

// Every draw goes through these. llvmpipe makes a shader's machine code at its first draw with each kind of
// texture, for up to 200 ms, and here other threads may have the DriverLock meanwhile.

void draw_arrays(GLenum mode, std::size_t count);
void draw_elements(GLenum mode, std::size_t count, GLenum index_type, std::size_t offset_bytes = 0);

}  // namespace orrery::gl
