#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace orrery::assets {

/// One row of a table, in the order of the columns that were asked for.
struct Row {
  const std::filesystem::path& file;
  std::span<const std::string> headings;  ///< As the file has them.
  char separator = '\t';
  int line = 0;
  std::size_t likely_rows = 0;  ///< In the whole file.
  std::vector<std::string_view> cells;

  std::string text(std::size_t column) const;
  double number(std::size_t column) const { return number(column, cells[column]); }
  /// A part of that column's cell.
  double number(std::size_t column, std::string_view part) const;
  [[noreturn]] void refuse(std::size_t column, std::string_view reason) const;
};

/// Reads a table with tabs, commas or semicolons between its columns. `header` names the columns with tabs
/// between them, each with its other names after `|`. The file may have them in any order and case, among
/// others, and under a title. The last `optional` of them may be absent, and then their cells are empty.
void read_table(const std::filesystem::path& file, std::string_view header,
                const std::function<void(const Row&)>& take, std::size_t optional = 0);

}  // namespace orrery::assets
