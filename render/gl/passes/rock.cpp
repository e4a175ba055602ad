#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include <glm/mat4x4.hpp>
#include <glm/matrix.hpp>

#include "render/gl/passes/passes.hpp"
#include "render/gl/passes/shadows.hpp"
#include "render/picture/mesh.hpp"
#include "render/picture/sun_view.hpp"

namespace orrery::gl {
namespace {

enum RockUnit : unsigned char { rock_map_unit, rock_normals_unit, rock_heights_unit };

struct RockVertex {
  glm::vec3 point;
  glm::vec3 normal;
  glm::vec2 fringe{0};  ///< Real pixels from where the point falls.
};

/// A rock's mesh through the camera.
class RockView {
 public:
  RockView(const picture::Rock& rock, const picture::Mesh& mesh, const picture::Camera& camera)
      : mesh_(mesh), eye_(-glm::inverse(rock.world_from_body) * rock.centre) {
    const double unit = glm::length(rock.world_from_body[0]) * glm::length(eye_);
    const auto row = [&](const glm::dvec3& axis) {
      return glm::dvec4(axis * rock.world_from_body, glm::dot(axis, rock.centre)) / unit;
    };
    const glm::dvec4 ahead = row(camera.forward());
    // Depths span the rock alone, so that floats serve however far away it is.
    depth_from_body_ = glm::dvec4(-glm::normalize(glm::dvec3(ahead)) / (2.02 * mesh.reach), 0.5);
    const glm::dvec4 depth = ahead * 0.5 - glm::dvec4(0, 0, 0, 1.5 * near);
    clip_from_body_ =
        glm::transpose(glm::dmat4(row(camera.right()) * (camera.focal / camera.centre.x),
                                  row(-camera.up()) * (camera.focal / camera.centre.y), depth, ahead));
    half_size_ = camera.centre;
    facing_.reserve(mesh.triangles.size());
    for (const picture::Mesh::Triangle& triangle : mesh.triangles)
      facing_.push_back(
          glm::dot(glm::dvec3(mesh.face(triangle)), eye_ - glm::dvec3(mesh.points[triangle[0]])) > 0);
  }

  const glm::vec4& depth_from_body() const { return depth_from_body_; }
  const glm::dvec3& eye() const { return eye_; }
  glm::mat4 clip_from_body() const { return glm::mat4(clip_from_body_); }

  std::vector<RockVertex> faces() const {
    std::vector<RockVertex> vertices;
    vertices.reserve(2 * mesh_.triangles.size());
    for (std::size_t index = 0; index < facing_.size(); ++index) {
      if (!facing_[index]) continue;
      for (const std::uint32_t corner : mesh_.triangles[index]) vertices.push_back(vertex(corner));
    }
    return vertices;
  }

  /// A strip, one pixel wide, outside each edge of its outlines, which smooths them (Sander and others 2001).
  std::vector<RockVertex> fringes() const {
    std::vector<RockVertex> vertices;
    for (const picture::Mesh::Edge& edge : mesh_.edges) {
      const bool first_faces = facing_[edge.triangles[0]];
      if (first_faces == facing_[edge.triangles[1]]) continue;
      const auto [a, b] = edge.points;
      const glm::dvec4 from = clip_from_body_ * glm::dvec4(mesh_.points[a], 1);
      const glm::dvec4 to = clip_from_body_ * glm::dvec4(mesh_.points[b], 1);
      const glm::dvec2 along = (glm::dvec2(to) * from.w - glm::dvec2(from) * to.w) * half_size_;
      if (std::max(from.w, to.w) < near || glm::length(along) == 0) continue;
      const glm::vec2 out(glm::normalize(glm::dvec2(-along.y, along.x)) * (first_faces ? 1.0 : -1.0));
      vertices.insert(vertices.end(),
                      {vertex(a), vertex(b), vertex(b, out), vertex(a), vertex(b, out), vertex(a, out)});
    }
    return vertices;
  }

 private:
  static constexpr double near = 3e-7;  ///< Of the way to its centre.

  RockVertex vertex(std::uint32_t point, const glm::vec2& fringe = {}) const {
    return {mesh_.points[point], mesh_.normals[point], fringe};
  }

