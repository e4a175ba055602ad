#pragma once

#include <span>
#include <string_view>

namespace orrery::fuzz {

/// `run` gives the bytes to a reader and uses what it read, as the server would. It returns false when they
/// are refused with a protocol::Error. Any other exception is a fault.
struct Target {
  std::string_view name;
  bool (*run)(std::string_view bytes);
};

std::span<const Target> targets();

}  // namespace orrery::fuzz
