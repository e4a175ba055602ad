#pragma once

#include <memory>

#include "render/picture/picture.hpp"
#include "server/scene/space/model/view_state.hpp"

namespace orrery::scene::space {

/// Turns sights into pictures. Immutable, and safe on any thread.
class Painter {
 public:
  explicit Painter(std::shared_ptr<const assets::Library> library);
  ~Painter();

  /// Its objects are the bodies, named stars and labelled places whose centres are in the picture, and the
  /// target.
  picture::Picture paint(const ViewState& view, const picture::Viewport& viewport,
                         picture::Detail detail) const;
  /// The anchor's disc and rings, with no sky, glow or name.
  picture::Picture paint_alone(const ViewState& view, const picture::Viewport& viewport,
                               picture::Detail detail) const;
  const std::shared_ptr<const picture::Font>& font() const;

 private:
  struct Materials;
  std::unique_ptr<const Materials> materials_;
};

}  // namespace orrery::scene::space
