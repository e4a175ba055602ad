#include "render/picture/block_mesh.hpp"

#include <algorithm>
#include <tuple>

#include <glm/common.hpp>

#include "render/picture/block_lod.hpp"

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

/// The block itself, when it is one.
Block shape_of(const BlockCell& cell) {
  return cell.is_one_block() ? Block{cell.low, cell.high} : cell.stand_in();
}

}  // namespace

void BlockMesh::build(const Blocks& blocks, const Camera& camera, const Viewport& viewport, Detail detail,
                      const Band& band) {
  projection_ = {blocks.eye, camera, viewport, band};
  pixel_ratio_ = static_cast<float>(viewport.pixel_ratio());
  facets_.clear({viewport.width_px, viewport.height_px}, band, static_cast<float>(blocks.near));
  const BlockStyle& style = *blocks.style;
  tint_places_.resize(std::max(tint_places_.size(), blocks.model->blocks().size()));
  for (std::uint32_t i = 0; i < style.tints.size(); ++i) tint_places_[style.tints[i].block] = i;

  add_slabs(blocks);
  add_towers(blocks, detail);
  const Block* marked = style.marked ? &blocks.model->blocks()[style.marked->block] : nullptr;
  if (marked != nullptr && !marked->slab) add_mark(*marked, style.marked->colour);

  starts_[arcs] = facets_.indexes.size();
  // In a great crowd of arcs no one sees the corners of each.
  const bool still = detail == Detail::still;
  const auto segments = static_cast<int>(
      std::clamp<std::size_t>((still ? 48'000 : 15'000) / (style.arcs.size() + 1), 6, still ? 48 : 20));
  for (const Arc& arc : style.arcs) add_arc(arc, segments);
  if (marked != nullptr && marked->slab) add_mark(*marked, style.marked->colour);
  starts_[batch_count] = facets_.indexes.size();
}

BlockMesh::Corners BlockMesh::corners_of(const Block& block) const {
  Corners corners;
  corners[0] = projection_.project(block.low);
  for (int axis = 0; axis < 3; ++axis) {
    const glm::vec3 step = projection_.pixels_from_world()[axis] * (block.high[axis] - block.low[axis]);
    for (int i = 0; i < 1 << axis; ++i) corners[(1 << axis) + i] = corners[i] + step;
  }
  return corners;
}

const glm::vec3& BlockMesh::colour_of(const Blocks& blocks, std::uint32_t block) const {
  const std::vector<Tint>& tints = blocks.style->tints;
  const std::uint32_t place = tint_places_[block];
  return place < tints.size() && tints[place].block == block ? tints[place].colour
                                                             : blocks.model->blocks()[block].colour;
}

void BlockMesh::find_slabs(const Blocks& blocks, std::uint32_t index) {
  const BlockCell& cell = blocks.model->slabs()[index];
  if (is_unseen(blocks.model->slabs(), index, projection_, blocks.style->hidden)) return;
  if (slab_px(cell, projection_) <= blocks.lod.slabs_px) return;
  if (cell.is_one_block()) {
    slabs_.push_back(&cell);
  } else {
    find_slabs(blocks, index + 1);
    find_slabs(blocks, cell.upper_half);
  }
}

void BlockMesh::find_pieces(const Blocks& blocks, std::uint32_t index) {
  const BlockCell& cell = blocks.model->towers()[index];
  if (is_unseen(blocks.model->towers(), index, projection_, blocks.style->hidden)) return;
  const float size_px = towers_px(cell, projection_);
  if (cell.is_one_block() || size_px <= blocks.lod.towers_px) {
    pieces_.push_back({&cell, size_px});
  } else {
    const bool lower_is_nearer = projection_.eye()[cell.axis] < cell.cut;
    find_pieces(blocks, lower_is_nearer ? cell.upper_half : index + 1);
    find_pieces(blocks, lower_is_nearer ? index + 1 : cell.upper_half);
  }
}

