#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "protocol/lesson.hpp"
#include "protocol/link.hpp"
#include "render/encode/mp4.hpp"

/// docs/clips.md describes what may be asked for.
namespace orrery::clip {

inline constexpr int smallest_side_px = 16;
inline constexpr int most_fps = 60;

struct Limits {
  double longest_s = 3600;
  int largest_side_px = 4096;
};

/// As typed, by the names of /clip.mp4: seconds, fps, width, height, to, rate, clock and fit. An empty one
/// counts as absent.
using Settings = std::map<std::string, std::string, std::less<>>;

/// One view, for a time.
struct Shot {
  protocol::Link link;
  int frames = 0;
  /// With it, there must be a flight from the shot before. Without it any flight takes as long as on a
  /// screen, and where none would do, one picture dissolves into the other.
  std::optional<double> flight_s;
  std::optional<double> rate;  ///< In place of the link's. 0 stops its clock.
  std::string title;
  std::string caption;
};

struct Script {
  encode::FilmFormat format;
  std::vector<Shot> shots;
  bool is_lesson = false;
  bool shows_clock = false;
  /// Drawn as on a screen, where a field widens to hold its subject and labels grow with the picture.
  bool fits = false;
};

/// These throw protocol::Error: "bad_size", "bad_clip" or "bad_link".
Script script_of(const protocol::Link& link, const Settings& settings, const Limits& limits);
Script script_of(const protocol::Lesson& lesson, const Settings& settings, const Limits& limits);

/// Its own duration, or else the time to fly there and read it.
double seconds_of(const protocol::Lesson::Step& step);

}  // namespace orrery::clip
