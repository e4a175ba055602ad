#include "server/assets/shapes/obj.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <map>
#include <memory>
#include <string>

#include <fmt/format.h>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <zlib.h>

#include "server/assets/fields.hpp"
#include "server/assets/files.hpp"
#include "server/assets/scanning.hpp"

namespace orrery::assets {
namespace {

constexpr std::size_t largest_obj_mb = 64;
constexpr std::size_t most_obj_triangles = 1'000'000;

class ObjReader {
 public:
  explicit ObjReader(const std::filesystem::path& file) : file_(file) {}

  void read_line(std::string_view line) {
    ++line_;
    const std::vector<std::string_view> words = words_in(line.substr(0, line.find('#')));
    if (words.empty() || (words[0] != "v" && words[0] != "f")) return;
    if (words.size() < 4) fail(words[0] == "v" ? "a vertex needs x, y and z" : "a face needs three corners");
    if (words[0] == "v") return add_point(words);
    for (std::size_t word = 3; word < words.size(); ++word)
      triangles_.push_back({corner(words[1]), corner(words[word - 1]), corner(words[word])});
    if (triangles_.size() > most_obj_triangles)
      refuse(file_, "", fmt::format("has more than {} triangles: decimate it", most_obj_triangles));
  }

  ObjSurface finish() {
    if (triangles_.empty())
      refuse(file_, "", "has no faces, which are the lines of an OBJ file that begin with f");
    if (last_corner_ >= points_.size()) {
      line_ = last_corner_line_;
      fail(fmt::format("a face uses vertex {}, but there are only {}", last_corner_ + 1, points_.size()));
    }
    // Exporters repeat points along the seams of a texture.
    std::map<std::array<double, 3>, std::uint32_t> known;
    std::vector<glm::dvec3> used;
    std::vector<std::optional<std::uint32_t>> renumbered(points_.size());
    glm::dvec3 low(1e300);
    glm::dvec3 high = -low;
    for (picture::Mesh::Triangle& triangle : triangles_) {
      for (std::uint32_t& index : triangle) {
        if (const glm::dvec3& point = points_[index]; !renumbered[index]) {
          const auto [entry, is_new] = known.emplace(std::array{point.x, point.y, point.z}, used.size());
          if (is_new) used.push_back(point);
          renumbered[index] = entry->second;
          low = glm::min(low, point);
          high = glm::max(high, point);
        }
        index = *renumbered[index];
      }
    }
    // A body's origin is its centre of mass. A model that only stands on or near it is centred.
    const glm::dvec3 middle = (low + high) / 2.0;
    const bool off_centre = glm::any(glm::greaterThan(glm::abs(middle), 0.35 * (high - low)));
    double unit = 0;
    for (glm::dvec3& point : used)
      unit = std::max(unit, glm::length(point -= off_centre ? middle : glm::dvec3(0)));
    double volume = 0;
    for (const auto& [a, b, c] : triangles_) volume += glm::dot(used[a], glm::cross(used[b], used[c]));
    if (unit < 1e-9 || std::abs(volume) <= 1e-6 * unit * unit * unit) refuse(file_, "", "encloses no volume");
    if (volume < 0) {
      for (picture::Mesh::Triangle& triangle : triangles_) std::swap(triangle[1], triangle[2]);
    }
    std::vector<glm::vec3> points;
    points.reserve(used.size());
    for (const glm::dvec3& point : used) points.emplace_back(point / unit);
    return {{std::move(points), std::move(triangles_)}, unit};
  }

 private:
  [[noreturn]] void fail(std::string_view reason) const {
    refuse(file_, fmt::format("line {}", line_), reason);
  }

  void add_point(const std::vector<std::string_view>& words) {
    glm::dvec3& point = points_.emplace_back();
    for (int axis = 0; axis < 3; ++axis) {
      // Some exporters follow the system's decimal comma.
      std::string word(words[axis + 1]);
      std::ranges::replace(word, ',', '.');
      const auto number = number_in(word);
      if (!number || std::abs(*number) > 1e12)
        fail(fmt::format("a vertex's {} is not a number within 1e12", "xyz"[axis]));
      point[axis] = *number;
    }
  }

  /// From "7", "7/2/5" or "-1", which counts back from the latest vertex.
  std::uint32_t corner(std::string_view word) {
    word = word.substr(0, word.find('/'));
    int number = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
    if (error != std::errc() || end != word.data() + word.size() || number == 0 ||
        number < -std::ssize(points_))
      fail("a face's corners must be the numbers of vertices, counted from 1");
    const auto index = static_cast<std::uint32_t>(number > 0 ? number - 1 : std::ssize(points_) + number);
    if (index >= last_corner_) std::tie(last_corner_, last_corner_line_) = std::tie(index, line_);
    return index;
  }

  const std::filesystem::path& file_;
  int line_ = 0;
  std::vector<glm::dvec3> points_;
  std::vector<picture::Mesh::Triangle> triangles_;
  std::uint32_t last_corner_ = 0;
  int last_corner_line_ = 0;
};

std::string gunzipped(const std::filesystem::path& file) {
  const std::unique_ptr<gzFile_s, decltype(&gzclose)> packed(gzopen(file.c_str(), "rb"), gzclose);
  if (!packed) refuse(file, "", "cannot be read");
  std::string text;
  std::array<char, 1U << 16U> block{};
  for (int size = 0; (size = gzread(packed.get(), block.data(), block.size())) > 0;) {
    text.append(block.data(), size);
    if (text.size() > largest_obj_mb << 20U)
      refuse(file, "", fmt::format("is larger than {} MB", largest_obj_mb));
  }
  int error = Z_OK;
  gzerror(packed.get(), &error);
  if (error != Z_OK) refuse(file, "", "is a damaged gzip file");
  return text;
}

}  // namespace

ObjSurface parse_obj(std::string_view text, const std::filesystem::path& file) {
  std::string joined = with_plain_spaces(std::string(text));
  // A backslash at its end continues a line.
  for (std::size_t at = 0; (at = joined.find('\\', at)) != std::string::npos; ++at) {
    const std::string_view rest = std::string_view(joined).substr(at);
    const std::size_t size = rest.starts_with("\\\r\n") ? 3 : 2 * std::size_t{rest.starts_with("\\\n")};
    joined.replace(at, size, size, ' ');
  }
  ObjReader reader(file);
  for (const std::string_view line : lines_in(joined)) reader.read_line(line);
  return reader.finish();
}

ObjSurface read_obj(const std::filesystem::path& file) {
  if (lower_case(file.extension().string()) == ".gz") return parse_obj(gunzipped(file), file);
  return parse_obj(read_any_text(file, largest_obj_mb), file);
}

}  // namespace orrery::assets
