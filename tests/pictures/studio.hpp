#pragma once

#include <algorithm>
#include <functional>
#include <string>

#include <fmt/format.h>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <gtest/gtest.h>

#include "render/gl/renderer.hpp"
#include "render/picture/picture.hpp"
#include "server/assets/library.hpp"
#include "server/scene/registry.hpp"

namespace orrery::studio {

/// A link's letters that take away every annotation and the Milky Way.
inline const std::string bare = ";s=alpoU";

struct Shot {
  picture::Picture picture;
  picture::Image image;

  glm::dvec2 centre() const { return picture.camera.centre; }

  /// From 0 to 255.
  glm::dvec3 pixel(int x, int y) const {
    const std::size_t at =
        image.offset(std::clamp(x, 0, image.width - 1), std::clamp(y, 0, image.height - 1));
    return {image.bytes[at], image.bytes[at + 1], image.bytes[at + 2]};
  }
  double grey(int x, int y) const { return glm::dot(pixel(x, y), glm::dvec3(1.0 / 3)); }

  /// The mean of a square.
  glm::dvec3 colour(const glm::dvec2& at, int reach = 2) const {
    glm::dvec3 sum{0};
    for (int y = -reach; y <= reach; ++y) {
      for (int x = -reach; x <= reach; ++x)
        sum += pixel(static_cast<int>(at.x) + x, static_cast<int>(at.y) + y);
    }
    return sum / std::pow(2 * reach + 1, 2);
  }
  double brightness(const glm::dvec2& at, int reach = 2) const {
    return glm::dot(colour(at, reach), glm::dvec3(1.0 / 3));
  }

  /// The mean place of the pixels, each weighted by a function of its grey.
  glm::dvec2 centroid(const std::function<double(double)>& weight) const {
    glm::dvec3 sum{0};
    for (int y = 0; y < image.height; ++y) {
      for (int x = 0; x < image.width; ++x) sum += glm::dvec3(x + 0.5, y + 0.5, 1) * weight(grey(x, y));
    }
    return glm::dvec2(sum) / sum.z;
  }

  /// How many pixels within `reach` of a point are brighter than a grey.
  int pixels_above(double level, const glm::dvec2& at, double reach) const {
    int count = 0;
    for (int y = 0; y < image.height; ++y) {
      for (int x = 0; x < image.width; ++x)
        count += glm::distance(glm::dvec2(x + 0.5, y + 0.5), at) <= reach && grey(x, y) > level ? 1 : 0;
    }
    return count;
  }

  const picture::Object& object(const std::string& id) const {
    const auto found = std::ranges::find(picture.objects, id, &picture::Object::id);
    if (found == picture.objects.end()) throw std::runtime_error("not in the picture: " + id);
    return *found;
  }
  float label_opacity(const picture::Text& text) const {
    const auto found = std::ranges::find(picture.labels, text, &picture::Label::text);
    return found == picture.labels.end() ? 0 : found->colour.a;
  }
};

/// Where, within `reach` of `around`, a score is highest.
inline glm::dvec2 best_place(const glm::dvec2& around, int reach, int step,
                             const std::function<double(glm::dvec2)>& score) {
  glm::dvec2 best = around;
  double highest = score(best);
  for (int y = -reach; y <= reach; y += step) {
    for (int x = -reach; x <= reach; x += step) {
      const glm::dvec2 at = around + glm::dvec2(x, y);
      if (const double value = score(at); value > highest) {
        highest = value;
        best = at;
      }
    }
  }
  return best;
}

inline const std::shared_ptr<const assets::Library>& library() {
  static const auto loaded = assets::load_library("data");
  return loaded;
}

inline const scene::Registry& registry() {
  static const scene::Registry scenes(library());
  return scenes;
}

inline picture::Viewport viewport(int width, int height) {
  return {static_cast<double>(width), static_cast<double>(height), width, height};
}

inline picture::Picture picture_of(const std::string& link, int width = 1280, int height = 720,
                                   picture::Detail detail = picture::Detail::still) {
  return registry().open(link, {viewport(width, height), 0}).view->picture(viewport(width, height), detail);
}

inline std::vector<picture::Segment> segments_of(const picture::Picture& picture) {
  std::vector<picture::Segment> all;
  for (const picture::Drawing& drawing : picture.drawings) {
    if (const auto* lines = std::get_if<picture::Lines>(&drawing))
      all.insert(all.end(), lines->segments.begin(), lines->segments.end());
  }
  return all;
}

inline auto lines_ending_near(const picture::Picture& picture, const glm::vec2& at, float reach) {
  return std::ranges::count_if(segments_of(picture), [&](const picture::Segment& line) {
    return glm::distance(line.from, at) < reach || glm::distance(line.to, at) < reach;
  });
}

inline gl::Renderer& renderer() {
  // Never destroyed: the GL driver's own exit handlers may run first.
  static auto* const one = new gl::Renderer;
  return *one;
}

inline Shot draw(picture::Picture picture) {
  Shot shot{std::move(picture), {}};
  renderer().draw(shot.picture, shot.image);
  return shot;
}

inline Shot shoot(const std::string& link, int width = 480, int height = 360,
                  picture::Detail detail = picture::Detail::still) {
  return draw(picture_of(link, width, height, detail));
}

inline picture::Texture white_map() {
  static const auto white = std::make_shared<picture::TextureSource>(
      picture::TextureSource{[] { return picture::Image{1, 1, 4, {255, 255, 255, 255}}; }});
  return white;
}

/// With every globe white, smooth and airless, so that only light and shadow mark it.
inline Shot shoot_white(const std::string& link, int width = 480, int height = 360) {
  picture::Picture picture = picture_of(link + ";terrain=0", width, height);
  for (picture::Drawing& drawing : picture.drawings) {
    if (auto* globe = std::get_if<picture::Globe>(&drawing)) {
      globe->surface = {.map = white_map()};
      globe->haze.reset();
      globe->ambient = {};
    }
  }
  return draw(std::move(picture));
}

}  // namespace orrery::studio
