#include "protocol/nesting.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

namespace orrery::protocol {

bool nests_deeper_than(const nlohmann::json& value, int levels) {
  if (!value.is_structured()) return false;
  return levels == 0 || std::any_of(value.begin(), value.end(), [&](const nlohmann::json& inner) {
           return nests_deeper_than(inner, levels - 1);
         });
}

}  // namespace orrery::protocol
