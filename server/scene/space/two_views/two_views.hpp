#pragma once

#include <functional>
#include <memory>

#include "server/scene/common/clock.hpp"
#include "server/scene/common/scene.hpp"

namespace orrery::scene::space {

/// A view that can be one of two.
class PairableView : public View {
 public:
  virtual const Clock& clock() const = 0;
  virtual void keep_to(const Clock& clock) = 0;
  /// The status's `journey`; null before the first.
  virtual std::shared_ptr<const nlohmann::json> journey() const = 0;
};

using OneViewOpener = std::function<std::unique_ptr<PairableView>(const protocol::Link&, const Context&)>;

/// The link's view, or its two views on one clock. The pointer steers the one that it is on, and keys and
/// commands go to the first.
std::unique_ptr<View> open_views(const protocol::Link& link, const Context& context,
                                 const OneViewOpener& open_one);

}  // namespace orrery::scene::space
