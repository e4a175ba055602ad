#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "server/assets/csv_reader.hpp"
#include "server/assets/fields.hpp"
#include "server/assets/files.hpp"
#include "server/assets/satellites/element_sets.hpp"
#include "server/assets/scanning.hpp"
#include "server/astro/calendar.hpp"
#include "server/astro/units.hpp"

// CCSDS 502.0's Orbit Mean-Elements Message. Its four encodings hold the same keywords.
namespace orrery::assets {
namespace {

/// Takes keywords one at a time, and makes a set of each message's.
class OmmMessages {
 public:
  /// `counted` is what places are counted in: "line" or "record".
  OmmMessages(const std::string& source, std::string_view counted) : source_(source), counted_(counted) {}

  void add(std::string_view keyword, std::string_view value, std::size_t place) {
    if (values_.empty()) start_ = place;
    values_.emplace(lower_case(std::string(trim(keyword))), Value{std::string(trim(value)), place});
  }

  bool has(std::string_view keyword) const {
    return values_.contains(lower_case(std::string(trim(keyword))));
  }

  void end_message() {
    if (values_.empty()) return;
    const std::string theory = lower_case(text("MEAN_ELEMENT_THEORY"));
    if ((!theory.empty() && !theory.ends_with("sgp4")) || text("EPHEMERIS_TYPE") == "4")
      refuse(source_, place_of(start_), "has elements for another theory than SGP4");
    const double catalogued = number("NORAD_CAT_ID");
    if (catalogued < 0 || catalogued >= 1e9 || catalogued != std::floor(catalogued))
      refuse_value("NORAD_CAT_ID", "a whole number of up to nine digits");
    const auto radians = [&](const char* keyword) { return number(keyword) * astro::degree; };
    add_element_set(
        sets_,
        {static_cast<int>(catalogued),
         text("OBJECT_NAME"),
         text("OBJECT_ID"),
         {epoch_utc_days(), number("MEAN_MOTION"), number("ECCENTRICITY"), radians("INCLINATION"),
          radians("RA_OF_ASC_NODE"), radians("ARG_OF_PERICENTER"), radians("MEAN_ANOMALY"), number("BSTAR")}},
        source_, place_of(start_));
    values_.clear();
  }

  std::vector<ElementSet> take() {
    end_message();
    return std::move(sets_);
  }

 private:
  struct Value {
    std::string text;
    std::size_t place = 0;
  };

  std::string place_of(std::size_t place) const { return fmt::format("{} {}", counted_, place); }

  std::string text(const char* keyword) const {
    const auto found = values_.find(lower_case(keyword));
    return found == values_.end() ? "" : found->second.text;
  }

  [[noreturn]] void refuse_value(const char* keyword, std::string_view wanted) const {
    const auto found = values_.find(lower_case(keyword));
    if (found == values_.end()) refuse(source_, place_of(start_), fmt::format("has no {}", keyword));
    refuse(source_, place_of(found->second.place), fmt::format("{} must be {}", keyword, wanted));
  }

  double number(const char* keyword) const {
    // A unit may follow in brackets, and a spreadsheet may have written a decimal comma.
    std::string digits = text(keyword);
    std::ranges::replace(digits, ',', '.');
    const auto value = number_in(digits.substr(0, digits.find('[')));
    if (!value) refuse_value(keyword, "a number");
    return *value;
  }

  /// "2022-06-15T23:35:23.889696", or with the day of the year: "2022-166T23:35:23".
  double epoch_utc_days() const {
    const std::string date = text("EPOCH");
    const auto parts = words_in(date, "-/T:Z ");
    const bool by_ordinal = parts.size() == 5 && parts[1].size() == 3;
    std::vector<double> n;
    n.reserve(parts.size());
    for (const std::string_view part : parts) n.push_back(number_in(part).value_or(-1));
    if (by_ordinal) n.insert(n.begin() + 1, 1);
    const auto within = [&](std::size_t part, double least, double below) {
      return n[part] >= least && n[part] < below;
    };
    if (n.size() != 6 || !within(0, 1957, 3000) || !within(1, 1, 13) ||
        !within(2, 1, by_ordinal ? 367 : 32) || !within(3, 0, 24) || !within(4, 0, 60) || !within(5, 0, 61))
      refuse_value("EPOCH", "a time such as 2022-06-15T23:35:23.889696");
    return astro::utc_days_from_civil({static_cast<int>(n[0]), static_cast<int>(n[1])},
                                      astro::Calendar::gregorian) +
           n[2] - 1 + (n[3] + (n[4] + n[5] / 60) / 60) / 24;
  }

