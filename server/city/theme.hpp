#pragma once

#include <glm/vec3.hpp>

/// Each colour stands for one thing, as displayed.
namespace orrery::city::theme {

constexpr glm::vec3 rgb(unsigned hex) {
  return {static_cast<float>(hex >> 16U) / 255, static_cast<float>(hex >> 8U & 255U) / 255,
          static_cast<float>(hex & 255U) / 255};
}

inline constexpr glm::vec3 background = rgb(0x10131a);
inline constexpr glm::vec3 ground = rgb(0x08090c);
inline constexpr glm::vec3 plate = rgb(0x232833);
inline constexpr glm::vec3 deep_plate = rgb(0x8492ad);  ///< What nesting tints a plate towards.
inline constexpr glm::vec3 building = rgb(0x9aa48f);
inline constexpr glm::vec3 stub = rgb(0x565c51);
inline constexpr glm::vec3 declared = rgb(0x3ecf6f);
inline constexpr glm::vec3 inferred = rgb(0xe0483e);
inline constexpr glm::vec3 inferred_grey = rgb(0x8a93a0);
inline constexpr float inferred_greying = 0.65F;
inline constexpr glm::vec3 fan_in = rgb(0xffa245);
inline constexpr glm::vec3 fan_out = rgb(0x3fb6ff);
inline constexpr glm::vec3 tangle = rgb(0xff2d4b);
inline constexpr glm::vec3 selection = rgb(0xb57bff);
inline constexpr glm::vec3 cycle = rgb(0xf3e6a0);
inline constexpr glm::vec3 young = rgb(0x35b0a0);
inline constexpr glm::vec3 old =
    rgb(0x9aa5ad);  ///< What age tints a building towards. Also that of no owner.
inline constexpr float oldest_greying = 0.55F;
inline constexpr glm::vec3 hot = rgb(0xff5c33);
inline constexpr glm::vec3 co_change = rgb(0xf05cc6);
inline constexpr glm::vec3 text_backing = rgb(0x0b0e15);
inline constexpr glm::vec3 text = rgb(0xe9edf5);
inline constexpr glm::vec3 district_text = rgb(0xb9cdf2);
inline constexpr glm::vec3 quiet_text = rgb(0xb4bdce);

}  // namespace orrery::city::theme
