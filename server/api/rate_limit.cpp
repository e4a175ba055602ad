#include "server/api/rate_limit.hpp"

#include <algorithm>

namespace orrery::api {

double RateLimit::wait_s(const std::string& client, double now_s) const {
  const auto found = rested_at_s_.find(client);
  if (found == rested_at_s_.end()) return 0;
  const double early_s = found->second - now_s - (burst_ - 1) * step_s_;
  // Steps add up with rounding, which must not cost the last of a burst.
  return early_s > step_s_ / 100 ? early_s : 0;
}

void RateLimit::count(const std::string& client, double now_s) {
  if (rested_at_s_.size() >= sweep_at_) {
    std::erase_if(rested_at_s_, [&](const auto& entry) { return entry.second <= now_s; });
    sweep_at_ = 2 * rested_at_s_.size() + 64;
  }
  double& rested_at_s = rested_at_s_.try_emplace(client, now_s).first->second;
  rested_at_s = std::max(rested_at_s, now_s) + step_s_;
}

bool RateLimit::allows(const std::string& client, double now_s) {
  if (wait_s(client, now_s) > 0) return false;
  count(client, now_s);
  return true;
}

}  // namespace orrery::api
