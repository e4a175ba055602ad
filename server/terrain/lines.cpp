#include "server/terrain/lines.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>

#include <glm/geometric.hpp>

#include "protocol/error.hpp"
#include "server/assets/files.hpp"
#include "server/astro/units.hpp"
#include "server/logging/log.hpp"
#include "server/terrain/cube.hpp"

namespace orrery::terrain {

MapLines::MapLines(const std::filesystem::path& file) {
  if (file.empty()) return;
  try {
    const std::string bytes = assets::read_file(file, 64);
    std::size_t at = 0;
    const auto take = [&](auto& numbers) {
      if (at + sizeof numbers > bytes.size()) assets::refuse(file, "", "ends in the middle of a line");
      std::memcpy(numbers.data(), &bytes[at], sizeof numbers);
      at += sizeof numbers;
    };
    while (at < bytes.size()) {
      std::array<std::int32_t, 4> head{};
      take(head);
      const auto first = static_cast<int>(points_.size());
      glm::dvec2 place(head[2], head[3]);
      for (std::int32_t index = 0;; ++index) {
        points_.emplace_back(up_at(place.y * 1e-3 * astro::degree, place.x * 1e-3 * astro::degree));
        if (index >= head[1]) break;
        std::array<std::int16_t, 2> step{};
        take(step);
        place += glm::dvec2(step[0], step[1]);
      }
      add_line(first, static_cast<float>(head[0]));
    }
  } catch (const protocol::Error& error) {
    logging::log(logging::Level::warning, "lines left out", {{"reason", error.what()}});
  }
}

void MapLines::add_line(int first, float width_m) {
  constexpr int run_steps = 8;
  const int last = static_cast<int>(points_.size()) - 1;
  Bundle line{points_[(first + last) / 2]};
  for (int start = first; start < last; start += run_steps) {
    const int end = std::min(start + run_steps, last);
    Run run{points_[(start + end) / 2], 0, width_m, start, end, start == first, end == last};
    for (int point = std::max(start - 1, first); point <= std::min(end + 1, last); ++point)
      run.reach = std::max(run.reach, glm::distance(run.middle, points_[point]));
    line.reach = std::max(line.reach, glm::distance(line.middle, run.middle) + run.reach);
    line.runs.push_back(run);
  }
  lines_.push_back(std::move(line));
}

std::vector<MapLines::Run> MapLines::near(const glm::vec3& up, float reach) const {
  const auto is_near = [&](const auto& part) {
    const glm::vec3 apart = part.middle - up;
    return glm::dot(apart, apart) < (reach + part.reach) * (reach + part.reach);
  };
  std::vector<Run> found;
  for (const Bundle& line : lines_) {
    if (is_near(line)) std::ranges::copy_if(line.runs, std::back_inserter(found), is_near);
  }
  return found;
}

}  // namespace orrery::terrain
