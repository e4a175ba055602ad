#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "server/scene/common/scene.hpp"

namespace orrery::assets {
struct Library;
}

namespace orrery::scene {

/// Every scene, and the links that belong to each. Immutable, safe on any thread, and it outlives its views.
class Registry : public Opener {
 public:
  explicit Registry(const std::shared_ptr<const assets::Library>& library);

  Opened open(std::string_view link, const Context& context) const override;

 private:
  struct Row {
    std::string_view prefix;  ///< The first name of a link's target. The last row takes all the others.
    std::unique_ptr<const Scene> scene;
  };
  std::vector<Row> rows_;
};

}  // namespace orrery::scene