/// Level by level, and the walls of a level before its tops, which can hide them but never the reverse.
void BlockMesh::add_slabs(const Blocks& blocks) {
  slabs_.clear();
  if (!blocks.model->slabs().empty()) find_slabs(blocks, 0);
  std::ranges::sort(slabs_, {},
                    [](const BlockCell* slab) { return std::tuple{slab->high.y, slab->largest}; });
  for (auto level = slabs_.begin(); level != slabs_.end();) {
    const float top = (*level)->high.y;
    const auto end =
        std::find_if(level, slabs_.end(), [&](const BlockCell* slab) { return slab->high.y != top; });
    for (const auto add : {&BlockMesh::add_walls, &BlockMesh::add_top}) {
      for (const BlockCell* slab : std::span(level, end)) {
        const Block& block = blocks.model->blocks()[slab->largest];
        (this->*add)(block, corners_of(block), {colour_of(blocks, slab->largest), 1});
      }
    }
    level = end;
  }
}

/// Several towers that are drawn as one take the colour of the largest.
void BlockMesh::add_towers(const Blocks& blocks, Detail detail) {
  pieces_.clear();
  if (!blocks.model->towers().empty()) find_pieces(blocks, 0);
  const float least_box_px = std::max(blocks.lod.towers_px, needle_px(detail));
  const auto is_box = [&](const Piece& piece) { return piece.size_px > least_box_px; };

  starts_[shadows] = facets_.indexes.size();
  const float least_shadow_px = std::max(least_box_px, shadowless_px);
  for (const auto& [cell, size_px] : pieces_) {
    if (size_px > least_shadow_px)
      add_shadow(shape_of(*cell), size_px, std::min(size_px / least_shadow_px - 1, 1.0F));
  }

  // Specks go behind all the other towers, which can be wrong by a few pixels: stills have none.
  starts_[specks] = facets_.indexes.size();
  std::erase_if(pieces_, [&](const Piece& piece) {
    return detail != Detail::still && !is_box(piece) &&
           add_needle(shape_of(*piece.cell), colour_of(blocks, piece.cell->largest), true);
  });

  starts_[towers] = facets_.indexes.size();
  for (const Piece& piece : pieces_) {
    const Block block = shape_of(*piece.cell);
    const glm::vec3& colour = colour_of(blocks, piece.cell->largest);
    if (is_box(piece)) {
      const Corners corners = corners_of(block);
      add_walls(block, corners, {colour, 1});
      add_top(block, corners, {colour, 1});
    } else {
      add_needle(block, colour, false);
    }
  }
}

void BlockMesh::add_arc(const Arc& arc, int most_segments) {
  facets_.add_arc(
      {projection_.project(arc.from), projection_.project(arc.control), projection_.project(arc.to)}, arc,
      pixel_ratio_, most_segments);
}

/// A tower is drawn again as glass, which shows only where something hid it.
void BlockMesh::add_mark(const Block& block, const glm::vec3& colour) {
  constexpr float least_css_px = 7;
  const float least = least_css_px * pixel_ratio_ / projection_.px_per_unit(block.low, block.high);
  const glm::vec3 lack = glm::max(least - (block.high - block.low), 0.0F);
  Block grown = block;
  grown.low -= lack * glm::vec3(0.5F, 0, 0.5F);
  grown.high += lack * glm::vec3(0.5F, block.slab ? 0 : 1, 0.5F);
  if (!block.slab) {
    const Corners corners = corners_of(grown);
    add_walls(grown, corners, {colour, 0.62F});
    add_top(grown, corners, {colour, 0.8F});
    return;
  }
  const auto corner = [&](int i) {
    return glm::mix(grown.low, grown.high, glm::bvec3(i % 4 == 1 || i % 4 == 2, true, i % 4 >= 2));
  };
  for (int i = 0; i < 4; ++i) {
    add_arc({corner(i), (corner(i) + corner(i + 1)) / 2.0F, corner(i + 1), {colour, 0.9F}, 2, false, true},
            4);
  }
}

