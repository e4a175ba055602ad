#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "server/city/json_value.hpp"

/// Reads large JSON documents one entry at a time, so that memory follows what is kept and not the text.
/// Everything here throws protocol::Error "bad_file".
namespace orrery::city {

inline constexpr std::size_t max_nesting = 64;
inline constexpr std::size_t max_entries = 4'000'000;       ///< In one of the top-level lists.
inline constexpr std::size_t max_entry_values = 2'000'000;  ///< In one entry.

/// A top-level key that a reader wants. The others are skipped.
struct Section {
  /// A `group` is an object whose members are sections too, with keys such as "replay.ticks". Those are
  /// required only when it is there.
  enum class Shape : unsigned char { value, list, required_list, required_object, group };
  std::string_view key;
  Shape shape;
  std::function<void(Value)> take;  ///< Called with the value, or with each entry of the list or object.
};

/// The top-level `kind`; empty when there is none.
std::string read_kind(std::string_view text);
void read_sections(std::string_view text, std::span<const Section> sections);

}  // namespace orrery::city
