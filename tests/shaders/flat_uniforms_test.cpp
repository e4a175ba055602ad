#include "tests/pictures/studio.hpp"

namespace orrery::studio {
namespace {

std::vector<picture::Image> images_of(const std::vector<picture::Picture>& pictures,
                                      const gl::RendererOptions& options) {
  gl::Renderer renderer(options);
  std::vector<picture::Image> images;
  for (const picture::Picture& picture : pictures) renderer.draw(picture, images.emplace_back());
  return images;
}

/// A globe that reads every uniform, and so takes the most inputs that a shader can.
picture::Picture fullest_globe() {
  picture::Picture picture = picture_of("sun/earth@15,20,3km;t=9233.1234jd;look=90,-20;terrain=0", 160, 120);
  const auto grey = std::make_shared<picture::TextureSource>(
      picture::TextureSource{[] { return picture::Image{1, 1, 4, {90, 90, 90, 90}}; }});
  int changed = 0;
  for (picture::Drawing& drawing : picture.drawings) {
    auto* globe = std::get_if<picture::Globe>(&drawing);
    if (globe == nullptr || !globe->grain || !globe->haze) continue;
    globe->shadows.assign(picture::max_shadows, {.radius = 0.3F, .sun_radius = 1, .refracted = 1});
    globe->ring_shadow = {.texture = grey};
    globe->planetshine = glm::vec3(0.1F);
    ++changed;
  }
  EXPECT_EQ(changed, 1);
  return picture;
}

TEST(FlatUniforms, GiveThePixelsOfTheShadersThatAGpuRuns) {
  std::vector<picture::Picture> pictures{fullest_globe()};
  for (const char* link : {"earth;t=9233.1", "saturn;t=6071.5", "sun;t=9233.1", "milkyway;t=9233.1",
                           "globe/earth;t=9233.1", "earth@15,20,3km;t=9233.1;look=90,-20"}) {
    for (const auto detail : {picture::Detail::still, picture::Detail::motion})
      pictures.push_back(picture_of(link, 160, 120, detail));
  }
  const auto plain = images_of(pictures, {.plain_shaders = true});
  const auto flat = images_of(pictures, {});
  // GLSL lets a compiler reorder arithmetic. Debian 12's treats both alike; Debian 13's rounds a few bytes
  // apart.
  const int most_differing = gl::Renderer().name().find("LLVM 15") != std::string::npos ? 0 : 40;
  for (std::size_t i = 0; i < pictures.size(); ++i) {
    int differing = 0;
    for (std::size_t at = 0; at < flat[i].bytes.size(); ++at) {
      const int error = std::abs(flat[i].bytes[at] - plain[i].bytes.at(at));
      ASSERT_LE(error, 1) << "picture " << i;
      differing += error;
    }
    EXPECT_LE(differing, most_differing) << "picture " << i;
    EXPECT_GT((Shot{pictures[i], flat[i]}.brightness({80, 60}, 50)), 3) << "picture " << i;
  }
}

}  // namespace
}  // namespace orrery::studio
