#pragma once

#include <filesystem>
#include <vector>

#include <glm/vec3.hpp>

namespace orrery::terrain {

/// Rivers or borders. Each line of the file is four int32, then steps of two int16, all little-endian: its
/// width in metres, the count of steps, and its first longitude and latitude; all angles in thousandths of a
/// degree.
class MapLines {
 public:
  /// A short stretch of a line.
  struct Run {
    glm::vec3 middle{0};
    float reach = 0;  ///< From the middle, on the unit sphere.
    float width_m = 0;
    int first = 0;  ///< Indexes points().
    int last = 0;
    bool begins = false;  ///< Whether the line does at `first`.
    bool ends = false;
  };

  /// There are none with no file, or with one that cannot be read, which is logged.
  explicit MapLines(const std::filesystem::path& file);

  /// Unit vectors.
  const std::vector<glm::vec3>& points() const { return points_; }
  /// Those that may come within `reach` of a point of the unit sphere.
  std::vector<Run> near(const glm::vec3& up, float reach) const;

 private:
  struct Bundle {
    glm::vec3 middle{0};
    float reach = 0;
    std::vector<Run> runs;
  };
  void add_line(int first, float width_m);

  std::vector<glm::vec3> points_;
  std::vector<Bundle> lines_;
};

}  // namespace orrery::terrain
