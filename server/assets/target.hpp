#pragma once

namespace orrery::assets {

/// Anything that a link can name.
struct Target {
  enum class Kind : unsigned char { body, star, place, constellation, galaxy };
  Kind kind = Kind::body;
  int index = 0;  ///< In the library's list of that kind; for a place, its body's.
  int place = 0;

  bool operator==(const Target&) const = default;
};

}  // namespace orrery::assets
