#pragma once

#include <chrono>
#include <cstddef>
#include <map>
#include <string_view>

#include "render/gl/program.hpp"
#include "render/picture/recycled.hpp"

namespace orrery::gl {

/// One context's compiled shaders. There are hundreds of variants, and Mesa takes a megabyte or two for each.
class ProgramCache {
 public:
  /// Enough for any one view, moving and still.
  static constexpr std::size_t always_kept = 32;

  explicit ProgramCache(bool flat_uniforms) : flat_uniforms_(flat_uniforms) {}

  /// Compiles the variant if it is not held. It lasts until the next drop_unused().
  const Program& get(std::string_view shader, std::string_view defines);
  /// Drops those that have gone unused for that long, the oldest first, down to `always_kept`.
  void drop_unused(std::chrono::seconds unused_for);
  std::size_t size() const { return entries_.size(); }

 private:
  struct Entry {
    Entry(std::string_view shader, std::string_view defines, bool flat_uniforms)
        : program(shader, defines, flat_uniforms) {}

    Program program;
    std::chrono::steady_clock::time_point used_at;
  };

  bool flat_uniforms_;
  std::map<picture::Text, Entry> entries_;
};

}  // namespace orrery::gl
