#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace orrery::city {

/// One entry of a document, flattened. It is filled again for each entry, so reading allocates next to
/// nothing.
struct Tape {
  enum class Type : unsigned char { null, flag, number, text, list, object };
  struct Cell {
    Type type = Type::null;
    std::uint32_t end = 0;  ///< The cell after its last descendant.
    std::uint32_t key_at = 0;
    std::uint32_t key_size = 0;
    std::uint32_t text_size = 0;  ///< The text follows the key.
    double number = 0;
  };

  std::string_view key(const Cell& cell) const { return {characters.data() + cell.key_at, cell.key_size}; }
  /// As in `buildings[12].footprint.width`.
  std::string place(std::uint32_t cell) const;

  std::string_view section;
  std::int64_t entry = -1;  ///< Its index, when the section is a list.
  std::vector<Cell> cells;
  std::string characters;
};

/// A value on a tape, or the lack of one; null counts as lacking. Reading it as the wrong type throws
/// protocol::Error "bad_file", naming its place.
class Value {
 public:
  explicit Value(const Tape& tape, std::uint32_t cell = 0) : tape_(&tape), cell_(cell) {}

  explicit operator bool() const { return lacking_.empty() && cell().type != Tape::Type::null; }
  /// A member of an object. A lacking object lacks every member.
  Value operator[](std::string_view key) const;
  std::string_view key() const { return tape_->key(cell()); }
  bool is_object() const { return *this && cell().type == Tape::Type::object; }

  std::string_view text() const;
  double number() const;
  double number(double least, double most) const;
  /// A whole number from 0 that fits in 31 bits.
  std::uint32_t whole() const;
  std::string_view text_or(std::string_view otherwise = {}) const { return *this ? text() : otherwise; }
  /// False when lacking.
  bool flag() const;
  /// An item of a list that must hold `count` numbers.
  Value item(std::uint32_t index, std::uint32_t count) const;

  /// A lacking list or object has nothing to visit.
  template <typename Visit>
  void each_item(Visit visit) const {
    each(Tape::Type::list, visit);
  }
  template <typename Visit>
  void each_member(Visit visit) const {
    each(Tape::Type::object, visit);
  }

  std::string place() const;
  [[noreturn]] void refuse(std::string_view reason) const;

 private:
  const Tape::Cell& cell() const { return tape_->cells[cell_]; }
  void expect(Tape::Type type) const;

  template <typename Visit>
  void each(Tape::Type type, Visit visit) const {
    if (!*this) return;
    expect(type);
    for (auto child = cell_ + 1; child < cell().end; child = tape_->cells[child].end)
      visit(Value(*tape_, child));
  }

  const Tape* tape_;
  std::uint32_t cell_;
  std::string_view lacking_;  ///< The key that the object at `cell_` lacks.
};

/// Throws protocol::Error "bad_file".
[[noreturn]] void refuse_file(const std::string& message);
/// At most so many bytes, ending on a whole character.
std::string_view cut_to(std::string_view text, std::size_t bytes);

}  // namespace orrery::city
