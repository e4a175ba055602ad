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
      parts_.legend = legend_of(model, parts_.appearance);
    });
    return parts_;
  }

 private:
  mutable std::once_flag made_;
  mutable Parts parts_;
};

}  // namespace orrery::scene::code_city
