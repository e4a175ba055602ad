#pragma once

#include <mutex>
#include <vector>

#include "server/scene/code_city/appearance.hpp"
#include "server/scene/code_city/legend.hpp"

namespace orrery::scene::code_city {

/// All that follows from one choice. A view's clones share it. It is worked out for the first picture that
/// needs it, and so never on the network thread, nor for a hover that no frame shows.
class AppearanceCache {
 public:
  struct Parts {
    Appearance appearance;
    std::vector<LegendEntry> legend;
  };

  /// Always of the same model and choice.
  const Parts& parts(const city::Model& model, const Choice& choice) const {
    std::call_once(made_, [&] {
      parts_.appearance = appearance_of(model, choice);
      parts_.legend = legend_of(model, choice, parts_.appearance);
    });
    return parts_;
  }

 private:
  mutable std::once_flag made_;
  mutable Parts parts_;
};

/// A replay's model at one moment, shared and put off in the same way.
class MomentCache {
 public:
  explicit MomentCache(const city::Moment& moment) : moment(moment) {}

  const city::Model& model(const city::Model& whole) const {
    std::call_once(made_, [&] { model_.emplace(city::model_at(whole, moment)); });
    return *model_;
  }

  const city::Moment moment;

 private:
  mutable std::once_flag made_;
  mutable std::optional<city::Model> model_;
};

}  // namespace orrery::scene::code_city
