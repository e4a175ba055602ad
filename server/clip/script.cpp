#include "server/clip/script.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "protocol/error.hpp"
#include "protocol/text.hpp"
#include "server/scene/common/clock.hpp"

namespace orrery::clip {
namespace {

constexpr double shortest_clip_s = 0.1;

class SettingReader {
 public:
  explicit SettingReader(const Settings& settings) : settings_(settings) {}

  std::string_view text(std::string_view name) const {
    const auto found = settings_.find(name);
    return found == settings_.end() ? "" : protocol::trimmed(found->second);
  }

  std::optional<double> number(std::string_view name, double least, double most,
                               std::string_view unit = {}) const {
    if (text(name).empty()) return std::nullopt;
    const std::optional<double> value = protocol::as_number(text(name), unit);
    if (value >= least && value <= most) return value;
    refuse("bad_clip", name, fmt::format("a number from {} to {}", least, most));
  }

  int side(std::string_view name, int fallback, int most) const {
    if (text(name).empty()) return std::min(fallback, most);
    const double value = protocol::as_number(text(name), "px").value_or(0);
    if (value >= smallest_side_px && value <= most && std::fmod(value, 2) == 0)
      return static_cast<int>(value);
    refuse("bad_size", name, fmt::format("an even number from {} to {}", smallest_side_px, most));
  }

  int fps() const {
    const double value = text("fps").empty() ? 30 : protocol::as_number(text("fps")).value_or(0);
    if (value >= 1 && value <= most_fps && value == std::floor(value)) return static_cast<int>(value);
    refuse("bad_clip", "fps", fmt::format("a whole number from 1 to {}", most_fps));
  }

  bool is_on(std::string_view name) const {
    return !text(name).empty() && protocol::read_switch(name, text(name));
  }

 private:
  [[noreturn]] void refuse(const char* code, std::string_view name, const std::string& wanted) const {
    throw protocol::Error(
        code, fmt::format("{} is {}, but it must be {}.", name, protocol::in_quotes(text(name)), wanted));
  }

  const Settings& settings_;
};

/// All but its shots and its length.
Script blank_script(const SettingReader& read, const Limits& limits) {
  return {.format = {.width = read.side("width", 1280, limits.largest_side_px),
                     .height = read.side("height", 720, limits.largest_side_px),
                     .fps = read.fps()},
          .shows_clock = read.is_on("clock"),
          .fits = read.is_on("fit")};
}

int frames_in(double seconds, int fps) { return static_cast<int>(std::lround(seconds * fps)); }

/// It rests a moment at either end, with both clocks stopped, so it goes from one still to the other.
std::vector<Shot> flight_shots(const protocol::Link& from, protocol::Link to,
                               const encode::FilmFormat& format) {
  if (format.frames < 2) throw protocol::Error("bad_clip", "A flight needs at least 2 frames.");
  if (from.key("t") && !to.key("t")) to.keys.emplace_back("t", *from.key("t"));
  const int before = std::clamp(format.frames / 20, 1, format.fps);
  const int after = std::clamp(format.frames / 10, 1, 2 * format.fps);
  const double flight_s = static_cast<double>(format.frames - before - after) / format.fps;
  return {{.link = from, .frames = before, .rate = 0},
          {.link = std::move(to), .frames = format.frames - before, .flight_s = flight_s, .rate = 0}};
}

}  // namespace

Script script_of(const protocol::Link& link, const Settings& settings, const Limits& limits) {
  const SettingReader read(settings);
  Script script = blank_script(read, limits);
  const double seconds = read.number("seconds", shortest_clip_s, limits.longest_s, "s")
                             .value_or(std::min(10.0, limits.longest_s));
  script.format.frames = std::max(frames_in(seconds, script.format.fps), 1);
  const auto rate = read.number("rate", -scene::Clock::fastest_rate, scene::Clock::fastest_rate);
  if (read.text("to").empty()) {
    script.shots = {{.link = link, .frames = script.format.frames, .rate = rate}};
  } else if (rate) {
    throw protocol::Error("bad_clip",
                          "A flight takes no rate: its time goes from one link's to the other's.");
  } else {
    script.shots = flight_shots(link, protocol::read_link(read.text("to")), script.format);
  }
  return script;
}

Script script_of(const protocol::Lesson& lesson, const Settings& settings, const Limits& limits) {
  const SettingReader read(settings);
  for (const char* name : {"to", "rate"}) {
    if (read.text(name).empty()) continue;
    throw protocol::Error("bad_clip", fmt::format("\"{}\" is for a link, and not for a lesson.", name));
  }
  Script script = blank_script(read, limits);
  script.is_lesson = script.fits = true;
  double own_s = 0;
  for (const auto& step : lesson.steps) own_s += seconds_of(step);
  const double seconds = read.number("seconds", shortest_clip_s, limits.longest_s, "s").value_or(own_s);
  if (seconds > limits.longest_s) {
    throw protocol::Error(
        "bad_clip", fmt::format("The lesson lasts {:.0f} seconds, and a clip may last {}. Ask for fewer "
                                "seconds to play it faster.",
                                std::ceil(seconds), limits.longest_s));
  }
  double end_s = 0;
  for (const auto& step : lesson.steps) {
    end_s += seconds_of(step) * seconds / own_s;
    const int frames = std::max(frames_in(end_s, script.format.fps) - script.format.frames, 1);
    script.shots.push_back({.link = protocol::read_link(step.link),
                            .frames = frames,
                            .title = step.title,
                            .caption = step.caption});
    script.format.frames += frames;
  }
  return script;
}

double seconds_of(const protocol::Lesson::Step& step) {
  constexpr double characters_per_s = 17;  // The usual ceiling for subtitles.
  const auto characters =
      std::ranges::count_if(step.title + step.caption, [](char c) { return (c & 0xC0) != 0x80; });
  return step.seconds.value_or(
      std::max(5.0, std::round(2 + static_cast<double>(characters) / characters_per_s)));
}

}  // namespace orrery::clip
