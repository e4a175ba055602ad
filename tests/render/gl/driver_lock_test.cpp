#include "render/gl/driver_lock.hpp"

#include <deque>
#include <future>
#include <latch>
#include <thread>

#include <gtest/gtest.h>
#include <malloc.h>

#include "tests/render/gl/grey_sky.hpp"

namespace orrery::gl {
namespace {

using namespace std::chrono_literals;

class DriverLockTest : public testing::Test {
 protected:
  void SetUp() override {
    const DriverLock lock(true);
    if (!DriverLock::is_held()) GTEST_SKIP() << "This driver needs no lock.";
  }

  static std::future<void> rival() {
    return std::async(std::launch::async, [] { const DriverLock lock(true); });
  }
};

TEST_F(DriverLockTest, ARivalWaitsUntilItIsOffered) {
  const DriverLock lock(true);
  const std::future<void> other = rival();
  EXPECT_EQ(other.wait_for(50ms), std::future_status::timeout);
  {
    const DriverLock::Offered offered;
    EXPECT_EQ(other.wait_for(30s), std::future_status::ready);
  }
  EXPECT_TRUE(DriverLock::is_held());
}

TEST_F(DriverLockTest, ARivalWhoComesDuringAnOfferTakesIt) {
  const DriverLock lock(true);
  std::future<void> other;
  const DriverLock::Offered offered;
  other = rival();
  EXPECT_EQ(other.wait_for(30s), std::future_status::ready);
}

TEST_F(DriverLockTest, OnlyOneThreadEverHasIt) {
  std::atomic<int> inside = 0;
  std::atomic<int> clashes = 0;
  const auto command = [&] {
    clashes += ++inside > 1 ? 1 : 0;
    std::this_thread::sleep_for(300us);
    --inside;
  };
  std::vector<std::jthread> threads(4);
  for (std::jthread& thread : threads) {
    thread = std::jthread([&] {
      const DriverLock lock(true);
      for (int step = 1; step <= 100; ++step) {
        command();
        if (step % 25 == 0) const DriverLock::Lent lent;
        const DriverLock::Offered offered;
        if (step % 10 == 0) std::this_thread::sleep_for(6ms);
      }
    });
  }
  threads.clear();
  EXPECT_EQ(clashes, 0);
}

/// Each sky is drawn over all the earlier ones and many stars, so that the driver's queues grow and shrink.
std::deque<GreySky> layered_skies() {
  std::deque<GreySky> skies;
  for (int grey = 40; grey < 240; grey += 10) {
    auto& drawings = skies.emplace_back(grey, grey % 50 == 0 ? 2048 : 16).picture.drawings;
    for (const GreySky& under : skies) {
      drawings.emplace_back(picture::Sprites{std::vector(300, picture::Sprite{.at = {3, 3}, .peak = {}})});
      drawings.push_back(under.picture.drawings.front());
    }
  }
  return skies;
}

/// Without the lock, Mesa 22 crashes here within a second. Each map is uploaded by whoever comes first.
TEST(SiblingRenderers, DrawAtOnceWhatOneDrawsAlone) {
  constexpr int rivals = 4;
  mallopt(M_PERTURB, 0xA5);  // NOLINT(concurrency-mt-unsafe): no other thread runs
  Renderer first;
  std::vector<int> expected;
  for (const GreySky& sky : layered_skies()) expected.push_back(sky.drawn_by(first));
  ASSERT_LT(expected.front(), expected.back());

  const std::deque<GreySky> skies = layered_skies();
  std::latch ready(rivals);
  std::vector<std::jthread> threads(rivals);
  for (std::jthread& thread : threads) {
    thread = std::jthread([&] {
      Renderer renderer({.sibling = &first});
      ready.arrive_and_wait();
      for (std::size_t turn = 0; turn < 15 * skies.size(); ++turn)
        ASSERT_EQ(skies[turn % skies.size()].drawn_by(renderer), expected[turn % skies.size()]);
    });
  }
  threads.clear();
  for (const GreySky& sky : skies) EXPECT_EQ(sky.loads, 1);
}

}  // namespace
}  // namespace orrery::gl
