#include "server/assets/table.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include <fmt/format.h>
#include <utf8proc.h>

#include "server/assets/files.hpp"
#include "server/assets/slug.hpp"

namespace orrery::assets {
namespace {

bool is_utf8_text(std::string_view text) {
  for (utf8proc_int32_t code = 0; !text.empty();) {
    const auto size =
        utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &code);
    if (size <= 0 || code == 0) return false;
    text.remove_prefix(size);
  }
  return true;
}

/// Where each column is in the file; past the end for one that is absent.
std::vector<std::size_t> column_order(const Row& row, std::span<const std::string_view> given,
                                      std::size_t optional) {
  std::vector<std::string> names;
  for (const auto name : given) names.push_back(slug_of(name));
  std::vector<std::size_t> order;
  for (const auto column : row.columns) {
    const auto count = std::ranges::count(names, slug_of(column));
    if (count > 1) refuse(row.file, "line 1", fmt::format("has two columns called {}", column));
    if (count == 0 && order.size() + optional < row.columns.size()) {
      refuse(
          row.file, "line 1",
          fmt::format("has no column called {}; it must name the columns, with tabs between them", column));
    }
    order.push_back(std::ranges::find(names, slug_of(column)) - names.begin());
  }
  return order;
}

}  // namespace

std::string Row::text(std::size_t column) const {
  std::string text(cells[column]);
  if (std::ranges::any_of(text, [](unsigned char c) { return c < ' '; }))
    refuse(column, "holds a control character");
  if (text.size() < 2 || text.front() != '"' || text.back() != '"') return text;
  text = text.substr(1, text.size() - 2);
  for (auto at = text.find("\"\""); at != std::string::npos; at = text.find("\"\"", at + 1))
    text.erase(at, 1);
  return text;
}

double Row::number(std::size_t column, std::string_view part) const {
  if (part.size() > 2 && part.front() == '"' && part.back() == '"') part = part.substr(1, part.size() - 2);
  constexpr std::string_view typeset_minus = "−";
  const bool negated = part.starts_with(typeset_minus);
  part.remove_prefix(negated ? typeset_minus.size() : part.starts_with('+') ? 1 : 0);
  double value = 0;
  const auto [end, error] = std::from_chars(part.begin(), part.end(), value);
  if (error != std::errc() || end != part.end() || !std::isfinite(value))
    refuse(column, "must be a number, such as -12.5");
  return negated ? -value : value;
}

void Row::refuse(std::size_t column, std::string_view reason) const {
  assets::refuse(file, fmt::format("line {}, {}", line, columns[column]), reason);
}

void read_table(const std::filesystem::path& file, std::string_view header,
                const std::function<void(const Row&)>& take, std::size_t optional) {
  const std::string text = read_file(file, 64);
  if (!is_utf8_text(text)) refuse(file, "", "is not UTF-8 text: save it as UTF-8");
  const auto lines = split(text, text.find('\n') == std::string::npos ? '\r' : '\n');
  if (lines.empty()) refuse(file, "", "is empty");
  const auto columns = split(header, '\t');
  const auto given = split(lines[0], '\t');
  Row row{file, columns, 1, columns};
  const auto order = column_order(row, given, optional);
  for (row.line = 2; row.line <= std::ssize(lines); ++row.line) {
    const std::string_view line = lines[row.line - 1];
    if (trim(line).empty()) continue;
    auto cells = split(line.substr(0, line.find_last_not_of(" \t\r") + 1), '\t');
    if (cells.size() > given.size()) {
      refuse(file, fmt::format("line {}", row.line),
             fmt::format("has {} columns, not {}", cells.size(), given.size()));
    }
    std::ranges::transform(order, row.cells.begin(),
                           [&](std::size_t at) { return at < cells.size() ? trim(cells[at]) : ""; });
    take(row);
  }
}

}  // namespace orrery::assets
