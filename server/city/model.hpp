#pragma once

#include <memory>

#include "render/picture/blocks.hpp"
#include "server/city/arrow_index.hpp"
#include "server/city/city.hpp"

namespace orrery::city {

/// Bits of picture::Block::groups.
enum Group : std::uint8_t { building_group = 1, stub_group = 2 };

/// A city as solid shapes; a replay has each building at its greatest height. Block i is element i, and the
/// last block is the ground.
class Model {
 public:
  static constexpr float plate_thickness = 0.35F;

  explicit Model(std::unique_ptr<const City> city);
  /// The same city with other heights and colours.
  Model(const Model& whole, std::vector<picture::Block> blocks);

  const City& city() const { return *city_; }
  const picture::BlockModel& shapes() const { return shapes_; }
  const picture::Block& block(std::uint32_t element) const { return shapes_.blocks()[element]; }
  const picture::Block& ground() const { return shapes_.blocks().back(); }
  const ArrowIndex& type_arrows() const { return *type_arrows_; }
  const ArrowIndex& district_arrows() const { return *district_arrows_; }
  bool has_external_buildings() const { return has_external_buildings_; }
  std::size_t bytes() const {
    return city_->bytes() + shapes_.bytes() + type_arrows_->bytes() + district_arrows_->bytes();
  }

  /// The middle of a roof, or of a plate's top.
  glm::vec3 top_of(std::uint32_t element) const;
  /// The block that reaches highest.
  std::uint32_t tallest() const { return tallest_; }
  float highest_roof() const { return block(tallest_).high.y; }
  /// From top to top. It clears the higher end by 2 or by 0.3 of its span, and between districts the skyline
  /// too.
  picture::Arc arc(std::uint32_t from, std::uint32_t to) const;

 private:
  std::shared_ptr<const City> city_;
  picture::BlockModel shapes_;
  std::shared_ptr<const ArrowIndex> type_arrows_;
  std::shared_ptr<const ArrowIndex> district_arrows_;
  bool has_external_buildings_;
  std::uint32_t tallest_ = 0;
};

}  // namespace orrery::city
