#include "server/pipeline/fair_queue.hpp"

#include <filesystem>
#include <fstream>

#include <gtest/gtest.h>
#include <unistd.h>

#include "server/pipeline/cores.hpp"
#include "server/pipeline/job.hpp"

namespace orrery::pipeline {
namespace {

struct BusyLane : Lane {
  BusyLane(double cost_s, double share) : cost_s(cost_s), share(share) {}
  std::optional<Job> take_turn() override { return std::nullopt; }
  double weight() const override { return share; }

  bool is_refining() const override { return refining; }

  bool refining = false;
  double cost_s;
  double share;
  double used_s = 0;
  double longest_wait_s = 0;
};

void compete(FairQueue& queue, double& now_s, double until_s) {
  while (now_s < until_s) {
    const FairQueue::Turn turn = queue.next(now_s).value();
    auto& lane = static_cast<BusyLane&>(*turn.lane);
    queue.request(lane, now_s);
    now_s += lane.cost_s;
    lane.used_s += lane.cost_s;
    lane.longest_wait_s = std::max(lane.longest_wait_s, turn.waited_s);
    queue.charge(turn, lane.cost_s, now_s);
  }
}

TEST(FairQueue, ASpareTurnComesOnlyWhenNobodyWaitsOrIsServed) {
  struct SpareLane : Lane {
    std::optional<Job> take_turn() override { return std::nullopt; }
    bool takes_spare_turns() const override { return true; }
  } spare;
  for (const bool refining : {false, true}) {
    FairQueue queue;
    BusyLane session(0.01, 1);
    session.refining = refining;
    queue.request(spare, 0);
    queue.request(session, 1);
    EXPECT_FALSE(queue.next_spare(1));
    const FairQueue::Turn turn = queue.next(1).value();
    EXPECT_EQ(turn.lane, &session);
    EXPECT_FALSE(queue.next_spare(1));
    queue.charge(turn, 0.01, 2);
    EXPECT_FALSE(queue.next(2));
    EXPECT_EQ(queue.recent_wait_s(100), 0);
    EXPECT_EQ(queue.next_spare(2).value().lane, &spare);
    EXPECT_FALSE(queue.next_spare(2));
  }
}

TEST(FairQueue, LanesGetTimeByWeightWhateverTheirFramesCost) {
  FairQueue queue;
  BusyLane cheap(0.005, 1);
  BusyLane costly(0.1, 1);
  BusyLane heavy(0.02, 8);
  double now_s = 0;
  for (BusyLane* lane : {&cheap, &costly, &heavy}) queue.request(*lane, now_s);
  compete(queue, now_s, 100);
  EXPECT_NEAR(cheap.used_s, 10, 0.2);
  EXPECT_NEAR(costly.used_s, 10, 0.2);
  EXPECT_NEAR(heavy.used_s, 80, 0.2);
  EXPECT_LT(heavy.longest_wait_s, 0.13);
}

TEST(FairQueue, RestingSavesNothingUpAndAForgottenLaneIsGone) {
  FairQueue queue;
  BusyLane early(0.01, 1);
  BusyLane late(0.01, 1);
  double now_s = 0;
  queue.request(early, now_s);
  compete(queue, now_s, 100);
  queue.request(late, now_s);
  compete(queue, now_s, 102);
  EXPECT_NEAR(late.used_s, 1, 0.02);

  const FairQueue::Turn turn = queue.next(now_s).value();
  queue.forget(early);
  queue.forget(late);
  EXPECT_FALSE(queue.next(now_s));
  queue.request(*turn.lane, now_s);
  EXPECT_FALSE(queue.knows(turn)) << "another lane may come to have the same address";
}

TEST(FairQueue, AnyNumberWhoRefineGetAThirdTogetherUntilOneMovesAgain) {
  FairQueue queue;
  BusyLane moving(0.01, 1);
  std::vector<BusyLane> resting(100, {0.02, 1});
  double now_s = 0;
  queue.request(moving, now_s);
  for (BusyLane& lane : resting) {
    lane.refining = true;
    queue.request(lane, now_s);
  }
  compete(queue, now_s, 60);
  EXPECT_NEAR(moving.used_s, 40, 0.1);
  EXPECT_LT(moving.longest_wait_s, 0.021);
  for (const BusyLane& lane : resting) EXPECT_NEAR(lane.used_s, 0.2, 0.021);
  EXPECT_LT(queue.recent_wait_s(now_s), 0.021);

  resting[50].refining = false;
  resting[50].used_s = 0;
  queue.request(resting[50], now_s);
  compete(queue, now_s, now_s + 0.07);
  EXPECT_GT(resting[50].used_s, 0);
}

TEST(FairQueue, ALaneThatCannotTakeItsTurnIsOvertakenOnlyWhenARendererIdles) {
  FairQueue queue;
  BusyLane one(0.01, 1);
  BusyLane other(0.01, 1);
  queue.request(one, 0);
  queue.request(other, 0);
  const auto all_but_one = [&](const Lane& lane) { return &lane != &one; };
  EXPECT_FALSE(queue.next(0, all_but_one));
  EXPECT_EQ(queue.next(0, all_but_one, true).value().lane, &other);
  EXPECT_EQ(queue.next(0).value().lane, &one);
}

TEST(Cores, FollowAContainersQuota) {
  const auto folder = std::filesystem::temp_directory_path() / ("orrery-cores-" + std::to_string(getpid()));
  std::filesystem::create_directories(folder / "cpu");
  const int all = usable_cores(folder);
  std::ofstream(folder / "cpu/cpu.cfs_period_us") << "100000\n";
  for (const auto& [file, text, cores] :
       {std::tuple("cpu/cpu.cfs_quota_us", "50000\n", 1), std::tuple("cpu/cpu.cfs_quota_us", "-1\n", all),
        std::tuple("cpu.max", "max 100000\n", all), std::tuple("cpu.max", "100000 100000\n", 1),
        std::tuple("cpu.max", "150000 100000\n", std::min(all, 2)),
        std::tuple("cpu.max", "99900000 1000\n", all)}) {
    std::ofstream(folder / file) << text;
    EXPECT_EQ(usable_cores(folder), cores) << text;
  }
  std::filesystem::remove_all(folder);
}

}  // namespace
}  // namespace orrery::pipeline
