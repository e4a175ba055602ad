#include "server/city/json_reader.hpp"

#include <algorithm>
#include <set>
#include <utility>
#include <vector>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace orrery::city {
namespace {

bool is_required(const Section& section) {
  return section.shape == Section::Shape::required_list || section.shape == Section::Shape::required_object;
}

/// nlohmann's SAX interface.
class SectionReader {
 public:
  SectionReader(std::string_view text, std::span<const Section> sections, const bool& stop)
      : text_(text), sections_(sections), seen_(sections.size()), stop_(stop) {}

  bool null() { return scalar(Tape::Type::null); }
  bool boolean(bool value) { return scalar(Tape::Type::flag, value ? 1 : 0); }
  bool number_integer(std::int64_t value) { return scalar(Tape::Type::number, static_cast<double>(value)); }
  bool number_unsigned(std::uint64_t value) { return scalar(Tape::Type::number, static_cast<double>(value)); }
  bool number_float(double value, const std::string& /*text*/) { return scalar(Tape::Type::number, value); }
  bool string(std::string& value) { return scalar(Tape::Type::text, 0, value); }
  static bool binary(nlohmann::json::binary_t& /*value*/) { return false; }
  bool start_object(std::size_t /*size*/) { return open(Tape::Type::object); }
  bool start_array(std::size_t /*size*/) { return open(Tape::Type::list); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }

  bool key(std::string& name) {
    if (depth_ == 1) {
      group_ = {};
      enter_section(name.find('.') == std::string::npos ? name : "");
    } else if (depth_ == 2 && !group_.empty()) {
      enter_section(fmt::format("{}.{}", group_, name));
    } else if (section_ != nullptr) {
      key_ = name;
    }
    return true;
  }

  bool parse_error(std::size_t position, const std::string& token, const nlohmann::json::exception& error) {
    constexpr int number_overflow = 406;
    const std::string_view before = text_.substr(0, position);
    std::string place = fmt::format("line {}, column {}", std::ranges::count(before, '\n') + 1,
                                    position - (before.rfind('\n') + 1));
    if (section_ != nullptr && !open_.empty()) {
      add(Tape::Type::null, 0, {});
      for (const std::uint32_t cell : open_) tape_.cells[cell].end = cell_count();
      place = fmt::format("{} ({})", tape_.place(cell_count() - 1), place);
    }
    if (position > text_.size()) refuse_file("this is not JSON: it ends too soon, at " + place);
    if (error.id == number_overflow || token.ends_with(" N") || token.ends_with(":N") ||
        token.ends_with('I')) {
      if (depth_ > 0) refuse_file(place + " is not a finite number");
    }
    const bool bad_text = std::string_view(error.what()).find("ill-formed UTF-8") != std::string_view::npos;
    refuse_file((bad_text ? "this is not UTF-8 text: save it as UTF-8. See " : "this is not JSON: see ") +
                place);
  }

  void check_required() const {
    for (std::size_t i = 0; i < sections_.size(); ++i) {
      const std::string_view key = sections_[i].key;
      const bool applies =
          key.find('.') == std::string_view::npos || groups_.contains(key.substr(0, key.find('.')));
      if (is_required(sections_[i]) && applies && !seen_[i]) refuse_file(fmt::format("{} is missing", key));
    }
  }

 private:
  std::uint32_t cell_count() const { return static_cast<std::uint32_t>(tape_.cells.size()); }
  bool at_list() const {
    return depth_ == (group_.empty() ? 1U : 2U) && section_ != nullptr &&
           section_->shape != Section::Shape::value;
  }

  void enter_section(const std::string& name) {
    const auto found = std::ranges::find(sections_, name, &Section::key);
    section_ = found == sections_.end() ? nullptr : &*found;
    if (section_ == nullptr) return;
    if (seen_[found - sections_.begin()]) refuse_file(name + " is there twice");
    seen_[found - sections_.begin()] = true;
    tape_.section = section_->key;
    tape_.entry = section_->shape == Section::Shape::value ? -1 : 0;
  }

