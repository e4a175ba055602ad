#pragma once

#include <array>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace orrery::assets {

class Field;
struct Maps;

/// A pyramid of square tiles, or one whole equirectangular picture.
struct TileSource {
  /// A path or a web address with {z}, {x}, and {y} from the north or {-y} from the south. Or the picture.
  std::string address;
  bool mercator = false;  ///< One tile at zoom 0. Otherwise geographic, with two.
  int tile_px = 256;
  int min_zoom = 0;
  int max_zoom = 0;
  std::array<double, 4> bounds_deg{-180, -90, 180, 90};  ///< West, south, east, north.
  bool sparse = false;                                   ///< Tiles that add nothing are left out.
  double measured_m = 0;  ///< How fine the data is, where that is coarser than its pixels.
  std::string credit;

  bool is_remote() const { return address.starts_with("http://") || address.starts_with("https://"); }
  bool is_tiled() const { return address.find("{z}") != std::string::npos; }
};

/// One size of made-up detail. Its heights count `everywhere`, plus the others by the roughness map.
struct DetailLayer {
  std::filesystem::path landform;
  double texel_m = 1;
  double everywhere = 0;
  double rugged = 0;
  double sandy = 0;
  double shade = 0;  ///< How much its shades mottle the ground.
};

/// What a body is like from near by (docs/terrain.md).
struct Terrain {
  std::optional<TileSource> colour, heights, water, sea, lights, clouds, roughness;
  /// The administrator's own. The others show wherever these have nothing.
  std::optional<TileSource> own_colour, own_heights;
  std::filesystem::path rivers, borders;
  std::vector<std::filesystem::path> seasons;  ///< None, or one for each month; an empty one changes nothing.
  std::vector<DetailLayer> detail;
  double lowest_m = 0;
  double highest_m = 0;
  double far_relief = 1;  ///< How much steeper slopes are lit from afar, where a pixel averages them away.

  /// Of the administrator's tiles; it may be empty.
  std::string own_credit() const;
};

/// From a descriptor's `terrain` and `tiles`, either of which may be absent.
Terrain read_terrain(const Field& terrain, const Field& tiles);

/// Makes its paths whole. `find` is given a file or a folder, and a field to name in its refusal.
void resolve_terrain(Terrain& terrain,
                     const std::function<void(std::filesystem::path&, std::string_view)>& find);

/// A map that the administrator replaced or removed must not be hidden from near by, behind built-in tiles.
void follow_maps(Terrain& terrain, const Maps& maps, const std::filesystem::path& built_in_folder);

}  // namespace orrery::assets
