#include "server/assets/table.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include <fmt/format.h>

#include "server/assets/csv_reader.hpp"
#include "server/assets/files.hpp"
#include "server/assets/slug.hpp"

namespace orrery::assets {
namespace {

constexpr std::size_t absent_column = std::string_view::npos;

/// A line of the file, read as its headings.
struct Header {
  char separator = '\t';
  int line = 1;
  std::vector<std::string> given;
  std::vector<std::size_t> order;  ///< Where each wanted column is among those given.
  std::size_t required_found = 0;
};

std::string heading_key(std::string_view heading) {
  std::string key = slug_of(heading);
  std::erase(key, '-');
  return key;
}

std::vector<std::size_t> column_order(std::span<const std::string> given,
                                      std::span<const std::string_view> columns) {
  std::vector<std::string> keys;
  for (const auto& heading : given) keys.push_back(heading_key(heading));
  std::vector<std::size_t> order;
  for (const auto column : columns) {
    std::size_t& at = order.emplace_back(absent_column);
    for (const auto name : split(column, '|')) {
      const auto found = std::ranges::find(keys, heading_key(name));
      if (at == absent_column && found != keys.end()) at = found - keys.begin();
    }
  }
  return order;
}

/// The line near the top, and the separator, that give most of the required columns.
Header find_header(std::string_view text, std::span<const std::string_view> columns, std::size_t required) {
  constexpr int most_title_lines = 30;
  constexpr std::size_t most_title_bytes = 1U << 18U;
  Header best{.order = std::vector(columns.size(), absent_column)};
  for (const char separator : {'\t', ',', ';', '|'}) {
    CsvReader records(text.substr(0, most_title_bytes), separator);
    while (best.required_found < required && records.next() && records.line() <= most_title_lines) {
      Header header{separator, records.line(), {records.cells().begin(), records.cells().end()}};
      header.order = column_order(header.given, columns);
      header.required_found =
          required - std::ranges::count(std::span(header.order).first(required), absent_column);
      if (header.required_found > best.required_found) best = std::move(header);
    }
  }
  return best;
}

/// The wanted columns' headings, as the file has them.
std::vector<std::string> checked_headings(const std::filesystem::path& file, const Header& header,
                                          std::span<const std::string_view> columns, std::size_t required) {
  const std::string line = fmt::format("line {}", header.line);
  std::vector<std::string> headings;
  for (const std::size_t at : header.order) {
    const std::string_view usual = split(columns[headings.size()], '|').front();
    if (at == absent_column && headings.size() < required) {
      refuse(file, line,
             fmt::format("has no column called {}; a line at the top must name the columns", usual));
    }
    headings.emplace_back(at == absent_column ? usual : header.given[at]);
    if (std::ranges::count(header.given, heading_key(headings.back()), heading_key) > 1) {
      refuse(file, line, fmt::format("has two columns called {}", headings.back()));
    }
  }
  return headings;
}

}  // namespace

std::string Row::text(std::size_t column) const {
  std::string text(cells[column]);
  std::ranges::replace(text, '\n', ' ');
  if (std::ranges::any_of(text, [](unsigned char c) { return c < ' '; }))
    refuse(column, "holds a control character");
  return text;
}

double Row::number(std::size_t column, std::string_view part) const {
  double value = 0;
  const auto [end, error] = std::from_chars(part.begin(), part.end(), value);
  if (error != std::errc() || end != part.end() || !std::isfinite(value))
    refuse(column, "must be a number, such as 12500");
  return value;
}

void Row::refuse(std::size_t column, std::string_view reason) const {
  assets::refuse(file, fmt::format("line {}, {}", line, headings[column]), reason);
}

void read_table(const std::filesystem::path& file, std::string_view header,
                const std::function<void(const Row&)>& take, std::size_t optional) {
  const std::string text = read_text(file, 64);
  if (text.empty()) refuse(file, "", "is empty");
  const auto columns = split(header, '\t');
  const Header found = find_header(text, columns, columns.size() - optional);
  const auto headings = checked_headings(file, found, columns, columns.size() - optional);
  const std::size_t likely_rows = std::min<std::size_t>(std::ranges::count(text, '\n'), text.size() / 32);
  Row row{file, headings, found.separator, 0, likely_rows, columns};
  CsvReader records(text, found.separator);
  while (records.next()) {
    std::span cells(records.cells());
    while (!cells.empty() && cells.back().empty()) cells = cells.first(cells.size() - 1);
    row.line = records.line();
    if (row.line <= found.line || cells.empty()) continue;
    if (cells.size() > found.given.size()) {
      refuse(file, fmt::format("line {}", row.line),
             fmt::format("has {} columns, not {}{}", cells.size(), found.given.size(),
                         found.separator == ',' ? ": put quotes round a cell that holds a comma" : ""));
    }
    std::ranges::transform(found.order, row.cells.begin(),
                           [&](std::size_t at) { return at < cells.size() ? cells[at] : ""; });
    take(row);
  }
  if (records.has_open_quote())
    refuse(file, fmt::format("line {}", records.line()), "opens a quote that is never closed");
}

}  // namespace orrery::assets
