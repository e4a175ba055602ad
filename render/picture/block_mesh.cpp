#include "render/picture/block_mesh.hpp"

#include <algorithm>
#include <limits>

#include <glm/common.hpp>
#include <glm/matrix.hpp>

namespace orrery::picture {
namespace {

/// The sun stands towards (-1, 1.5, 0.6). Each wall has a brightness of its own, so that any two that meet
/// differ.
struct Wall {
  std::array<int, 4> corners;
  float light;
};
constexpr Wall west_wall{{0, 4, 6, 2}, 0.80F};
constexpr Wall east_wall{{1, 5, 7, 3}, 0.42F};
constexpr Wall north_wall{{0, 1, 3, 2}, 0.53F};
constexpr Wall south_wall{{4, 5, 7, 6}, 0.62F};
constexpr float roof_light = 1.08F;
constexpr float foot_fade = 0.42F;
constexpr glm::vec3 shadow_direction{0.857F, 0, -0.514F};

/// Under these sizes in pixels, a tower is one point or one quad, and casts no shadow.
constexpr float needle_px_in_motion = 4;
constexpr float needle_px_at_rest = 1.2F;
constexpr float shadowless_px = 4;

}  // namespace

void BlockMesh::build(const Blocks& blocks, const Camera& camera, const Viewport& viewport, Detail detail) {
  const glm::dvec2 ratio{viewport.width_px / viewport.width, viewport.height_px / viewport.height};
  pixels_from_world_ = glm::transpose(glm::dmat3(
      (camera.right() * camera.focal + camera.forward() * camera.centre.x) * ratio.x,
      (camera.forward() * camera.centre.y - camera.up() * camera.focal) * ratio.y, camera.forward()));
  eye_ = blocks.eye;
  focal_px_ = static_cast<float>(camera.focal * ratio.y);
  facets_.clear({viewport.width_px, viewport.height_px}, static_cast<float>(blocks.near));

  const BlockModel& model = *blocks.model;
  const Dressing& dressing = *blocks.dressing;
  colours_.resize(model.blocks().size());
  std::ranges::transform(model.blocks(), colours_.begin(), &Block::colour);
  for (const Tint& tint : dressing.tints) colours_[tint.block] = tint.colour;
  towers_.clear();
  if (!model.cells().empty()) find_towers(model, 0, dressing.hidden);

  add_slabs(model, dressing.hidden);
  starts_[shadows] = facets_.indexes.size();
  for (const std::uint32_t tower : towers_) add_shadow(model.blocks()[tower], size_px(model.blocks()[tower]));

  // Specks go behind all the other towers, which can be wrong by a few pixels: stills have none.
  starts_[specks] = facets_.indexes.size();
  const bool still = detail == Detail::still;
  std::erase_if(towers_, [&](std::uint32_t tower) {
    const Block& block = model.blocks()[tower];
    return !still && size_px(block) < needle_px_in_motion && add_needle(block, colours_[tower], true);
  });

  starts_[towers] = facets_.indexes.size();
  for (const std::uint32_t tower : towers_) {
    const Block& block = model.blocks()[tower];
    if (size_px(block) < (still ? needle_px_at_rest : needle_px_in_motion)) {
      add_needle(block, colours_[tower], false);
    } else {
      const Corners corners = corners_of(block.low, block.high);
      add_walls(block, corners, colours_[tower]);
      add_top(block, corners, colours_[tower]);
    }
  }

  starts_[arcs] = facets_.indexes.size();
  // In a great crowd of arcs no one sees the corners of each.
  const auto segments = static_cast<int>(
      std::clamp<std::size_t>((still ? 200'000 : 24'000) / (dressing.arcs.size() + 1), 6, still ? 48 : 20));
  for (const Arc& arc : dressing.arcs) {
    facets_.add_arc({project(arc.from), project(arc.control), project(arc.to)}, arc,
                    static_cast<float>(ratio.y), segments);
  }
  starts_[batch_count] = facets_.indexes.size();
}

BlockMesh::Corners BlockMesh::corners_of(const glm::vec3& low, const glm::vec3& high) const {
  Corners corners;
  corners[0] = project(low);
  for (int axis = 0; axis < 3; ++axis) {
    const glm::vec3 step = pixels_from_world_[axis] * (high[axis] - low[axis]);
    for (int i = 0; i < 1 << axis; ++i) corners[(1 << axis) + i] = corners[i] + step;
  }
  return corners;
}

float BlockMesh::size_px(const Block& block) const {
  const glm::vec3 size = block.high - block.low;
  const float ahead = project(block.high).z;
  return ahead > 0 ? std::max(size.x, size.z) * focal_px_ / ahead : std::numeric_limits<float>::infinity();
}

void BlockMesh::find_towers(const BlockModel& model, std::uint32_t cell, std::uint8_t hidden) {
  const BlockModel::Cell& part = model.cells()[cell];
  if (part.axis < 0) {
    if ((model.blocks()[part.other].groups & hidden) == 0) towers_.push_back(part.other);
    return;
  }
  // Small parts cost less to draw than to test. Shadows reach a little beyond their towers.
  constexpr std::uint32_t tested_cells = 8;
  if (part.other - cell > tested_cells &&
      facets_.misses(corners_of(part.low - glm::vec3(0, 0, part.high.y / 2),
                                part.high + glm::vec3(part.high.y / 2, 0, 0)))) {
    return;
  }
  const bool lower_is_nearer = eye_[part.axis] < part.cut;
  find_towers(model, lower_is_nearer ? part.other : cell + 1, hidden);
  find_towers(model, lower_is_nearer ? cell + 1 : part.other, hidden);
}

/// Level by level, and the walls of a level before its tops, which can hide them but never the reverse.
void BlockMesh::add_slabs(const BlockModel& model, std::uint8_t hidden) {
  const std::span<const Block> blocks = model.blocks();
  for (std::span<const std::uint32_t> rest = model.slabs(); !rest.empty();) {
    const float top = blocks[rest[0]].high.y;
    const auto end =
        std::ranges::find_if(rest, [&](std::uint32_t slab) { return blocks[slab].high.y != top; });
    for (const auto add : {&BlockMesh::add_walls, &BlockMesh::add_top}) {
      for (const std::uint32_t slab : std::span(rest.begin(), end)) {
        const Block& block = blocks[slab];
        if ((block.groups & hidden) == 0)
          (this->*add)(block, corners_of(block.low, block.high), colours_[slab]);
      }
    }
    rest = {end, rest.end()};
  }
}

void BlockMesh::add_walls(const Block& block, const Corners& corners, const glm::vec3& colour) {
  constexpr float thinnest_px = 0.25F;
  const float ahead = corners[0].z;
  if (block.slab && (block.high.y - block.low.y) * focal_px_ < thinnest_px * std::min(ahead, corners[5].z))
    return;
  const Wall* first = eye_.x < block.low.x ? &west_wall : eye_.x > block.high.x ? &east_wall : nullptr;
  const Wall* second = eye_.z < block.low.z ? &north_wall : eye_.z > block.high.z ? &south_wall : nullptr;
  for (const Wall* wall : {first, second}) {
    if (wall == nullptr) continue;
    FacetStyle style{.colour = {colour * wall->light, 1},
                     .fade = block.slab ? 0 : foot_fade,
                     .rim = block.slab ? 0 : 0.07F};
    if (eye_.y > block.high.y) style.overlap[2] = 0.3F;
    if (wall == first && second != nullptr) style.overlap[second == &south_wall ? 1 : 3] = 0.3F;
    const auto& [a, b, c, d] = wall->corners;
    facets_.add_quad({corners[a], corners[b], corners[c], corners[d]}, style);
  }
}

void BlockMesh::add_top(const Block& block, const Corners& corners, const glm::vec3& colour) {
  if (eye_.y <= block.high.y) return;
  facets_.add_quad(
      {corners[2], corners[3], corners[7], corners[6]},
      {.colour = {block.slab ? colour : colour * roof_light, 1}, .rim = block.slab ? 0.10F : 0.16F});
}

/// From the footprint's diagonal, fading as it goes.
void BlockMesh::add_shadow(const Block& block, float size_px) {
  if (size_px < shadowless_px) return;
  const glm::vec3 size = block.high - block.low;
  const glm::vec3 reach =
      pixels_from_world_ * shadow_direction * (0.7F * std::max(size.x, size.z) + 0.5F * size.y);
  const glm::vec3 a = project(block.low);
  const glm::vec3 b = project({block.high.x, block.low.y, block.high.z});
  facets_.add_quad({a, b, b + reach, a + reach},
                   {.colour = {0, 0, 0, 0.6F * std::min(size_px / shadowless_px - 1, 1.0F)},
                    .fade = 1,
                    .blur = std::clamp(size_px / 12, 1.0F, 5.0F)});
}

/// Faces the eye and covers as much as the tower would, in the mean colour of its faces.
bool BlockMesh::add_needle(const Block& block, const glm::vec3& colour, bool as_point) {
  const glm::vec3 size = block.high - block.low;
  const glm::vec3 foot = block.low + glm::vec3(size.x, 0, size.z) / 2.0F;
  const glm::vec3 ray = foot - eye_ + glm::vec3(1e-4F, 0, 0);
  const float level = std::sqrt(ray.x * ray.x + ray.z * ray.z);
  const glm::vec3 away{ray.x / level, 0, ray.z / level};
  const float x_wall = std::abs(away.x) * size.z;
  const float z_wall = std::abs(away.z) * size.x;
  const float width = x_wall + z_wall;
  if (width <= 0) return true;
  const float depth = size.x * size.z / width;

  const float wall_light = (x_wall * (ray.x > 0 ? west_wall : east_wall).light +
                            z_wall * (ray.z > 0 ? north_wall : south_wall).light) /
                           width;
  const float roof = depth * std::max(-ray.y - size.y, 0.0F);
  const float roof_share = roof / (roof + size.y * level);

  const glm::vec3 beyond = pixels_from_world_ * away * (depth / 2);
  const glm::vec3 near = project(foot) - beyond;
  const glm::vec3 far = near + 2.0F * beyond + pixels_from_world_[1] * size.y;
  if (as_point) {
    return facets_.add_speck({near, far, width * focal_px_ / near.z, roof_share, colour * roof_light,
                              wall_light * (1 - foot_fade / 3) / roof_light});
  }
  const glm::vec3 aside = pixels_from_world_ * glm::vec3(-away.z, 0, away.x) * (width / 2);
  const float light = glm::mix(wall_light, roof_light * 1.15F, roof_share);
  facets_.add_quad({near - aside, near + aside, far + aside, far - aside},
                   {.colour = {colour * light, 1}, .fade = foot_fade});
  return true;
}

}  // namespace orrery::picture
