#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace orrery::assets {

/// One line of a tab-separated file, in the order of the columns that were asked for.
struct Row {
  const std::filesystem::path& file;
  std::span<const std::string_view> columns;
  int line = 0;
  std::vector<std::string_view> cells;

  /// Without the quotes that a spreadsheet puts round some cells.
  std::string text(std::size_t column) const;
  double number(std::size_t column) const { return number(column, cells[column]); }
  /// A part of that column's cell.
  double number(std::size_t column, std::string_view part) const;
  [[noreturn]] void refuse(std::size_t column, std::string_view reason) const;
};

/// `header` names the columns, with tabs between them. The file's first line may have them in any order and
/// case, among others. The last `optional` of them may be absent, and then their cells are empty.
void read_table(const std::filesystem::path& file, std::string_view header,
                const std::function<void(const Row&)>& take, std::size_t optional = 0);

}  // namespace orrery::assets
