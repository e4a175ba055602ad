#include "render/picture/recycled.hpp"

namespace orrery::picture {

std::pmr::memory_resource& recycled_memory() {
  // Never destroyed, since a static picture may outlast it.
  static auto* const pool = new std::pmr::synchronized_pool_resource(
      {.max_blocks_per_chunk = 64, .largest_required_pool_block = 1 << 16});
  return *pool;
}

}  // namespace orrery::picture
