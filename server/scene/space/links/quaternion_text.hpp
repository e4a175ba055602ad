#pragma once

#include <string>
#include <string_view>

#include <glm/mat3x3.hpp>

/// A link's `cq`. Its own axes have y to the north, so it is turned into a frame that has z there.
namespace orrery::scene::space {

/// Gives frame_from_eye. Throws protocol::Error.
glm::dmat3 read_cq(std::string_view text);
std::string write_cq(const glm::dmat3& frame_from_eye, double within_rad);

}  // namespace orrery::scene::space
