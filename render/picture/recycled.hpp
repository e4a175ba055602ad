#pragma once

#include <concepts>
#include <memory_resource>
#include <string>
#include <string_view>
#include <vector>

/// The short lists and texts that every frame makes anew. Each takes the memory that one of an earlier frame
/// gave back, on any thread, so a moving picture needs nothing from the heap. Only those over 64 kB do.
namespace orrery::picture {

std::pmr::memory_resource& recycled_memory();

template <typename Item>
struct Recycler {
  using value_type = Item;
  using Pooled = std::pmr::polymorphic_allocator<Item>;

  Recycler() = default;
  template <typename Other>
  explicit Recycler(const Recycler<Other>& /*other*/) {}

  Item* allocate(std::size_t count) { return Pooled(&recycled_memory()).allocate(count); }
  void deallocate(Item* items, std::size_t count) { Pooled(&recycled_memory()).deallocate(items, count); }
  bool operator==(const Recycler&) const = default;
};

template <typename Item>
using List = std::vector<Item, Recycler<Item>>;

/// Stands wherever a std::string_view does.
class Text {
 public:
  Text() = default;
  template <std::convertible_to<std::string_view> Source>
  Text(const Source& text) : bytes_(std::string_view(text)) {}

  Text& append(std::string_view more) {
    bytes_ += more;
    return *this;
  }
  operator std::string_view() const { return bytes_; }
  auto operator<=>(const Text&) const = default;

 private:
  std::basic_string<char, std::char_traits<char>, Recycler<char>> bytes_;
};

}  // namespace orrery::picture
