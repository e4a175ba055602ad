#pragma once

#include <vector>

#include "render/picture/sky_image.hpp"
#include "server/assets/deep_sky.hpp"
#include "server/scene/space/drawing/exposure.hpp"

namespace orrery::scene::space {

/// An image file that is read when a picture first needs it. A moving picture goes on without it meanwhile.
picture::Texture sky_texture(const std::filesystem::path& file, int channels = 4);

/// For picture::ImagePatch, from corners before aberration and the lens.
glm::dmat3 patch_as_seen(const Canvas& canvas, std::array<glm::dvec3, 4> corners_m);

/// 1 while the camera is so near the Sun that an object needs no distance, or anywhere if it has one.
float sure_of_place(const Canvas& canvas, const assets::DeepObject& object);

/// The deep sky's photographs, which fade in as the field narrows or the camera comes close. Each stands at
/// its subject's distance, and faces the camera.
class Photographs {
 public:
  explicit Photographs(const assets::DeepSky& catalogue);

  struct Shown {
    float share = 0;           ///< How far it has faded in.
    double magnification = 1;  ///< By the camera's being nearer than the Sun is.
  };

  /// Returns one for each of the catalogue's photographs, or none if none shows.
  std::vector<Shown> draw(const Canvas& canvas, const Exposure& exposure, picture::SkyImages& images) const;

 private:
  struct Print {
    picture::Texture image;
    picture::Texture starless;
    glm::dvec3 subject_m{0};                ///< From the Sun.
    std::array<glm::dvec3, 4> corners_m{};  ///< From the subject.
    double width_m = 0;
    double reach_m = 0;
  };

  const assets::DeepSky& catalogue_;
  std::vector<Print> prints_;
};

}  // namespace orrery::scene::space