  const picture::Mesh& mesh_;
  glm::dvec3 eye_;
  glm::dmat4 clip_from_body_{1};
  glm::dvec2 half_size_{1};
  glm::vec4 depth_from_body_{0};
  std::vector<bool> facing_;
};

bool may_show_rock(const picture::Rock& rock, const picture::Camera& camera) {
  const double sine =
      1.1 * rock.mesh->reach * glm::length(rock.world_from_body[0]) / glm::length(rock.centre);
  const double aside =
      std::acos(std::clamp(glm::dot(glm::normalize(rock.centre), camera.forward()), -1.0, 1.0));
  return sine >= 1 || aside < std::asin(sine) + std::atan(glm::length(camera.centre) / camera.focal);
}

}  // namespace

void draw(const picture::Rock& rock, RenderContext& context) {
  if (!may_show_rock(rock, context.camera())) return;
  const bool still = context.still();
  const double focal_px = context.camera().focal * context.viewport().pixel_ratio();
  const double distance = glm::length(rock.centre) / glm::length(rock.world_from_body[0]);
  const double radius_px = focal_px / std::max(distance - rock.mesh->reach, 1e-3);
  // Whoever comes down to it must find the same ground in every frame.
  const bool close = distance < 1.5 * rock.mesh->reach;
  const picture::Mesh& mesh = close || (still && radius_px > 30) ? *rock.mesh : *rock.rough_mesh;
  const double wanted_width = 2 * std::numbers::pi * radius_px;
  const MipTexture& map = context.texture(rock.map, wanted_width);
  const MipTexture* normals = still && rock.normals ? &context.texture(rock.normals, wanted_width) : nullptr;

  const int side = static_cast<int>(std::clamp(radius_px * (still ? 2 : 0.6), 32.0, still ? 1024.0 : 256.0));
  const picture::SunView sun(mesh, rock.to_sun, side);
  const TextureObject heights;
  glActiveTexture(GL_TEXTURE0 + rock_heights_unit);
  glBindTexture(GL_TEXTURE_2D, heights);
  filter_bilinear_clamped();
  glTexImage2D(GL_TEXTURE_2D, 0, GL_R32F, side, side, 0, GL_RED, GL_FLOAT, sun.heights.data());

  const RockView view(rock, mesh, context.camera());
  const Program& program = context.use("rock", Blend::over,
                                       {{"STILL", still},
                                        {"SMOOTH", still && wanted_width > 2.5 * map.width()},
                                        {"NORMALS", normals != nullptr},
                                        {"CRATERS", still ? 6 : 3 * int{close}},
                                        {"PLANETSHINE", rock.planetshine.g > 1e-4F},
                                        {"SHADOWS", static_cast<int>(rock.shadows.size())}});
  still ? map.bind(rock_map_unit) : map.bind_level(rock_map_unit, wanted_width * 0.8);
  program.set("map", int{rock_map_unit});
  program.set("map_size", glm::vec2(map.width(), map.height()));
  if (normals != nullptr) {
    normals->bind(rock_normals_unit);
    program.set("normals", int{rock_normals_unit});
    program.set("normals_size", glm::vec2(normals->width(), normals->height()));
  }
  program.set("heights", int{rock_heights_unit});
  program.set("sun_from_body", sun.sun_from_body);
  program.set("sun_texel", 2.0 / side);
  program.set("clip_from_body", view.clip_from_body());
  program.set("depth_from_body", view.depth_from_body());
  program.set("eye", glm::vec3(view.eye()));
  program.set("to_sun", rock.to_sun);
  program.set("sunlight", rock.sunlight);
  program.set("to_planet", rock.to_planet);
  program.set("planetshine", rock.planetshine);
  program.set("ambient", rock.ambient);
  set_shadows(program, rock.shadows);

  glClear(GL_DEPTH_BUFFER_BIT);
  glEnable(GL_DEPTH_TEST);
  glDepthFunc(GL_GEQUAL);
  context.draw<RockVertex>(GL_TRIANGLES, view.faces(), {3, 3, 2});
  glDepthMask(GL_FALSE);
  context.draw<RockVertex>(GL_TRIANGLES, view.fringes(), {3, 3, 2});
  glDepthMask(GL_TRUE);
  glDisable(GL_DEPTH_TEST);
}

}  // namespace orrery::gl
