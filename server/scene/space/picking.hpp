#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "render/picture/picture.hpp"
#include "server/scene/common/scene.hpp"
#include "server/scene/space/model/view_state.hpp"

namespace orrery::scene::space {

/// Finds what is at a point of the picture that was last shown. It is made once for each picture, at a small
/// part of that picture's cost, and a pick then takes microseconds.
class Picker {
 public:
  Picker(const assets::Library& library, const ViewState& view, const Context& context);

  bool is_for(const Context& context) const { return context.shown && context.shown == picture_; }
  /// What a finger there means: a name that it is on, else a small thing within reach, else the disc under
  /// it, else an unnamed star that the eye could see.
  std::optional<Target> pick(const glm::dvec2& at) const;

 private:
  struct Disc {
    Target target;
    ApparentState seen;
    double rings_m = 0;
  };

  struct FaintStar {
    glm::vec2 at;
    float magnitude;
    int index;
  };

  void find_discs(const System& system);
  void find_stars(const System& system);
  std::shared_ptr<const picture::Picture> bare_picture(const System& system) const;
  std::optional<Target> pick_disc(const glm::dvec2& at) const;
  std::optional<Target> pick_faint_star(const glm::dvec2& at) const;

  const assets::Library& library_;
  ViewState view_;
  picture::Camera camera_;
  Lens lens_;
  std::shared_ptr<const picture::Picture> picture_;
  std::vector<Disc> discs_;
  std::vector<FaintStar> stars_;
};

}  // namespace orrery::scene::space
