#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

struct csv_parser;  // NOLINT(readability-identifier-naming): libcsv's own

namespace orrery::assets {

/// The records of a CSV text, one at a time. A line whose quotes are not CSV's, as in 49°20'30"N, is plain
/// text between its separators.
class CsvReader {
 public:
  CsvReader(std::string_view text, char separator);

  /// False at the end, and at a quote that is never closed. Blank lines are passed over.
  bool next();
  /// Trimmed, and good until the next call.
  const std::vector<std::string_view>& cells() const { return cells_; }
  /// Where the record starts, from 1.
  int line() const { return line_; }
  bool has_open_quote() const { return open_quote_; }

 private:
  enum class Quotes : unsigned char { csv, plain };

  void restart(Quotes quotes);
  bool feed(std::string_view line);
  std::string_view take_line();

  std::string_view rest_;
  char separator_;
  std::unique_ptr<csv_parser, void (*)(csv_parser*)> parser_;
  std::string bytes_;
  std::vector<std::size_t> cell_ends_;
  std::vector<std::string_view> cells_;
  int lines_taken_ = 0;
  int line_ = 0;
  bool complete_ = false;
  bool open_quote_ = false;
};

}  // namespace orrery::assets
