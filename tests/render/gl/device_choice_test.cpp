#include "render/gl/device_choice.hpp"

#include <vector>

#include <gtest/gtest.h>

namespace orrery::gl {
namespace {

struct Machine {
  std::vector<std::optional<std::string>> devices;
  std::optional<std::string> current;

  std::string choose(DeviceWish wish) {
    std::vector<DeviceAttempt> attempts;
    attempts.reserve(devices.size());
    for (const auto& device : devices) attempts.emplace_back([&] { return current = device; });
    return choose_device(attempts, wish);
  }
};

const std::string llvmpipe = "llvmpipe (LLVM 15.0.6, 256 bits)";

TEST(DeviceChoice, PrefersAGpuThatIsListedLater) {
  Machine machine{{llvmpipe, "AMD Radeon RX 6600"}};
  EXPECT_EQ(machine.choose(DeviceWish::any), "AMD Radeon RX 6600");
}

TEST(DeviceChoice, GoesBackToSoftwareWhenAListedGpuFails) {
  Machine machine{{llvmpipe, std::nullopt}};
  EXPECT_EQ(machine.choose(DeviceWish::any), llvmpipe);
  EXPECT_EQ(machine.current, llvmpipe);
}

TEST(DeviceChoice, PassesOverAGpuWhenAskedForSoftware) {
  Machine machine{{"AMD Radeon RX 6600", llvmpipe}};
  EXPECT_EQ(machine.choose(DeviceWish::software), llvmpipe);
  EXPECT_EQ(machine.current, llvmpipe);
  EXPECT_THROW(Machine{{"AMD Radeon RX 6600"}}.choose(DeviceWish::software), std::runtime_error);
}

TEST(DeviceChoice, StartsAgainInSoftwareWhenAGpuCannotDraw) {
  std::vector<std::string> told;
  const auto tell = [&](const std::string& cause) { told.push_back(cause); };
  const auto work = [](DeviceWish wish) {
    if (wish != DeviceWish::software) throw GpuFault("out of memory");
    return 7;
  };
  EXPECT_EQ(with_software_in_reserve(DeviceWish::any, work, tell), 7);
  EXPECT_THROW(with_software_in_reserve(DeviceWish::gpu, work, tell), GpuFault);
  EXPECT_EQ(told, std::vector<std::string>{"out of memory"});
}

TEST(DeviceChoice, RefusesWhenNothingWillDo) {
  EXPECT_THROW(Machine{{llvmpipe}}.choose(DeviceWish::gpu), std::runtime_error);
  EXPECT_THROW(Machine{{std::nullopt}}.choose(DeviceWish::any), std::runtime_error);
}

}  // namespace
}  // namespace orrery::gl
