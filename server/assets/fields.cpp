#include "server/assets/fields.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "server/assets/files.hpp"

namespace orrery::assets {

std::string lower_case(std::string text) {
  for (char& c : text) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return text;
}

void Field::refuse(std::string_view reason) const { assets::refuse(*file_, path_, reason); }

const nlohmann::json& Field::present() const {
  if (value_ == nullptr) refuse("is missing");
  return *value_;
}

bool Field::is_object() const { return value_ != nullptr && value_->is_object(); }
bool Field::is_text() const { return value_ != nullptr && value_->is_string(); }

Field Field::operator[](std::string_view key) const {
  std::string path = path_.empty() ? std::string(key) : fmt::format("{}.{}", path_, key);
  if (value_ == nullptr) return {nullptr, *file_, std::move(path)};
  if (!is_object()) refuse("must be an object, in { }");
  const auto found = value_->find(key);
  return {found == value_->end() || found->is_null() ? nullptr : &*found, *file_, std::move(path)};
}

Field Field::one_of(std::initializer_list<std::string_view> keys) const {
  Field chosen = (*this)[*keys.begin()];
  for (const auto key : std::span(keys).subspan(1)) {
    if (const Field other = (*this)[key]) {
      if (chosen) other.refuse(fmt::format("says the same as {}: keep one of them", chosen.path_));
      chosen = other;
    }
  }
  return chosen;
}

void Field::allow(std::initializer_list<std::string_view> keys) const {
  for (const std::string& key : this->keys()) {
    if (std::ranges::find(keys, key) != keys.end()) continue;
    (*this)[key].refuse(fmt::format("is not a known field; those here are {}", fmt::join(keys, ", ")));
  }
}

std::vector<std::string> Field::keys() const {
  if (!present().is_object()) refuse("must be an object, in { }");
  std::vector<std::string> names;
  for (const auto& item : value_->items()) names.push_back(item.key());
  return names;
}

Field::Quantity Field::quantity(std::initializer_list<std::string_view> units, Range range) const {
  double value = 0;
  std::string_view unit;
  if (is_text()) {
    auto digits = trim(value_->get_ref<const std::string&>());
    if (digits.starts_with('+')) digits.remove_prefix(1);
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value);
    const auto* found = std::ranges::find(units, lower_case(std::string(trim({end, digits.end()}))));
    if (found != units.end()) unit = *found;
    if (error != std::errc() || (end != digits.end() && unit.empty()))
      refuse("must be a number, such as 12.5");
  } else if (present().is_number()) {
    value = value_->get<double>();
  } else {
    refuse("must be a number");
  }
  if (value >= range.lowest && value <= range.highest) return {value, unit};
  refuse(fmt::format("must be from {} to {}, not {}", range.lowest, range.highest, value));
}

glm::dvec3 Field::triple(Range range) const {
  if (!present().is_array()) return glm::dvec3(number(range));
  const auto parts = items(3);
  return {parts[0].number(range), parts[1].number(range), parts[2].number(range)};
}

bool Field::flag() const {
  if (value_ != nullptr && !value_->is_boolean()) refuse("must be true or false");
  return value_ != nullptr && value_->get<bool>();
}

std::string Field::text() const {
  if (!present().is_string()) refuse("must be text, in quotes");
  const auto text = trim(value_->get_ref<const std::string&>());
  if (text.empty()) refuse("is empty");
  if (text.size() > 1000) refuse("is longer than 1000 bytes");
  if (std::ranges::any_of(text, [](unsigned char c) { return c < ' '; })) refuse("must be one line of text");
  return std::string(text);
}

int Field::choice(std::initializer_list<std::string_view> names) const {
  const auto* found = std::ranges::find(names, lower_case(text()));
  if (found == names.end()) refuse(fmt::format("must be one of: {}", fmt::join(names, ", ")));
  return static_cast<int>(found - names.begin());
}

std::vector<Field> Field::items(std::size_t count) const {
  constexpr std::size_t longest = 500;
  std::vector<Field> fields;
  if (value_ == nullptr && count == 0) return fields;
  if (!present().is_array()) refuse("must be a list, in [ ]");
  if (count != 0 && value_->size() != count) refuse(fmt::format("must have {} items", count));
  if (value_->size() > longest) refuse(fmt::format("has more than {} items", longest));
  for (const auto& item : *value_) {
    fields.emplace_back(&item, *file_, fmt::format("{}[{}]", path_, fields.size()));
  }
  return fields;
}

}  // namespace orrery::assets
