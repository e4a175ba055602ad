#include "protocol/lesson.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "protocol/error.hpp"
#include "protocol/link.hpp"
#include "protocol/loose_json.hpp"
#include "protocol/message_fields.hpp"
#include "protocol/nesting.hpp"

namespace orrery::protocol {
namespace {

[[noreturn]] void refuse_lesson(const std::string& fault) { throw Error("bad_lesson", fault); }

nlohmann::json parse_lesson(std::string_view bytes) {
  if (bytes.size() > Lesson::max_bytes) {
    refuse_lesson(fmt::format("A lesson may take up to {} kB.", Lesson::max_bytes / 1000));
  }
  // The parser takes a zero byte for the end, and would blame the syntax or miss the rest.
  if (bytes.find('\0') != std::string_view::npos) {
    refuse_lesson("The file is not UTF-8 text. If it was saved as UTF-16 or \"Unicode\", save it as UTF-8.");
  }
  try {
    return nlohmann::json::parse(strict_json(bytes));
  } catch (const nlohmann::json::exception& error) {
    std::string_view cause = error.what();
    cause.remove_prefix(cause.find("] ") + 2);
    const bool is_encoding = cause.find("ill-formed UTF-8") != std::string_view::npos;
    // What follows quotes the file, at any length.
    cause = cause.substr(0, std::min<std::size_t>(cause.find("; last read"), 300));
    refuse_lesson(fmt::format("The file is not JSON: {}.{}", cause, is_encoding ? " Save it as UTF-8." : ""));
  }
}

/// Without spaces around it, and with Unix line ends. Empty if absent or null.
std::string lesson_text(const nlohmann::json& object, const char* name, std::size_t max_characters) {
  const auto field = object.find(name);
  if (field == object.end() || field->is_null()) return {};
  if (!field->is_string()) refuse_lesson(fmt::format("\"{}\" must be text in quotes.", name));
  std::string text = field->get<std::string>();
  std::erase(text, '\r');
  text.erase(text.find_last_not_of(" \t\n") + 1);
  text.erase(0, text.find_first_not_of(" \t\n"));
  const std::size_t characters = std::ranges::count_if(text, [](char c) { return (c & 0xC0) != 0x80; });
  if (characters > max_characters) {
    refuse_lesson(
        fmt::format("\"{}\" has {} characters, and may have {}.", name, characters, max_characters));
  }
  return text;
}

void check_lesson_kind(const nlohmann::json& file) {
  const std::string kind = file.is_object() ? lesson_text(file, "kind", Lesson::max_title_characters) : "";
  if (kind == Lesson::kind) return;
  if (kind.starts_with("orrery.lesson/")) {
    refuse_lesson(fmt::format("The file is an {}, and this Orrery reads only {}.", kind, Lesson::kind));
  }
  refuse_lesson(fmt::format(R"(The file is not a lesson: it lacks "kind": "{}".)", Lesson::kind));
}

std::optional<double> step_seconds(const nlohmann::json& step) {
  const auto field = step.find("seconds");
  if (field == step.end() || field->is_null()) return std::nullopt;
  std::optional<double> seconds;
  if (field->is_number()) seconds = field->get<double>();
  if (field->is_string()) seconds = as_number(field->get<std::string>(), "s");
  if (seconds >= Lesson::shortest_step_s && seconds <= Lesson::longest_step_s) return seconds;
  refuse_lesson(fmt::format("\"seconds\" must be a number from {} to {}.", Lesson::shortest_step_s,
                            Lesson::longest_step_s));
}

bool lesson_flag(const nlohmann::json& object, const char* name, bool usual) {
  const auto field = object.find(name);
  if (field == object.end() || field->is_null()) return usual;
  if (!field->is_boolean()) refuse_lesson(fmt::format("\"{}\" must be true or false, without quotes.", name));
  return field->get<bool>();
}

int lesson_order(const nlohmann::json& file) {
  constexpr int last = 1000;
  const auto field = file.find("order");
  if (field == file.end() || field->is_null()) return 0;
  const double order = as_number(field->is_string() ? field->get<std::string>() : field->dump()).value_or(-1);
  if (order < 0 || order > last || order != std::floor(order))
    refuse_lesson(fmt::format("\"order\" must be a whole number from 0 to {}.", last));
  return static_cast<int>(order);
}

std::optional<KeyedQuestion> step_question(const nlohmann::json& step) {
  const auto field = step.find("question");
  if (field == step.end() || field->is_null()) return std::nullopt;
  if (!field->is_object()) refuse_lesson(R"("question" must be like {"kind": "text", "text": "..."}.)");
  return read_keyed_question(MessageFields(*field, "the question"));
}

Lesson::Step read_step(const nlohmann::json& step) {
  if (!step.is_object()) refuse_lesson(R"(It must be like {"link": "...", "caption": "..."}.)");
  // A caption may be empty, but a missing one is more likely misspelt.
  for (const char* name : {"link", "caption"}) {
    if (!step.contains(name) || step[name].is_null()) refuse_lesson(fmt::format("\"{}\" is missing.", name));
  }
  std::string link = lesson_text(step, "link", max_link_bytes);
  read_link(link);
  // A pasted address may name another server. A link that holds a '#' itself must keep the one before it.
  const std::size_t mark = link.find('#');
  link.erase(0, mark == link.rfind('#') ? link.find_first_not_of(" \t\n", mark + 1) : mark);
  return {.link = std::move(link),
          .caption = lesson_text(step, "caption", Lesson::max_caption_characters),
          .title = lesson_text(step, "title", Lesson::max_title_characters),
          .seconds = step_seconds(step),
          .home = lesson_flag(step, "home", false),
          .question = step_question(step)};
}

}  // namespace

Lesson read_lesson(std::string_view bytes, const std::function<void(const std::string&)>& check_link) {
  const nlohmann::json file = parse_lesson(bytes);
  if (nests_deeper_than(file, Lesson::max_depth)) {
    refuse_lesson(fmt::format("The file is nested more than {} deep.", Lesson::max_depth));
  }
  check_lesson_kind(file);

  Lesson lesson{.title = lesson_text(file, "title", Lesson::max_title_characters),
                .description = lesson_text(file, "description", Lesson::max_caption_characters),
                .loop = lesson_flag(file, "loop", true),
                .ages = lesson_text(file, "ages", Lesson::max_title_characters),
                .standard = lesson_text(file, "standard", Lesson::max_caption_characters),
                .unit = lesson_text(file, "unit", Lesson::max_title_characters),
                .order = lesson_order(file)};
  if (lesson.title.empty()) refuse_lesson("The lesson needs a \"title\".");
  const auto steps = file.find("steps");
  if (steps == file.end() || !steps->is_array() || steps->empty() || steps->size() > Lesson::max_steps) {
    refuse_lesson(fmt::format("\"steps\" must be a list of 1 to {} steps.", Lesson::max_steps));
  }
  for (const nlohmann::json& entry : *steps) {
    try {
      Lesson::Step step = read_step(entry);
      if (check_link) check_link(step.link);
      lesson.steps.push_back(std::move(step));
    } catch (const Error& error) {
      refuse_lesson(fmt::format("Step {}: {}", lesson.steps.size() + 1, error.what()));
    }
  }
  return lesson;
}

nlohmann::json lesson_json(const Lesson& lesson) {
  auto steps = nlohmann::json::array();
  for (const Lesson::Step& step : lesson.steps) {
    steps.push_back({{"link", step.link}, {"caption", step.caption}, {"title", step.title}});
    if (step.seconds) steps.back()["seconds"] = *step.seconds;
    if (step.home) steps.back()["home"] = true;
    if (step.question) steps.back()["question"] = keyed_question_json(*step.question);
  }
  nlohmann::json file{{"kind", Lesson::kind},
                      {"title", lesson.title},
                      {"description", lesson.description},
                      {"steps", std::move(steps)}};
  if (!lesson.loop) file["loop"] = false;
  if (!lesson.ages.empty()) file["ages"] = lesson.ages;
  if (!lesson.standard.empty()) file["standard"] = lesson.standard;
  if (!lesson.unit.empty()) file["unit"] = lesson.unit;
  if (lesson.order > 0) file["order"] = lesson.order;
  return file;
}

}  // namespace orrery::protocol
