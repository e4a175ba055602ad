#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

/// What the readers of this layer share.
namespace orrery::assets {

/// Throws protocol::Error "bad_data" as "FILE: FIELD: REASON". An empty `field` is left out.
[[noreturn]] void refuse(const std::filesystem::path& file, std::string_view field, std::string_view reason);

std::string read_file(const std::filesystem::path& file, std::size_t limit_mb);

/// An empty text has no parts.
std::vector<std::string_view> split(std::string_view text, char separator);
std::string_view trim(std::string_view text);

/// One line of a tab-separated file.
struct Row {
  const std::filesystem::path& file;
  std::span<const std::string_view> columns;
  int line = 0;
  std::vector<std::string_view> cells;

  std::string text(std::size_t column) const { return std::string(cells[column]); }
  double number(std::size_t column) const { return number(column, cells[column]); }
  /// A part of that column's cell.
  double number(std::size_t column, std::string_view part) const;
  [[noreturn]] void refuse(std::size_t column, std::string_view reason) const;
};

/// `header` is the first line that the file must have.
void read_table(const std::filesystem::path& file, std::string_view header,
                const std::function<void(const Row&)>& take);

}  // namespace orrery::assets
