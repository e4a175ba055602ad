#pragma once

#include <array>
#include <optional>
#include <string>
#include <variant>

/// What a viewer can do to a view. Lengths are CSS pixels from the top left; all numbers are finite.
namespace orrery::protocol {

struct Point {
  double x = 0;
  double y = 0;
};

enum class DragMode : unsigned char { automatic, orbit, look, pan };

struct Drag {
  double dx = 0;
  double dy = 0;
  DragMode mode = DragMode::automatic;
  bool alt = false;
  std::optional<Point> at;  ///< Where the pointer is after the move.
};

struct Zoom {
  double factor = 1;  ///< Above 1 is closer.
  std::optional<Point> at;
};

struct Key {
  std::string key;  ///< As KeyboardEvent.key.
  bool down = true;
};

struct ReleaseKeys {};

struct Click {
  Point at;
  int count = 1;
};

struct Hover {
  std::optional<Point> at;  ///< Empty once the pointer has left.
};

/// A row of the scene's command or layer table, by id.
struct Command {
  std::string id;
  std::variant<std::monostate, bool, double, std::string> value;
};

/// How a hand-held device is turned, as quaternions (x, y, z, w).
struct Pose {
  std::array<double, 4> enu_from_eye{0, 0, 0, 1};
  std::array<double, 4> calibration{0, 0, 0, 1};  ///< Applied after it, in east-north-up.
};

using Input = std::variant<Drag, Zoom, Key, ReleaseKeys, Click, Hover, Command, Pose>;

}  // namespace orrery::protocol
