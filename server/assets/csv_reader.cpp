#include "server/assets/csv_reader.hpp"

#include <algorithm>

#include <csv.h>

#include "server/assets/files.hpp"

namespace orrery::assets {
namespace {

void free_parser(csv_parser* parser) {
  csv_free(parser);
  delete parser;
}

/// A spreadsheet's quoted cell, on a line that is otherwise not CSV.
std::string unquoted(std::string_view cell) {
  if (cell.size() < 2 || cell.front() != '"' || cell.back() != '"') return std::string(cell);
  std::string text(cell.substr(1, cell.size() - 2));
  for (auto at = text.find("\"\""); at != std::string::npos; at = text.find("\"\"", at + 1))
    text.erase(at, 1);
  return text;
}

}  // namespace

CsvReader::CsvReader(std::string_view text, char separator)
    : rest_(text), separator_(separator), parser_(new csv_parser{}, free_parser) {
  restart(Quotes::csv);
}

void CsvReader::restart(Quotes quotes) {
  csv_free(parser_.get());
  csv_init(parser_.get(), CSV_STRICT);
  csv_set_delim(parser_.get(), separator_);
  csv_set_quote(parser_.get(), quotes == Quotes::csv ? '"' : '\0');
}

std::string_view CsvReader::take_line() {
  const std::size_t size =
      std::ranges::find_if(rest_, [](char c) { return c == '\n' || c == '\r'; }) - rest_.begin();
  const std::string_view line = rest_.substr(0, size);
  rest_.remove_prefix(std::min(rest_.size(), size + (rest_.substr(size).starts_with("\r\n") ? 2 : 1)));
  ++lines_taken_;
  return line;
}

bool CsvReader::feed(std::string_view line) {
  const auto on_cell = [](void* bytes, std::size_t size, void* self) {
    auto& records = *static_cast<CsvReader*>(self);
    const std::string_view cell(static_cast<const char*>(bytes), size);
    if (csv_get_quote(records.parser_.get()) == '"') {
      records.bytes_ += cell;
    } else {
      records.bytes_ += unquoted(cell);
    }
    records.cell_ends_.push_back(records.bytes_.size());
  };
  const auto on_record = [](int, void* self) { static_cast<CsvReader*>(self)->complete_ = true; };
  return csv_parse(parser_.get(), line.data(), line.size(), on_cell, on_record, this) == line.size() &&
         csv_parse(parser_.get(), "\n", 1, on_cell, on_record, this) == 1;
}

bool CsvReader::next() {
  std::string_view first;
  while (trim(first).empty()) {
    if (rest_.empty()) return false;
    first = take_line();
  }
  line_ = lines_taken_;
  complete_ = false;
  bytes_.clear();
  cell_ends_.clear();
  if (!feed(first)) {
    bytes_.clear();
    cell_ends_.clear();
    restart(Quotes::plain);
    feed(first);
    restart(Quotes::csv);
  }
  while (!complete_) {
    open_quote_ = rest_.empty() || !feed(take_line());
    if (open_quote_) return false;
  }
  cells_.clear();
  for (std::size_t start = 0; const std::size_t end : cell_ends_) {
    cells_.push_back(trim(std::string_view(bytes_).substr(start, end - start)));
    start = end;
  }
  return true;
}

}  // namespace orrery::assets
