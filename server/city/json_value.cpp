#include "server/city/json_value.hpp"

#include <array>
#include <cmath>
#include <limits>

#include <fmt/core.h>

#include "protocol/error.hpp"

namespace orrery::city {

void refuse_file(const std::string& message) { throw protocol::Error("bad_file", message); }

std::string_view cut_to(std::string_view text, std::size_t bytes) {
  if (text.size() <= bytes) return text;
  while (bytes > 0 && (text[bytes] & 0xC0) == 0x80) --bytes;
  return text.substr(0, bytes);
}

std::string Tape::place(std::uint32_t cell) const {
  std::string path(section);
  const std::string_view name = cells.empty() ? "" : key(cells[0]);
  if (entry >= 0) path += name.empty() ? fmt::format("[{}]", entry) : fmt::format(".{}", cut_to(name, 60));
  for (std::uint32_t parent = 0; parent != cell;) {
    std::uint32_t child = parent + 1;
    int index = 0;
    for (; cells[child].end <= cell; child = cells[child].end) ++index;
    path += cells[parent].type == Type::list ? fmt::format("[{}]", index)
                                             : fmt::format(".{}", cut_to(key(cells[child]), 60));
    parent = child;
  }
  return path;
}

std::string Value::place() const {
  return fmt::format("{}{}{}", tape_->place(cell_), lacking_.empty() ? "" : ".", lacking_);
}

void Value::refuse(std::string_view reason) const { refuse_file(fmt::format("{} {}", place(), reason)); }

void Value::expect(Tape::Type type) const {
  static constexpr std::array names{"null", "true or false", "a number", "a string", "an array", "an object"};
  if (!lacking_.empty()) refuse("is missing");
  if (cell().type == type) return;
  refuse(fmt::format("must be {}, but it is {}", names[static_cast<std::size_t>(type)],
                     names[static_cast<std::size_t>(cell().type)]));
}

Value Value::operator[](std::string_view key) const {
  const bool is_entry = cell_ == 0 && tape_->entry >= 0 && lacking_.empty();
  if (!*this && !is_entry) return *this;
  expect(Tape::Type::object);
  for (auto child = cell_ + 1; child < cell().end; child = tape_->cells[child].end) {
    if (tape_->key(tape_->cells[child]) == key) return Value(*tape_, child);
  }
  Value lacking = *this;
  lacking.lacking_ = key;
  return lacking;
}

std::string_view Value::text() const {
  expect(Tape::Type::text);
  return {tape_->characters.data() + cell().key_at + cell().key_size, cell().text_size};
}

double Value::number() const {
  expect(Tape::Type::number);
  return cell().number;
}

double Value::number(double least, double most) const {
  const double value = number();
  if (value < least || value > most)
    refuse(fmt::format("is {}, but it must be from {} to {}", value, least, most));
  return value;
}

std::uint32_t Value::whole() const {
  const double value = number(0, std::numeric_limits<std::int32_t>::max());
  if (value != std::floor(value)) refuse(fmt::format("is {}, but it must be a whole number", value));
  return static_cast<std::uint32_t>(value);
}

bool Value::flag() const {
  if (!*this) return false;
  expect(Tape::Type::flag);
  return cell().number != 0;
}

Value Value::item(std::uint32_t index, std::uint32_t count) const {
  expect(Tape::Type::list);
  if (cell().end - cell_ - 1 != count) refuse(fmt::format("must hold {} numbers", count));
  return Value(*tape_, cell_ + 1 + index);
}

}  // namespace orrery::city
