#pragma once

#include <map>
#include <string>

namespace orrery::session {

/// The wrong class codes that each address has tried within the last minute. A code counts once, so a whole
/// school may retry one that is misspelt on the board.
class Guesses {
 public:
  static constexpr std::size_t most = 300;

  void add(const std::string& address, const std::string& code, double now_s);
  bool exhausted(const std::string& address) const;
  void forget_old(double now_s);
  bool empty() const { return by_address_.empty(); }

 private:
  std::map<std::string, std::map<std::string, double>> by_address_;
};

}  // namespace orrery::session