  void add(Tape::Type type, double number, std::string_view text) {
    if (tape_.cells.size() > max_entry_values) {
      refuse_file(fmt::format("{} holds more than the limit of {} values", tape_.place(0), max_entry_values));
    }
    tape_.cells.push_back({type, cell_count() + 1, static_cast<std::uint32_t>(tape_.characters.size()),
                           static_cast<std::uint32_t>(key_.size()), static_cast<std::uint32_t>(text.size()),
                           number});
    tape_.characters.append(key_).append(text);
    key_.clear();
  }

  bool deliver() {
    if (!open_.empty()) return true;
    section_->take(Value(tape_));
    tape_.cells.clear();
    tape_.characters.clear();
    if (tape_.entry >= 0) ++tape_.entry;
    if (std::cmp_greater(tape_.entry, max_entries)) {
      refuse_file(fmt::format("{} has more than the limit of {} entries", section_->key, max_entries));
    }
    return !stop_;
  }

  /// Passes over a value that stands where a list should, if the list may be left out.
  void check_start(Tape::Type type) {
    if (depth_ == 0 && type != Tape::Type::object) refuse_file("this JSON is not an object");
    if (!at_list()) return;
    if (section_->shape == Section::Shape::group) {
      if (type == Tape::Type::object) group_ = *groups_.insert(section_->key).first;
      if (group_.empty() && type != Tape::Type::null)
        refuse_file(fmt::format("{} must be an object", section_->key));
    } else {
      const bool of_members = section_->shape == Section::Shape::required_object;
      if (type == (of_members ? Tape::Type::object : Tape::Type::list)) return;
      if (is_required(*section_))
        refuse_file(fmt::format("{} must be an {}", section_->key, of_members ? "object" : "array"));
    }
    section_ = nullptr;
  }

  bool scalar(Tape::Type type, double number = 0, std::string_view text = {}) {
    check_start(type);
    if (section_ == nullptr) return true;
    add(type, number, text);
    return deliver();
  }

  bool open(Tape::Type type) {
    check_start(type);
    if (section_ != nullptr && !at_list()) {
      add(type, 0, {});
      open_.push_back(cell_count() - 1);
    }
    if (++depth_ > max_nesting)
      refuse_file(fmt::format("this JSON nests deeper than the limit of {}", max_nesting));
    return true;
  }

  bool close() {
    --depth_;
    if (open_.empty()) return true;
    tape_.cells[open_.back()].end = cell_count();
    open_.pop_back();
    return deliver();
  }

  std::string_view text_;
  std::span<const Section> sections_;
  std::vector<bool> seen_;
  const bool& stop_;
  const Section* section_ = nullptr;
  std::string_view group_;  ///< The one that is open, if any.
  std::set<std::string_view> groups_;
  std::size_t depth_ = 0;
  std::string key_;
  Tape tape_;
  std::vector<std::uint32_t> open_;
};

void read_until(std::string_view text, std::span<const Section> sections, const bool& stop) {
  SectionReader reader(text, sections, stop);
  nlohmann::json::sax_parse(text, &reader);
  reader.check_required();
}

/// Whether the first line is a whole object and the next starts another.
bool is_line_records(std::string_view text) {
  constexpr std::size_t longest_header = 1 << 20;
  const std::size_t line_end = text.substr(0, longest_header).find('\n');
  const std::size_t next = text.find_first_not_of(" \t\r\n", line_end);
  return next != std::string_view::npos && text[next] == '{' &&
         nlohmann::json::accept(text.substr(0, line_end));
}

}  // namespace

std::string read_kind(std::string_view text) {
  if (text.find_first_not_of(" \t\r\n") == std::string_view::npos) refuse_file("this file is empty");
  if (is_line_records(text)) refuse_file("this is not JSON but one record a line, as in a model.jsonl");
  std::string kind;
  bool found = false;
  const Section section{"kind", Section::Shape::value, [&](Value value) {
                          kind = value.text_or();
                          found = true;
                        }};
  read_until(text, {&section, 1}, found);
  return kind;
}

void read_sections(std::string_view text, std::span<const Section> sections) {
  const bool never = false;
  read_until(text, sections, never);
}

}  // namespace orrery::city
