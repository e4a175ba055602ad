#include "server/pipeline/fair_queue.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "server/pipeline/job.hpp"

namespace orrery::pipeline {

void FairQueue::request(Lane& lane, double now_s) {
  const auto [found, is_new] = accounts_.try_emplace(&lane, Account{.lane = &lane});
  Account& account = found->second;
  if (is_new) account.id = ++last_id_;
  enter(account, lane.is_refining(), now_s);
}

void FairQueue::resume(const Turn& turn, double now_s) {
  Account& account = accounts_.at(turn.lane);
  enter(account, turn.refines, now_s);
  if (!account.refines) return;
  std::erase(refining_, &account);
  refining_.push_front(&account);
}

void FairQueue::enter(Account& account, bool refines, double now_s) {
  if (account.lane->takes_spare_turns()) {
    if (!std::exchange(account.waits_since_s, now_s)) spare_.push_back(&account);
    return;
  }
  if (account.waits_since_s) {
    if (refines || !account.refines) return;
    std::erase(refining_, &account);
  }
  account.waits_since_s = now_s;
  account.refines = refines;
  if (refines) return refining_.push_back(&account);
  account.weight = account.lane->weight();
  if (account.under_way == 0) account.spent_s = std::max(account.spent_s, level_s_);
  waiting_.push_back(&account);
}

void FairQueue::forget(Lane& lane) {
  const auto is_its = [&](const Account* account) { return account->lane == &lane; };
  std::erase_if(waiting_, is_its);
  std::erase_if(refining_, is_its);
  std::erase_if(spare_, is_its);
  std::erase_if(served_, is_its);
  accounts_.erase(&lane);
}

bool FairQueue::knows(const Turn& turn) const {
  const auto found = accounts_.find(turn.lane);
  return found != accounts_.end() && found->second.id == turn.lane_id;
}

std::optional<FairQueue::Turn> FairQueue::next(double now_s, const std::function<bool(const Lane&)>& can_take,
                                               bool may_overtake) {
  const auto is_ready = [&](const Account* account) { return !can_take || can_take(*account->lane); };
  const auto is_passed_over = [&](const Account* account) { return may_overtake && !is_ready(account); };
  const auto refiner = std::ranges::find_if_not(refining_, is_passed_over);
  const bool only_refiners = std::ranges::all_of(waiting_, is_passed_over);
  if (refiner != refining_.end() && (only_refiners || (refining_credit_s_ > 0 && refining_under_way_ == 0))) {
    if (!is_ready(*refiner)) return std::nullopt;
    Account& account = **refiner;
    refining_.erase(refiner);
    return give(account, now_s);
  }
  if (only_refiners) return std::nullopt;
  level_s_ = std::max(level_s_, std::ranges::min(waiting_, {}, &Account::spent_s)->spent_s);
  // Of those who are not ahead of their share, the one that would finish first.
  const auto first = std::ranges::min_element(waiting_, {}, [&](const Account* account) {
    return std::tuple(is_passed_over(account), account->spent_s > level_s_,
                      account->expected_s() + account->last_turn_s);
  });
  if (!is_ready(*first)) return std::nullopt;
  Account& account = **first;
  waiting_.erase(first);
  return give(account, now_s);
}

std::optional<FairQueue::Turn> FairQueue::next_spare(double now_s,
                                                     const std::function<bool(const Lane&)>& can_take) {
  if (anyone_waits() || !served_.empty() || refining_under_way_ > 0) return std::nullopt;
  const auto first = std::ranges::find_if(
      spare_, [&](const Account* account) { return !can_take || can_take(*account->lane); });
  if (first == spare_.end()) return std::nullopt;
  Account& account = **first;
  spare_.erase(first);
  const double waited_s = now_s - *std::exchange(account.waits_since_s, std::nullopt);
  return Turn{.lane = account.lane, .lane_id = account.id, .waited_s = waited_s, .spare = true};
}

FairQueue::Turn FairQueue::give(Account& account, double now_s) {
  const double waited_s = now_s - *std::exchange(account.waits_since_s, std::nullopt);
  if (account.refines) {
    ++refining_under_way_;
    return {account.lane, account.id, waited_s, true};
  }
  if (account.under_way++ == 0) served_.push_back(&account);
  if (account.weight <= 1) {
    constexpr double memory_s = 10;
    mean_wait_s_ = std::lerp(waited_s, mean_wait_s_, std::exp(-(now_s - served_at_s_) / memory_s));
    served_at_s_ = now_s;
  }
  return {account.lane, account.id, waited_s};
}

void FairQueue::pass(const Turn& turn) {
  if (turn.refines) --refining_under_way_;
  if (turn.refines || turn.spare || !knows(turn)) return;
  Account& account = accounts_.at(turn.lane);
  if (--account.under_way == 0) std::erase(served_, &account);
}

void FairQueue::charge(const Turn& turn, double used_s, double now_s) {
  if (turn.spare) return;
  double all_weight = 0;
  for (const Account* account : served_) all_weight += account->weight;
  for (const Account* account : waiting_) all_weight += account->under_way == 0 ? account->weight : 0;
  pass(turn);
  // Neither line saves up, or runs into debt, while the other is empty.
  const bool contended = turn.refines ? !waiting_.empty() : !refining_.empty();
  refining_credit_s_ = contended ? refining_credit_s_ + (turn.refines ? -used_s : used_s / 2) : 0;
  if (turn.refines || !knows(turn)) return;
  Account& account = accounts_.at(turn.lane);
  account.last_turn_s = used_s / account.weight;
  account.spent_s += account.last_turn_s;
  level_s_ += used_s / all_weight;
  if (account.waits_since_s) account.waits_since_s = now_s;
}

double FairQueue::recent_wait_s(double now_s) const {
  // The mean lets a short rush pass, and the present queue ends an overload as soon as it has drained.
  double longest_s = 0;
  for (const Account* account : waiting_) longest_s = std::max(longest_s, now_s - *account->waits_since_s);
  return std::min(mean_wait_s_, longest_s);
}

}  // namespace orrery::pipeline
