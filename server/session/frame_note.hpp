#pragma once

#include <map>
#include <memory>
#include <string_view>

#include "render/picture/picture.hpp"
#include "server/pipeline/job.hpp"
#include "server/session/cameras.hpp"

namespace orrery::session {

/// What goes with a frame besides its pixels: its camera, and its labels in each viewer's language. Each form
/// is written once, when it is first asked for.
class FrameNote {
 public:
  FrameNote() = default;
  FrameNote(const scene::Scene& scene, const pipeline::Result& drawn, const Stamp& stamp)
      : scene_(&scene), view_(drawn.view), picture_(drawn.picture), stamp_(stamp) {}

  /// Null for a viewer who asked for neither.
  Bytes for_viewer(const Viewer& viewer);
  /// For another room, which has the same picture.
  void set_cut(std::uint64_t cut) {
    stamp_.cut = cut;
    written_.clear();
  }
  std::size_t most_bytes() const;

 private:
  std::string label_fields(std::string_view language) const;

  const scene::Scene* scene_ = nullptr;
  std::shared_ptr<const scene::View> view_;
  std::shared_ptr<const picture::Picture> picture_;
  Stamp stamp_;
  std::map<std::pair<bool, std::string_view>, Bytes>
      written_;  ///< By whether it has labels, and their language.
};

}  // namespace orrery::session
