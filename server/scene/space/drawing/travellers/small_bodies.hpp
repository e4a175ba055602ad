#pragma once

#include <vector>

#include "server/assets/small_bodies/small_body.hpp"
#include "server/scene/space/drawing/exposure.hpp"

namespace orrery::scene::space {

/// The asteroids, comets and spacecraft of one picture: the chosen ones, those bright enough to see, and from
/// far enough away those that a chart would mark.
class SmallBodyField {
 public:
  SmallBodyField(Canvas& canvas, const Exposure& exposure);

  /// Comas, tails and distant globes, which the solids and the air then cover.
  void draw_behind_solids();
  /// Points, paths and names, and the globe that the camera rides.
  void draw_over_solids();

 private:
  struct Member {
    const assets::SmallBody* body;
    Solid solid;
    float charted;  ///< How much it is marked although it is too faint to see.
    bool chosen;
  };

  void add(int index);
  void draw_globe(const Member& member);
  void mark(const Member& member);
  float path_presence(const Member& member) const;

  Canvas& canvas_;
  const Exposure& exposure_;
  std::vector<Member> members_;
};

/// The known bodies beyond Neptune, as dots, once the camera is far enough out to see them as a ring.
void draw_kuiper_belt(Canvas& canvas);

}  // namespace orrery::scene::space
