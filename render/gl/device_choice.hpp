#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace orrery::gl {

/// Tries to make a device current, and gives its GL_RENDERER if that worked.
using DeviceAttempt = std::function<std::optional<std::string>()>;

bool is_software(std::string_view renderer);

/// Leaves current the first GPU that works, or else the first device of any kind, and gives its name. Being
/// listed does not mean that a device works. Throws std::runtime_error when none will do.
std::string choose_device(std::span<const DeviceAttempt> attempts, bool require_gpu);

}  // namespace orrery::gl
