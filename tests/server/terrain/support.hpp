#pragma once

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <functional>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <glm/vec4.hpp>
#include <gtest/gtest.h>
#include <png.h>

#include "server/assets/loaders.hpp"
#include "server/terrain/land.hpp"

namespace orrery::terrain {

inline const Land& shipped(std::string_view slug) {
  static const auto library = assets::load_library("data");
  return *land_of(*library, library->find_body(slug).value());
}

/// A folder for --data, in which Mercury gets tiles of the test's own.
class OwnTiles : public testing::Test {
 protected:
  static constexpr int side = 32;

  OwnTiles() {
    std::string name = testing::TempDir() + "orrery-XXXXXX";
    folder = mkdtemp(name.data());
    write("earth.json", R"({"places": null})");
  }
  ~OwnTiles() override { std::filesystem::remove_all(folder); }

  void write(const std::filesystem::path& name, const std::string& text) const {
    std::filesystem::create_directories((folder / name).parent_path());
    std::ofstream(folder / name, std::ios::binary) << text;
  }

  /// In Terrarium's encoding. `metres` is given the middle of a pixel as shares of the whole, from the
  /// north-west.
  void write_heights(int zoom, int columns, const std::function<double(double, double)>& metres,
                     bool from_south = false) const {
    const int rows = 1 << zoom;
    for (int tile = 0; tile < columns * rows; ++tile) {
      const int x = tile % columns;
      const int y = tile / columns;
      std::vector<unsigned char> bytes;
      for (int down = 0; down < side; ++down) {
        for (int across = 0; across < side; ++across) {
          const auto value = static_cast<int>(256 * (32768 + metres((x + (across + 0.5) / side) / columns,
                                                                    (y + (down + 0.5) / side) / rows)));
          for (const int shift : {16, 8, 0}) bytes.push_back(value >> shift & 255);
        }
      }
      const std::string name = fmt::format("t/{}/{}/{}.png", zoom, x, from_south ? rows - 1 - y : y);
      write(name, "");
      png_image image{.version = PNG_IMAGE_VERSION, .width = side, .height = side, .format = PNG_FORMAT_RGB};
      png_image_write_to_file(&image, (folder / name).c_str(), 0, bytes.data(), 0, nullptr);
    }
  }

  std::shared_ptr<const Land> load(const std::string& slug, const std::string& descriptor) const {
    write(slug + ".json", descriptor);
    for (const assets::Body& body : assets::load_bodies("data", folder)) {
      if (body.slug == slug) return std::make_shared<const Land>(body);
    }
    return nullptr;
  }

  std::shared_ptr<const Land> with_heights(const std::string& fields,
                                           const std::string& slug = "mercury") const {
    return load(slug, fmt::format(R"({{"tiles": {{"heights": {{"tileSize": {}, {}}}}}}})", side, fields));
  }

  std::filesystem::path folder;
};

}  // namespace orrery::terrain
