#pragma once

#include <map>
#include <string_view>
#include <utility>
#include <vector>

#include "server/city/city.hpp"
#include "server/city/json_value.hpp"

namespace orrery::city {

/// Reads a city's `replay` and its buildings' owners. Throws protocol::Error "bad_file".
class HistoryReader {
 public:
  explicit HistoryReader(City& city) : city_(city) {}

  void read_tick(Value tick);
  void read_series(Value series);
  void read_co_change(Value pair);
  void read_owner(Value owner, Element& building);
  /// Once the city's ids are known. Those of no building are passed over.
  void join();

 private:
  struct NamedPair {
    std::string_view a;
    std::string_view b;
    History::CoChange strength;
  };

  void join_owners();

  City& city_;
  Texts ids_;
  std::vector<std::pair<std::string_view, Run>> series_;
  std::vector<NamedPair> pairs_;
  std::map<std::string_view, std::uint32_t> owners_;  ///< Numbered as they are met.
};

}  // namespace orrery::city
