#pragma once

#include <nlohmann/json_fwd.hpp>

namespace orrery::protocol {

/// It looks no deeper than `levels`, so it is safe on any value.
bool nests_deeper_than(const nlohmann::json& value, int levels);

}  // namespace orrery::protocol
