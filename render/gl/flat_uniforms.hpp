#pragma once

#include <string>

namespace orrery::gl {

struct StageSources {
  std::string vertex;
  std::string fragment;
};

/// Rewrites a shader so that its fragments get each uniform from the vertices, as a flat input. The pixels
/// are the same. llvmpipe fetches a uniform again for every pixel, which is half of a globe's instructions,
/// but an input costs it next to nothing. The linker drops those that no fragment reads.
///
/// A uniform's declaration must begin its line, and must be valid whatever `#if` it stands in.
StageSources with_flat_uniforms(const std::string& shader);

}  // namespace orrery::gl
