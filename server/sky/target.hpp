#pragma once

#include <cstdint>
#include <optional>

namespace orrery::sky {

struct ObjectKind;
extern const ObjectKind body_kind;
extern const ObjectKind small_body_kind;
extern const ObjectKind satellite_kind;
extern const ObjectKind star_kind;
extern const ObjectKind place_kind;
extern const ObjectKind constellation_kind;
extern const ObjectKind galaxy_kind;
extern const ObjectKind pattern_kind;

/// A handle to anything that can be named; object_of() gives the thing itself. By default it is the Sun.
struct Target {
  const ObjectKind* kind = &body_kind;
  int index = 0;  ///< In the library's list of that kind; for a place, its body's.
  int part = 0;   ///< Among that one's parts, as a place is among its body's.

  bool operator==(const Target&) const = default;
  /// For code that works through a whole list of the library, and asks which entry this is.
  std::optional<int> index_among(const ObjectKind& wanted) const {
    return kind == &wanted ? std::optional(index) : std::nullopt;
  }
  std::optional<int> body() const { return index_among(body_kind); }
  std::optional<int> star() const { return index_among(star_kind); }

  /// As one number, which is never 0, for a picture's labels and objects. Kinds keep their order in it.
  std::uint64_t packed() const;
  static Target unpacked(std::uint64_t handle);
};

inline constexpr Target sun_target{};
constexpr Target body_target(int body) { return {&body_kind, body}; }
constexpr Target star_target(int star) { return {&star_kind, star}; }
constexpr Target place_target(int body, int place) { return {&place_kind, body, place}; }
constexpr Target constellation_target(int figure) { return {&constellation_kind, figure}; }

}  // namespace orrery::sky
