#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <nlohmann/json_fwd.hpp>

/// Questions and their answers, as lessons and a class's messages hold them: docs/classroom.md.
namespace orrery::protocol {

class MessageFields;

enum class QuestionKind : unsigned char { choice, number, text, tap, task };

/// From 0 to 1 across and down a question's picture.
struct Spot {
  double x = 0;
  double y = 0;

  bool operator==(const Spot&) const = default;
};

/// A choice's number from 1, or a number; a text, or a task's link; or a tap.
using Answer = std::variant<double, std::string, Spot>;

/// What a pupil may know before the reveal.
struct Question {
  static constexpr std::size_t max_text_characters = 500;   ///< Of an explanation too.
  static constexpr std::size_t max_short_characters = 200;  ///< Of a choice, a unit, or a text in answer.
  static constexpr std::size_t max_choices = 8;

  QuestionKind kind = QuestionKind::choice;
  std::string text;
  std::vector<std::string> choices;
  std::string unit;

  bool operator==(const Question&) const = default;
};

struct AnswerKey {
  static constexpr std::size_t max_answers = 20;

  /// Any of these is right; with none, nothing is marked. For a tap, a text names an object in the picture.
  std::vector<Answer> answers;
  double tolerance = 0;  ///< Of a number; or of a tap, as a part of the picture's height.
  std::string explanation;

  bool operator==(const AnswerKey&) const = default;
};

struct KeyedQuestion {
  Question question;
  AnswerKey key;

  bool operator==(const KeyedQuestion&) const = default;
};

/// A question that a class is asked. It has no field for the key, which so cannot be passed on by mistake.
struct Asking {
  std::string id;
  Question question;
  std::string picture;  ///< The link of a tap's picture.
  std::string reveal;   ///< A JSON object from the teacher's page for the pupils', or empty.
};

/// These throw Error "bad_message", naming the field.
KeyedQuestion read_keyed_question(const MessageFields& fields);
Asking read_asking(const MessageFields& fields);
Answer read_answer(const MessageFields& fields);
/// Throws Error "bad_answer" unless it is an answer of the question's kind.
void check_answer(const Question& question, const Answer& answer);

nlohmann::json keyed_question_json(const KeyedQuestion& keyed);
nlohmann::json asking_json(const Asking& asking);
nlohmann::json answer_json(const Answer& answer);

}  // namespace orrery::protocol
