#pragma once

#include <nlohmann/json_fwd.hpp>

#include "server/city/model.hpp"
#include "server/city/navigator.hpp"

namespace orrery::city {

/// Whether a city and a navigator were made from the same code, as `agree`. It counts the buildings that are
/// `onlyInCity`, the types `onlyInNavigator` and those with `otherFans`, and names an `example`. What the
/// city says that it left out is allowed for. A navigator too old to have ids is judged by its name.
nlohmann::json comparison_of(const Model& model, const Navigator& navigator);

}  // namespace orrery::city
