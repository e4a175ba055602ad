#pragma once

#include <map>
#include <string>

namespace orrery::session {

struct Nickname {
  std::string typed;
  int number = 1;     ///< Among those that look like it.
  std::string shown;  ///< "Sam (2)". Empty for no name at all.
  std::string looks;  ///< The same for all names that could be taken for `shown`.
};

/// The names in one class. No two look alike, and none looks like the teacher.
class Nicknames {
 public:
  /// With that number if it is free.
  Nickname take(const std::string& typed, int number);
  void give_back(const Nickname& name) { taken_.erase(name.looks); }

 private:
  std::map<std::string, int> taken_;  ///< By looks: the last number that was put after that name.
};

}  // namespace orrery::session
