#include "server/sky/search/slips.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace orrery::sky {

/// The optimal string alignment distance, a row for each letter of the name.
Slips count_slips(std::string_view typed, std::string_view name, int most) {
  constexpr std::size_t longest = 47;
  Slips slips{most + 1, most + 1};
  if (typed.size() > longest) return slips;
  std::array<std::array<int, longest + 1>, 3> rows;
  std::iota(rows[0].begin(), rows[0].end(), 0);
  for (std::size_t i = 1; i <= name.size(); ++i) {
    auto& row = rows[i % 3];
    const auto& above = rows[(i - 1) % 3];
    int least = row[0] = static_cast<int>(i);
    for (std::size_t j = 1; j <= typed.size(); ++j) {
      row[j] = std::min(std::min(above[j], row[j - 1]) + 1, above[j - 1] + (name[i - 1] != typed[j - 1]));
      if (i > 1 && j > 1 && name[i - 1] == typed[j - 2] && name[i - 2] == typed[j - 1]) {
        row[j] = std::min(row[j], rows[(i - 2) % 3][j - 2] + 1);
      }
      least = std::min(least, row[j]);
    }
    if (least > most) break;
    slips.in_start = std::min(slips.in_start, row[typed.size()]);
    if (i == name.size()) slips.in_whole = row[typed.size()];
  }
  return slips;
}

}  // namespace orrery::sky
