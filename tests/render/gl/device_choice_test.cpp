#include "render/gl/device_choice.hpp"

#include <vector>

#include <gtest/gtest.h>

namespace orrery::gl {
namespace {

struct Machine {
  std::vector<std::optional<std::string>> devices;
  std::optional<std::string> current;

  std::string choose(bool require_gpu) {
    std::vector<DeviceAttempt> attempts;
    attempts.reserve(devices.size());
    for (const auto& device : devices) attempts.emplace_back([&] { return current = device; });
    return choose_device(attempts, require_gpu);
  }
};

const std::string llvmpipe = "llvmpipe (LLVM 15.0.6, 256 bits)";

TEST(DeviceChoice, PrefersAGpuThatIsListedLater) {
  Machine machine{{llvmpipe, "AMD Radeon RX 6600"}};
  EXPECT_EQ(machine.choose(false), "AMD Radeon RX 6600");
}

TEST(DeviceChoice, GoesBackToSoftwareWhenAListedGpuFails) {
  Machine machine{{llvmpipe, std::nullopt}};
  EXPECT_EQ(machine.choose(false), llvmpipe);
  EXPECT_EQ(machine.current, llvmpipe);
}

TEST(DeviceChoice, RefusesWhenNothingWillDo) {
  EXPECT_THROW(Machine{{llvmpipe}}.choose(true), std::runtime_error);
  EXPECT_THROW(Machine{{std::nullopt}}.choose(false), std::runtime_error);
}

}  // namespace
}  // namespace orrery::gl
