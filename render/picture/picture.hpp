#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include "render/picture/backdrop.hpp"
#include "render/picture/blocks.hpp"
#include "render/picture/camera.hpp"
#include "render/picture/font.hpp"
#include "render/picture/globe.hpp"
#include "render/picture/ink.hpp"
#include "render/picture/landscape.hpp"
#include "render/picture/mapped_globe.hpp"
#include "render/picture/marks.hpp"
#include "render/picture/mist.hpp"
#include "render/picture/recycled.hpp"
#include "render/picture/rock.hpp"
#include "render/picture/sky_image.hpp"
#include "render/picture/terrain.hpp"
#include "render/picture/viewport.hpp"

namespace orrery::picture {

/// A scene's own number for one of its things; 0 for none.
using Handle = std::uint64_t;

/// Something that can be picked, and that /api/view lists.
struct Object {
  std::string id;  ///< As a link's target.
  glm::dvec2 at{0};
  double radius = 0;
  double distance = 0;    ///< From the camera, in the scene's unit.
  double importance = 0;  ///< Settles a click that is near several.
  bool hidden = false;    ///< Behind something, or too faint to see.
  Handle handle = 0;
};

struct Label {
  Text text;
  glm::vec4 box{0};  ///< x, y, width, height.
  float size = 13;
  glm::vec4 colour{1};
  Handle handle = 0;  ///< Of what it names.

  // For a page that sets the text itself.
  glm::vec2 at{0};
  float gap = 0;             ///< From `at` to the text's nearer end, negative to the left; 0 when centred.
  bool beside_disc = false;  ///< `at` is the middle of a body, and no point of its surface.
  bool backed = false;       ///< It lies on a dark strip.
  /// In the legend it has no `at`, and follows a sample of what it explains.
  enum class Sample : unsigned char { nothing, patch, line, dashes, thick_line };
  std::optional<Sample> in_legend;
  glm::vec3 sample_colour{0};
};

/// Where the chosen thing is, if it is small enough to need pointing out.
struct Marker {
  glm::vec2 at{0};
  float radius = 0;
};

/// Each has a `draw` in gl/passes.
using Drawing =
    std::variant<Blocks, SkyMap, GalaxyGlow, SkyImages, Sprites, Lines, Glow, Mist, Sliver, Phase, Sky, Globe,
                 Terrain, Rings, StarDisc, Dots, Silhouette, Surround, MappedGlobe, Rock, Landscape, Fills>;

struct Picture;

/// The drawings of another picture, with its own camera. Its labels and panes are not drawn.
struct Pane {
  std::shared_ptr<const Picture> picture;
  /// Its top left in the frame, in real pixels; it lies within the frame. Without one it is of the frame's
  /// size, and has no background.
  std::optional<glm::ivec2> corner_px;
};

/// One picture as plain data. Lengths are CSS pixels from the top left.
struct Picture {
  Viewport viewport;
  Detail detail = Detail::still;
  Camera camera;
  glm::vec3 background{0};
  bool on_paper = false;   ///< Its labels are dark, and need a light rim.
  List<Drawing> drawings;  ///< The farthest first.
  List<Pane> panes;        ///< Over the drawings, in order.
  std::shared_ptr<const Font> font;
  Lines label_backs;             ///< Drawn with the labels, and under them.
  List<Label> labels;            ///< Over all the drawings. In a clash the earlier would win.
  std::optional<Marker> marker;  ///< Only pages draw it.
  float milky_way =
      0;  ///< Its brightness, where it alone is behind everything: for a page to fill gaps with.
  std::vector<Object> objects;  ///< A scene that picks without them may list them for a still alone.
};

}  // namespace orrery::picture
