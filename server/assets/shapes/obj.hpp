#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include <glm/vec3.hpp>

#include "render/picture/mesh.hpp"

namespace orrery::assets {

/// The surface in a Wavefront OBJ file, facing outwards.
struct ObjSurface {
  picture::Mesh mesh;  ///< Its farthest point is 1 from the origin.
  double unit = 1;     ///< That length, in the file's own unit.
};

/// Reads no file: `file` is named in errors. Throws protocol::Error.
ObjSurface parse_obj(std::string_view text, const std::filesystem::path& file);
/// The file may be gzipped.
ObjSurface read_obj(const std::filesystem::path& file);

}  // namespace orrery::assets
