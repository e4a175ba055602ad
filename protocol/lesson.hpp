#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "protocol/question.hpp"

/// Lesson files, as docs/classroom.md describes them.
namespace orrery::protocol {

struct Lesson {
  static constexpr std::string_view kind = "orrery.lesson/1";
  static constexpr std::size_t max_bytes = 256000;
  static constexpr std::size_t max_steps = 200;
  static constexpr std::size_t max_caption_characters = 2000;  ///< Of the description too.
  static constexpr std::size_t max_title_characters = 200;
  static constexpr int max_depth = 16;
  static constexpr double shortest_step_s = 1;
  static constexpr double longest_step_s = 3600;

  struct Step {
    std::string link;  ///< The text after '#'.
    std::string caption;
    std::string title;
    std::optional<double> seconds;  ///< How long a clip or a kiosk shows it, with the flight to it.
    bool home = false;  ///< The link's place on the Earth gives way to the home of whoever plays it.
    std::optional<KeyedQuestion> question;

    bool operator==(const Step&) const = default;
  };

  std::string title;
  std::string description;
  std::vector<Step> steps;
  bool loop = true;  ///< Whether a kiosk starts again after the last step.
  std::string ages;  ///< "11-14"
  std::string standard;
  std::string unit;  ///< Lessons of one unit are listed together, by `order`.
  int order = 0;

  bool operator==(const Lesson&) const = default;
};

/// Throws Error "bad_lesson", naming the step and the fault. `check_link` may throw Error for a link that is
/// well formed but does not open.
Lesson read_lesson(std::string_view bytes, const std::function<void(const std::string&)>& check_link = {});

/// With the title, the description and each step's texts present, and the rest where it differs from the
/// default.
nlohmann::json lesson_json(const Lesson& lesson);

}  // namespace orrery::protocol
