#pragma once

#include <functional>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

namespace orrery::gl {

enum class DeviceWish : unsigned char { any, gpu, software };

/// A GPU that starts but cannot do the work. Software may still.
struct GpuFault : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Tries to make a device current, and gives its GL_RENDERER if that worked.
using DeviceAttempt = std::function<std::optional<std::string>()>;

bool is_software(std::string_view renderer);

/// Leaves current the first GPU that works, or else the first software device, and gives its name. Being
/// listed does not mean that a device works. Throws std::runtime_error when none will do.
std::string choose_device(std::span<const DeviceAttempt> attempts, DeviceWish wish);

/// Does `work`. If a GPU fails it and software will do, `tell` gets the cause and the work starts again.
int with_software_in_reserve(DeviceWish wish, const std::function<int(DeviceWish)>& work,
                             const std::function<void(const std::string&)>& tell);

}  // namespace orrery::gl
