#include "protocol/question.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <utility>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "protocol/class_record.hpp"
#include "protocol/error.hpp"
#include "protocol/link.hpp"
#include "protocol/message_fields.hpp"
#include "protocol/text.hpp"

namespace orrery::protocol {
namespace {

/// In the order of QuestionKind.
constexpr std::array<std::string_view, 5> question_kinds{"choice", "number", "text", "tap", "task"};
constexpr double usual_tap_tolerance = 0.06;

std::string tidy_text(std::string text) {
  std::erase(text, '\r');
  return std::string(trimmed(text));
}

std::string tidy_field(const MessageFields& fields, std::string_view name, std::size_t max_characters) {
  return tidy_text(fields.optional_text(name, max_characters).value_or(""));
}

bool is_short_text(std::string_view text) {
  const auto starts_character = [](char byte) { return (byte & 0xC0) != 0x80; };
  return std::cmp_less_equal(std::ranges::count_if(text, starts_character), Question::max_short_characters);
}

std::vector<std::string> read_choices(const MessageFields& fields) {
  const nlohmann::json& given = fields.value("choices");
  std::vector<std::string> choices;
  if (given.is_array() && given.size() <= Question::max_choices) {
    for (const nlohmann::json& choice : given) {
      if (choice.is_string()) choices.push_back(tidy_text(choice.get<std::string>()));
      if (choice.is_number()) choices.push_back(choice.dump());
    }
  }
  if (choices.size() < 2 || choices.size() != given.size() || !std::ranges::all_of(choices, is_short_text)) {
    fields.refuse("choices", fmt::format("a list of 2 to {} texts, each of up to {} characters",
                                         Question::max_choices, Question::max_short_characters));
  }
  return choices;
}

Question read_question(const MessageFields& fields) {
  const auto* const kind = std::ranges::find(question_kinds, lowered(tidy_field(fields, "kind", longest_id)));
  if (kind == question_kinds.end()) fields.refuse("kind", R"("choice", "number", "text", "tap" or "task")");
  Question question{.kind = static_cast<QuestionKind>(kind - question_kinds.begin()),
                    .text = tidy_field(fields, "text", Question::max_text_characters)};
  if (question.kind == QuestionKind::choice) question.choices = read_choices(fields);
  if (question.kind == QuestionKind::number)
    question.unit = tidy_field(fields, "unit", Question::max_short_characters);
  return question;
}

std::optional<Answer> as_answer(const nlohmann::json& value) {
  if (value.is_number()) return value.get<double>();
  if (value.is_string()) return tidy_text(value.get<std::string>());
  const auto is_number = [&](const char* name) { return value.contains(name) && value[name].is_number(); };
  if (!is_number("x") || !is_number("y")) return std::nullopt;
  return Spot{value["x"].get<double>(), value["y"].get<double>()};
}

bool fits_question(const Question& question, const Answer& answer) {
  const auto* number = std::get_if<double>(&answer);
  const auto* text = std::get_if<std::string>(&answer);
  const auto* spot = std::get_if<Spot>(&answer);
  switch (question.kind) {
    case QuestionKind::choice:
      return number != nullptr && *number == std::floor(*number) && *number >= 1 &&
             *number <= static_cast<double>(question.choices.size());
    case QuestionKind::number:
      return number != nullptr;
    case QuestionKind::text:
      return text != nullptr && !text->empty() && is_short_text(*text);
    case QuestionKind::tap:
      return spot != nullptr && std::min(spot->x, spot->y) >= 0 && std::max(spot->x, spot->y) <= 1;
    case QuestionKind::task:
      return text != nullptr && text->size() <= max_link_bytes;
  }
  return false;
}

std::string wanted_answer(const Question& question) {
  const std::array<std::string, question_kinds.size()> wanted{
      fmt::format("a choice's number, from 1 to {}", question.choices.size()), "a number",
      fmt::format("a text of 1 to {} characters", Question::max_short_characters),
      R"(a spot such as {"x": 0.5, "y": 0.5}, from 0 to 1 across and down the picture)", "a link"};
  return wanted.at(static_cast<std::size_t>(question.kind));
}

/// People name a choice by its words, put a number in quotes, and leave them off a year.
std::optional<Answer> as_right_answer(const Question& question, const nlohmann::json& value) {
  std::optional<Answer> answer = as_answer(
      question.kind == QuestionKind::text && value.is_number() ? nlohmann::json(value.dump()) : value);
  if (!answer) return std::nullopt;
  if (const auto* held = std::get_if<std::string>(&*answer)) {
    const std::string text = *held;
    if (question.kind == QuestionKind::tap && !text.empty() && is_short_text(text)) return answer;
    if (const auto choice = std::ranges::find(question.choices, text); choice != question.choices.end()) {
      return static_cast<double>(choice - question.choices.begin() + 1);
    }
    if (const auto number = as_number(text); number && question.kind == QuestionKind::number) return *number;
  }
  return fits_question(question, *answer) ? answer : std::nullopt;
}

std::vector<Answer> read_right_answers(const MessageFields& fields, const Question& question) {
  const nlohmann::json& given = fields.value("answer");
  if (given.is_null()) return {};
  const nlohmann::json listed = given.is_array() ? given : nlohmann::json::array({given});
  if (question.kind == QuestionKind::task && !listed.empty())
    fields.refuse("answer", R"(left out of a task, which is not marked; use "explanation")");
  if (listed.size() > AnswerKey::max_answers)
    fields.refuse("answer", fmt::format("a list of at most {}", AnswerKey::max_answers));
  const char* const otherwise = question.kind == QuestionKind::choice ? "a choice's exact words, or "
                                : question.kind == QuestionKind::tap  ? "an object's id, or "
                                                                      : "";
  std::vector<Answer> answers;
  for (const nlohmann::json& value : listed) {
    std::optional<Answer> answer = as_right_answer(question, value);
    if (!answer) fields.refuse("answer", otherwise + wanted_answer(question));
    answers.push_back(std::move(*answer));
  }
  return answers;
}

double read_tolerance(const MessageFields& fields, QuestionKind kind) {
  const bool is_tap = kind == QuestionKind::tap;
  if (!is_tap && kind != QuestionKind::number) return 0;
  if (!fields.has("tolerance")) return is_tap ? usual_tap_tolerance : 0;
  const nlohmann::json& given = fields.value("tolerance");
  const double tolerance =
      as_number(given.is_string() ? given.get<std::string>() : given.dump()).value_or(-1);
  if (is_tap && (tolerance < 0.01 || tolerance > 1)) fields.refuse("tolerance", "a number from 0.01 to 1");
  if (tolerance < 0) fields.refuse("tolerance", "a number, of 0 or more");
  return tolerance;
}

nlohmann::json question_json(const Question& question) {
  nlohmann::json fields{{"kind", question_kinds.at(static_cast<std::size_t>(question.kind))},
                        {"text", question.text}};
  if (question.kind == QuestionKind::choice) fields["choices"] = question.choices;
  if (!question.unit.empty()) fields["unit"] = question.unit;
  return fields;
}

}  // namespace

KeyedQuestion read_keyed_question(const MessageFields& fields) {
  const Question question = read_question(fields);
  return {question,
          {.answers = read_right_answers(fields, question),
           .tolerance = read_tolerance(fields, question.kind),
           .explanation = tidy_field(fields, "explanation", Question::max_text_characters)}};
}

Asking read_asking(const MessageFields& fields) {
  Asking asking{.id = fields.text("id", longest_id), .question = read_question(fields)};
  if (asking.id.empty()) fields.refuse("id", "at least one character long");
  if (asking.question.kind == QuestionKind::tap) asking.picture = fields.text("picture", max_link_bytes);
  if (fields.has("reveal")) {
    if (!fields.value("reveal").is_object()) fields.refuse("reveal", "an object");
    asking.reveal = fields.value("reveal").dump();
  }
  return asking;
}

Answer read_answer(const MessageFields& fields) {
  std::optional<Answer> answer = as_answer(fields.value("answer"));
  if (!answer) fields.refuse("answer", "a number, a string, or an object with x and y");
  return std::move(*answer);
}

void check_answer(const Question& question, const Answer& answer) {
  if (!fits_question(question, answer))
    throw Error("bad_answer", fmt::format("The answer must be {}.", wanted_answer(question)));
}

nlohmann::json answer_json(const Answer& answer) {
  if (const auto* spot = std::get_if<Spot>(&answer)) return {{"x", spot->x}, {"y", spot->y}};
  if (const auto* text = std::get_if<std::string>(&answer)) return *text;
  // Without a needless ".0".
  const double number = std::get<double>(answer);
  const bool is_whole = number == std::floor(number) && std::abs(number) < 1e15;
  return is_whole ? nlohmann::json(static_cast<std::int64_t>(number)) : nlohmann::json(number);
}

nlohmann::json keyed_question_json(const KeyedQuestion& keyed) {
  const auto& [question, key] = keyed;
  nlohmann::json fields = question_json(question);
  for (const Answer& answer : key.answers) fields["answer"].push_back(answer_json(answer));
  if (key.tolerance > 0) fields["tolerance"] = key.tolerance;
  if (!key.explanation.empty()) fields["explanation"] = key.explanation;
  return fields;
}

nlohmann::json asking_json(const Asking& asking) {
  nlohmann::json fields = question_json(asking.question);
  fields["id"] = asking.id;
  if (asking.question.kind == QuestionKind::tap) fields["picture"] = asking.picture;
  if (!asking.reveal.empty()) fields["reveal"] = nlohmann::json::parse(asking.reveal);
  return fields;
}

}  // namespace orrery::protocol
