#include "server/session/guesses.hpp"

namespace orrery::session {

void Guesses::add(const std::string& address, const std::string& code, double now_s) {
  by_address_[address].emplace(code, now_s);
}

bool Guesses::exhausted(const std::string& address) const {
  const auto found = by_address_.find(address);
  return found != by_address_.end() && found->second.size() >= most;
}

void Guesses::forget_old(double now_s) {
  for (auto& [address, codes] : by_address_) {
    std::erase_if(codes, [&](const auto& guess) { return guess.second <= now_s - 60; });
  }
  std::erase_if(by_address_, [](const auto& address) { return address.second.empty(); });
}

}  // namespace orrery::session