  const std::string& source_;
  std::string_view counted_;
  std::map<std::string, Value> values_;
  std::size_t start_ = 0;
  std::vector<ElementSet> sets_;
};

std::vector<ElementSet> read_omm_json(std::string_view text, const std::string& source) {
  using Event = nlohmann::json::parse_event_t;
  OmmMessages messages(source, "record");
  std::size_t record = 0;
  std::string keyword;
  // Each record is dropped once it is read, since a whole catalogue would take ten times its size.
  const auto take = [&](int depth, Event event, const nlohmann::json& parsed) {
    if (depth > 8) refuse(source, "", "is nested more than 8 deep");
    if (event == Event::object_start) ++record;
    if (event == Event::key) keyword = parsed.get<std::string>();
    if (event == Event::value && !parsed.is_null())
      messages.add(keyword, parsed.is_string() ? parsed.get<std::string>() : parsed.dump(), record);
    if (event == Event::object_end) messages.end_message();
    return event != Event::object_end && event != Event::value;
  };
  try {
    const auto emptied = nlohmann::json::parse(text, take);
  } catch (const nlohmann::json::exception& error) {
    refuse_json(source, error.what());
  }
  return messages.take();
}

/// Every keyword is an element that holds only text.
std::vector<ElementSet> read_omm_xml(std::string_view text, const std::string& source) {
  OmmMessages messages(source, "line");
  std::size_t line = 1;
  int open_roots = 0;
  for (const std::string_view piece : split(text, '<')) {
    const std::size_t end = std::min(piece.find('>'), piece.size());
    std::string_view tag = piece.substr(0, std::min(end, piece.find_first_of(" \t\r\n")));
    tag.remove_prefix(tag.starts_with('/') ? 1 : 0);
    tag.remove_prefix(tag.find(':') + 1);
    if (tag == "ndm" || tag == "omm") {
      open_roots += piece.starts_with('/') ? -1 : 1;
      messages.end_message();
    } else if (end < piece.size() && !piece.starts_with('/') && !trim(piece.substr(end + 1)).empty()) {
      messages.add(tag, unescaped(piece.substr(end + 1)), line);
    }
    line += std::ranges::count(piece, '\n');
  }
  if (open_roots != 0) refuse(source, fmt::format("line {}", line), "ends the file in the middle of the XML");
  return messages.take();
}

std::vector<ElementSet> read_omm_pairs(std::string_view text, const std::string& source) {
  OmmMessages messages(source, "line");
  std::size_t number = 0;
  for (const std::string_view untrimmed : lines_in(text)) {
    const std::string_view line = trim(untrimmed);
    ++number;
    if (line.empty() || line.starts_with("COMMENT") || line.starts_with('#')) continue;
    const std::size_t sign = line.find('=');
    if (sign == std::string_view::npos)
      refuse(source, fmt::format("line {}", number), "must be KEYWORD = VALUE");
    if (messages.has(line.substr(0, sign))) messages.end_message();
    messages.add(line.substr(0, sign), line.substr(sign + 1), number);
  }
  return messages.take();
}

std::vector<ElementSet> read_omm_table(std::string_view text, char separator, const std::string& source) {
  OmmMessages messages(source, "line");
  std::vector<std::string> keywords;
  CsvReader records(text, separator);
  while (records.next()) {
    const auto& cells = records.cells();
    if (std::ranges::any_of(
            cells, [](std::string_view cell) { return lower_case(std::string(cell)) == "mean_motion"; })) {
      keywords.assign(cells.begin(), cells.end());
      while (keywords.back().empty()) keywords.pop_back();
    } else if (!keywords.empty() && !std::ranges::all_of(cells, &std::string_view::empty)) {
      if (cells.size() < keywords.size() || (cells.size() > keywords.size() && !cells.back().empty()))
        refuse(source, fmt::format("line {}", records.line()),
               fmt::format("has {} columns, not {}", cells.size(), keywords.size()));
      for (std::size_t i = 0; i < keywords.size(); ++i) messages.add(keywords[i], cells[i], records.line());
      messages.end_message();
    }
  }
  if (records.has_open_quote())
    refuse(source, fmt::format("line {}", records.line()), "opens a quote that is never closed");
  return messages.take();
}

std::size_t first_mean_motion(std::string_view text) {
  return lower_case(std::string(text.substr(0, 8192))).find("mean_motion");
}

}  // namespace

bool is_omm(std::string_view text) { return first_mean_motion(text) != std::string::npos; }

std::vector<ElementSet> read_omm(std::string_view text, const std::string& source) {
  const char first = trim(text).front();
  if (first == '[' || first == '{') return read_omm_json(text, source);
  if (first == '<') return read_omm_xml(text, source);
  const std::size_t mark = text.find_first_of("=,;\t|", first_mean_motion(text));
  const bool is_pair = mark == std::string_view::npos || trim(text.substr(mark)).starts_with('=');
  return is_pair ? read_omm_pairs(text, source) : read_omm_table(text, text[mark], source);
}

}  // namespace orrery::assets
