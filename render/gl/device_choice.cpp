#include "render/gl/device_choice.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>

namespace orrery::gl {

bool is_software(std::string_view renderer) {
  return std::ranges::any_of(std::array{"llvmpipe", "softpipe", "SwiftShader", "Software Rasterizer"},
                             [&](const char* name) { return renderer.find(name) != std::string_view::npos; });
}

std::string choose_device(std::span<const DeviceAttempt> attempts, DeviceWish wish) {
  const DeviceAttempt* software = nullptr;
  std::string software_name;
  for (const auto& attempt : attempts) {
    const auto name = attempt();
    if (!name) continue;
    if (is_software(*name) == (wish == DeviceWish::software)) return *name;
    if (is_software(*name) && software == nullptr) {
      software = &attempt;
      software_name = *name;
    }
  }
  if (software != nullptr && wish == DeviceWish::gpu) {
    throw std::runtime_error("a GPU is required, but EGL offers only " + software_name +
                             ". Check the driver; a container also needs NVIDIA_DRIVER_CAPABILITIES=graphics "
                             "or /dev/dri");
  }
  if (software == nullptr || !(*software)()) {
    throw std::runtime_error("no EGL device gives OpenGL 3.3. Install libegl-mesa0 and libgl1-mesa-dri");
  }
  return software_name;
}

int with_software_in_reserve(DeviceWish wish, const std::function<int(DeviceWish)>& work,
                             const std::function<void(const std::string&)>& tell) {
  try {
    return work(wish);
  } catch (const GpuFault& fault) {
    if (wish != DeviceWish::any) throw;
    tell(fault.what());
  }
  return work(DeviceWish::software);
}

}  // namespace orrery::gl
