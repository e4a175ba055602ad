#pragma once

namespace orrery::gl {

/// Mesa maps the index of its shader cache from a sparse file, so its first write to a page of it on a full
/// disk is a SIGBUS. This reserves the file's blocks, or where that cannot be relied on, puts plain memory in
/// its place. Call it once there is a context, and before any shader is compiled.
void secure_shader_cache();

}  // namespace orrery::gl
