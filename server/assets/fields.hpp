#pragma once

#include <filesystem>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include <glm/vec3.hpp>
#include <nlohmann/json_fwd.hpp>

namespace orrery::assets {

struct Range {
  double lowest = -1e9;
  double highest = 1e9;
};

/// A value in a descriptor, which knows its file and path so that every refusal can name them. It may be
/// absent: reading it then is refused, unless the call has a fallback.
class Field {
 public:
  Field(const nlohmann::json* value, const std::filesystem::path& file, std::string path = {})
      : value_(value), file_(&file), path_(std::move(path)) {}

  explicit operator bool() const { return value_ != nullptr; }
  Field operator[](std::string_view key) const;
  /// The one member among `keys` that is present, or an absent one with the first key.
  Field one_of(std::initializer_list<std::string_view> keys) const;
  /// Refuses any other member, since a misspelt one would be silently ignored.
  void allow(std::initializer_list<std::string_view> keys) const;

  bool is_object() const;
  bool is_text() const;
  /// Takes a number in quotes too, as JPL's services write them.
  double number(Range range = {}) const { return quantity({}, range).number; }
  double number_or(double fallback, Range range = {}) const { return *this ? number(range) : fallback; }
  struct Quantity {
    double number = 0;
    std::string_view unit;  ///< Empty if none is written.
  };
  /// The same, where one of `units` may follow the number in its quotes.
  Quantity quantity(std::initializer_list<std::string_view> units, Range range = {}) const;
  /// Three numbers, or one that stands for all three.
  glm::dvec3 triple(Range range) const;
  bool flag() const;
  std::string text() const;
  /// The text's place among `names`, whatever its case.
  int choice(std::initializer_list<std::string_view> names) const;
  /// The names of an object's members.
  std::vector<std::string> keys() const;
  /// None if absent. A `count` other than 0 is required of it.
  std::vector<Field> items(std::size_t count = 0) const;

  [[noreturn]] void refuse(std::string_view reason) const;

 private:
  const nlohmann::json& present() const;

  const nlohmann::json* value_;
  const std::filesystem::path* file_;
  std::string path_;
};

std::string lower_case(std::string text);

}  // namespace orrery::assets
