#pragma once

#include <cstddef>
#include <string>
#include <unordered_map>

namespace orrery::api {

/// Lets each client do something `burst` times at once and `per_s` times a second after that. It remembers
/// only those who have not yet earned their whole burst back.
class RateLimit {
 public:
  RateLimit(double per_s, double burst) : step_s_(1 / per_s), burst_(burst) {}

  /// 0 when the client may go ahead.
  double wait_s(const std::string& client, double now_s) const;
  void count(const std::string& client, double now_s);
  /// Counts it if it may go ahead.
  bool allows(const std::string& client, double now_s);

  std::size_t clients() const { return rested_at_s_.size(); }

 private:
  double step_s_;
  double burst_;
  std::unordered_map<std::string, double> rested_at_s_;
  std::size_t sweep_at_ = 0;
};

}  // namespace orrery::api
