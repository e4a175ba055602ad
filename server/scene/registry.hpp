#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "server/scene/common/scene.hpp"

namespace orrery::assets {
struct Library;
}

namespace orrery::city {
class Store;
}

namespace orrery::scene {

/// Every scene, and the links that belong to each. Immutable, safe on any thread, and it outlives its views.
class Registry : public Opener {
 public:
  /// Without `cities`, the city scene has nothing to show.
  explicit Registry(const std::shared_ptr<const assets::Library>& library,
                    std::shared_ptr<const city::Store> cities = nullptr, std::string first_link = {});

  std::string_view first_link() const override { return first_link_; }

  std::string_view language_for(std::string_view tag) const override;
  using Opener::open;
  Opened open(const protocol::Link& link, const Context& context) const override;

 private:
  struct Row {
    std::string_view prefix;  ///< The first name of a link's target. The last row takes all the others.
    std::unique_ptr<const Scene> scene;
  };
  std::shared_ptr<const assets::Library> library_;
  std::vector<Row> rows_;
  std::string first_link_;
};

}  // namespace orrery::scene
