#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <span>
#include <vector>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

namespace orrery::terrain {

/// Where a place lies on the flat sheets over which landforms repeat. There are six, as on a cube, each a
/// stereographic projection so that craters stay round. They blend where they meet.
struct Sheets {
  explicit Sheets(const glm::dvec3& up);

  /// Whether both lie on the same one sheet.
  bool runs_to(const Sheets& other) const { return count == 1 && other.count == 1 && face == other.face; }

  int count = 0;
  int face = 0;                    ///< Of the last.
  std::array<glm::dvec2, 3> at{};  ///< In the body's radius.
  std::array<float, 3> weights{};
};

/// A square of made-up ground that repeats, as data/tools/baking/landforms.py writes it.
class Landform {
 public:
  /// It is level if the file cannot be read, which is logged.
  explicit Landform(const std::filesystem::path& file);

  /// Reads evenly spaced points from `first` on. Each is the height in texels, and a shade with a deviation
  /// of about 1. Nothing finer than `finest` texels is in them.
  void read(const glm::dvec2& first, const glm::dvec2& step, float finest, std::span<glm::vec2> points) const;

 private:
  struct Level {
    static constexpr int overlap = 3;  ///< Each row goes on into its own start.
    int side = 1;
    std::vector<std::array<std::int16_t, 2>> texels;

    std::size_t index(std::int64_t x, std::int64_t y) const {
      return (y & (side - 1)) * (side + overlap) + (x & (side - 1));
    }
  };

  template <bool Cubic>
  static void read_level(const Level& level, glm::dvec2 at, const glm::dvec2& step,
                         std::span<glm::vec2> points);
  void add_level(int side, const auto& texel_at);

  std::vector<Level> levels_;
};

}  // namespace orrery::terrain