void BlockMesh::add_walls(const Block& block, const Corners& corners, const glm::vec4& colour) {
  const glm::vec3& eye = projection_.eye();
  constexpr float thinnest_px = 0.25F;
  const float ahead = corners[0].z;
  if (block.slab &&
      (block.high.y - block.low.y) * projection_.focal_px() < thinnest_px * std::min(ahead, corners[5].z))
    return;
  const Wall* first = eye.x < block.low.x ? &west_wall : eye.x > block.high.x ? &east_wall : nullptr;
  const Wall* second = eye.z < block.low.z ? &north_wall : eye.z > block.high.z ? &south_wall : nullptr;
  for (const Wall* wall : {first, second}) {
    if (wall == nullptr) continue;
    FacetStyle style{.colour = {glm::vec3(colour) * wall->light, colour.a},
                     .fade = block.slab ? 0 : foot_fade,
                     .rim = block.slab ? 0 : 0.07F};
    if (eye.y > block.high.y) style.overlap[2] = 0.3F;
    if (wall == first && second != nullptr) style.overlap[second == &south_wall ? 1 : 3] = 0.3F;
    const auto& [a, b, c, d] = wall->corners;
    facets_.add_quad({corners[a], corners[b], corners[c], corners[d]}, style);
  }
}

void BlockMesh::add_top(const Block& block, const Corners& corners, const glm::vec4& colour) {
  if (projection_.eye().y <= block.high.y) return;
  facets_.add_quad({corners[2], corners[3], corners[7], corners[6]},
                   {.colour = {glm::vec3(colour) * (block.slab ? 1 : roof_light), colour.a},
                    .rim = block.slab ? 0.10F : 0.16F});
}

/// From the footprint's diagonal, fading as it goes.
void BlockMesh::add_shadow(const Block& block, float size_px, float strength) {
  const glm::vec3 size = block.high - block.low;
  const glm::vec3 reach =
      projection_.pixels_from_world() * shadow_direction * (0.7F * std::max(size.x, size.z) + 0.5F * size.y);
  const glm::vec3 a = projection_.project(block.low);
  const glm::vec3 b = projection_.project({block.high.x, block.low.y, block.high.z});
  facets_.add_quad(
      {a, b, b + reach, a + reach},
      {.colour = {0, 0, 0, 0.6F * strength}, .fade = 1, .blur = std::clamp(size_px / 12, 1.0F, 5.0F)});
}

/// Faces the eye and covers as much as the tower would, in the mean colour of its faces.
bool BlockMesh::add_needle(const Block& block, const glm::vec3& colour, bool as_point) {
  const glm::vec3 size = block.high - block.low;
  const glm::vec3 foot = block.low + glm::vec3(size.x, 0, size.z) / 2.0F;
  const glm::vec3 ray = foot - projection_.eye() + glm::vec3(1e-4F, 0, 0);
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

  const glm::vec3 beyond = projection_.pixels_from_world() * away * (depth / 2);
  const glm::vec3 near = projection_.project(foot) - beyond;
  const glm::vec3 far = near + 2.0F * beyond + projection_.pixels_from_world()[1] * size.y;
  if (as_point) {
    return facets_.add_speck({near, far, width * projection_.focal_px() / near.z, roof_share,
                              colour * roof_light, wall_light * (1 - foot_fade / 3) / roof_light});
  }
  const glm::vec3 aside = projection_.pixels_from_world() * glm::vec3(-away.z, 0, away.x) * (width / 2);
  const float light = glm::mix(wall_light, roof_light * 1.15F, roof_share);
  facets_.add_quad({near - aside, near + aside, far + aside, far - aside},
                   {.colour = {colour * light, 1}, .fade = foot_fade});
  return true;
}

}  // namespace orrery::picture
