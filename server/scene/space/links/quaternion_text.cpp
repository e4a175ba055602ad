#include "server/scene/space/links/quaternion_text.hpp"

#include <cmath>

#include <fmt/core.h>
#include <glm/gtc/quaternion.hpp>

#include "protocol/link.hpp"

namespace orrery::scene::space {
namespace {

const glm::dmat3 frame_from_cq_axes{{1, 0, 0}, {0, 0, 1}, {0, -1, 0}};

}  // namespace

glm::dmat3 read_cq(std::string_view text) {
  const auto parts = protocol::read_numbers("cq", text, 4);
  const glm::dquat turn(parts[3], parts[0], parts[1], parts[2]);
  if (!std::isnormal(glm::dot(turn, turn))) {
    protocol::refuse_link_value("cq", text, "a quaternion with a length near 1");
  }
  return frame_from_cq_axes * glm::mat3_cast(glm::normalize(turn));
}

std::string write_cq(const glm::dmat3& frame_from_eye, double within_rad) {
  glm::dquat turn = glm::normalize(glm::quat_cast(glm::transpose(frame_from_cq_axes) * frame_from_eye));
  if (turn.w < 0) turn = -turn;
  // An error in each of the four parts turns the camera by up to four times as much.
  const int decimals = protocol::decimals_for(within_rad / 4, 7);
  const auto part = [&](double value) { return protocol::write_number(value, decimals); };
  return fmt::format("{},{},{},{}", part(turn.x), part(turn.y), part(turn.z), part(turn.w));
}

}  // namespace orrery::scene::space
