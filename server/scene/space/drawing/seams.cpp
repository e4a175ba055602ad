#include "server/scene/space/drawing/seams.hpp"

namespace orrery::scene::space {
namespace {

class SeamStitcher {
 public:
  explicit SeamStitcher(const picture::Camera& camera) : camera_(camera) {}

  std::optional<picture::Drawing> operator()(const picture::Sprites& sprites) const {
    picture::Sprites copies;
    for (const picture::Sprite& sprite : sprites.sprites) {
      if (const auto copy = across_seam(sprite, 9 * sprite.sigma)) copies.sprites.push_back(*copy);
    }
    return copies;
  }

  std::optional<picture::Drawing> operator()(const picture::Dots& dots) const {
    picture::Dots copies;
    for (const picture::Dot& dot : dots.dots) {
      if (const auto copy = across_seam(dot, dot.radius)) copies.dots.push_back(*copy);
    }
    return copies;
  }

  std::optional<picture::Drawing> operator()(const picture::Glow& glow) const {
    return across_seam(glow, glow.reach);
  }
  std::optional<picture::Drawing> operator()(const picture::Phase& phase) const {
    return across_seam(phase, phase.radius);
  }
  std::optional<picture::Drawing> operator()(const picture::Sliver& sliver) const {
    return across_seam(sliver, 1.2F * sliver.radius + 8);
  }
  /// The rest are cast as rays or traced, and so have no seam.
  std::optional<picture::Drawing> operator()(const auto& /*drawing*/) const { return std::nullopt; }

 private:
  template <typename Mark>
  std::optional<Mark> across_seam(Mark mark, float reach) const {
    mark.at.x += static_cast<float>(mark.at.x < camera_.centre.x ? camera_.wrap_px() : -camera_.wrap_px());
    return camera_.sees(mark.at, reach) ? std::optional(mark) : std::nullopt;
  }

  const picture::Camera& camera_;
};

}  // namespace

void finish_edges(picture::Picture& picture) {
  if (picture.camera.projection == picture::Projection::panorama) {
    picture::List<picture::Drawing> stitched;
    for (picture::Drawing& drawing : picture.drawings) {
      if (auto copy = std::visit(SeamStitcher(picture.camera), drawing)) stitched.push_back(std::move(*copy));
      stitched.push_back(std::move(drawing));
    }
    picture.drawings = std::move(stitched);
  }
  if (picture.camera.curved()) picture.drawings.emplace_back(picture::Surround{picture.background});
}

}  // namespace orrery::scene::space
