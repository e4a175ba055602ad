#include "server/terrain/pyramid.hpp"

#include <cmath>

#include <fmt/format.h>
#include <glm/common.hpp>
#include <glm/vec2.hpp>

#include "protocol/error.hpp"
#include "server/assets/files.hpp"
#include "server/assets/tile_image.hpp"
#include "server/astro/units.hpp"
#include "server/logging/log.hpp"

namespace orrery::terrain {
namespace {

std::uint64_t tile_index(int zoom, int x, int y) {
  return static_cast<std::uint64_t>(zoom) << 56 | static_cast<std::uint64_t>(x) << 28 | y;
}

std::string address_of(std::string address, int zoom, int x, int y) {
  for (const auto& [mark, number] : {std::pair<std::string_view, int>{"{z}", zoom},
                                     {"{x}", x},
                                     {"{y}", y},
                                     {"{-y}", (1 << zoom) - 1 - y}}) {
    if (const auto at = address.find(mark); at != std::string::npos)
      address.replace(at, mark.size(), std::to_string(number));
  }
  return address;
}

/// The host and the path alone, since a password or a query may hold a key.
std::string without_secrets(std::string url) {
  url = url.substr(0, url.find('?')).substr(url.find("//") + 2);
  if (const std::size_t at = url.find('@'); at < url.find('/')) url.erase(0, at + 1);
  return url;
}

std::shared_ptr<Block> empty_block(Clock::time_point good_until = Clock::time_point::max()) {
  constexpr std::size_t bookkeeping_bytes = 400;
  return std::make_shared<Block>(Block{{bookkeeping_bytes, good_until}});
}

std::shared_ptr<const Block> block_of(const Block& tile, const glm::ivec2& part) {
  const std::shared_ptr<Block> block = empty_block(tile.good_until);
  if (tile.image.bytes.empty()) return block;
  const glm::ivec2 first = glm::max(part * Block::side - Block::margin, 0);
  const glm::ivec2 end = glm::min((part + 1) * Block::side + Block::margin, tile.image.width);
  picture::Image& image = block->image = {end.x - first.x, end.y - first.y, 4, {}};
  image.bytes.reserve(image.offset(0, image.height));
  for (int y = first.y; y < end.y; ++y) {
    const std::uint8_t* row = &tile.image.bytes[tile.image.offset(first.x, y)];
    image.bytes.insert(image.bytes.end(), row, row + image.offset(0, 1));
  }
  for (std::size_t alpha = 3; alpha < image.bytes.size(); alpha += 4)
    block->opaque &= image.bytes[alpha] == 255;
  block->left = tile.left + first.x;
  block->top = tile.top + first.y;
  block->bytes += image.bytes.size();
  return block;
}

}  // namespace

const assets::TileSource& Pyramid::source() const {
  std::call_once(cutting_, [this] {
    if (source_.is_tiled()) return;
    try {
      cut_.emplace(source_.address);
      source_.tile_px = cut_->tile_px();
      source_.max_zoom = cut_->max_zoom();
    } catch (const protocol::Error& error) {
      report(0, source_.address, error.what());
    }
  });
  return source_;
}

std::shared_ptr<const Block> Pyramid::block(int zoom, std::int64_t x, std::int64_t y) const {
  const int side = source().tile_px;
  const glm::ivec2 tile(x / side, y / side);
  const glm::ivec2 part = glm::ivec2(x % side, y % side) / Block::side;
  const Store::Key tile_key{first_owner_, tile_index(zoom, tile.x, tile.y)};
  const Store::Key key{first_owner_ + 1 + static_cast<std::uint64_t>(16 * part.y + part.x), tile_key.index};
  if (source_.is_remote() && Haste::holds()) {
    if (const Store::Item found = block_store().find(key))
      return std::static_pointer_cast<const Block>(found);
    const Store::Item whole = tile_store().find(tile_key);
    return whole ? block_of(static_cast<const Block&>(*whole), part) : empty_block(Clock::now());
  }
  if (const Store::Item found = block_store().find(key); found && Clock::now() < found->good_until)
    return std::static_pointer_cast<const Block>(found);
  const Store::Item whole = tile_store().get(tile_key, [&] { return load(zoom, tile.x, tile.y); });
  return std::static_pointer_cast<const Block>(
      block_store().get(key, [&] { return block_of(static_cast<const Block&>(*whole), part); }));
}

bool Pyramid::covers(int zoom, int x, int y) const {
  const auto [west, south, east, north] = source_.bounds_deg;
  const double rows = 1 << zoom;
  const double columns = source_.mercator ? rows : 2 * rows;
  const auto latitude_deg = [&](int row) {
    const double up = 1 - 2 * row / rows;
    return source_.mercator ? std::atan(std::sinh(astro::pi * up)) / astro::degree : 90 * up;
  };
  const bool past_west = (x + 1) * 360 / columns - 180 > west;
  const bool short_of_east = x * 360 / columns - 180 < east;
  return latitude_deg(y) > south && latitude_deg(y + 1) < north &&
         (west <= east ? past_west && short_of_east : past_west || short_of_east);
}

std::shared_ptr<const Block> Pyramid::load(int zoom, int x, int y) const {
  if (!covers(zoom, x, y) || (!source_.is_tiled() && !cut_)) return empty_block();
  const std::string address = address_of(source_.address, zoom, x, y);
  const std::string name = source_.is_remote() ? without_secrets(address) : address;
  const auto missing = [&](const std::string& trouble) {
    if (!source_.sparse) report(tile_index(zoom, x, y), name, trouble);
    return empty_block();
  };
  try {
    std::string bytes;
    if (cut_) {
      bytes = cut_->tile(zoom, x, y);
    } else if (source_.is_remote()) {
      TileService::Answer answer = service_.fetch(address, name);
      if (answer.is_down) return empty_block(Clock::now() + TileService::rest);
      if (answer.bytes.empty()) return missing(answer.trouble);
      bytes = std::move(answer.bytes);
    } else {
      if (std::error_code ignored; !std::filesystem::exists(address, ignored))
        return missing("there is no such file");
      bytes = assets::read_file(address, 8);
    }
    const std::shared_ptr<Block> tile = empty_block();
    tile->image = assets::decode_tile(bytes, "it", source_.tile_px);
    tile->bytes += tile->image.bytes.size();
    tile->left = std::int64_t{x} * source_.tile_px;
    tile->top = std::int64_t{y} * source_.tile_px;
    return tile;
  } catch (const protocol::Error& error) {
    report(tile_index(zoom, x, y), name, error.what());
    if (!source_.is_remote()) return empty_block();
    // A proxy's page of apology, perhaps.
    TileService::forget(address);
    return empty_block(Clock::now() + std::chrono::minutes(10));
  }
}

void Pyramid::report(std::uint64_t index, const std::string& name, const std::string& trouble) const {
  constexpr std::size_t most_reports = 1000;
  const std::lock_guard lock(mutex_);
  if (reported_.size() >= most_reports || !reported_.insert(index).second) return;
  logging::log(logging::Level::warning,
               reported_.size() < most_reports ? "tile left out" : "tile left out, and no more are logged",
               {{"tile", name}, {"reason", trouble}});
}

}  // namespace orrery::terrain
