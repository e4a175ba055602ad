#include "protocol/question.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "protocol/error.hpp"
#include "protocol/lesson.hpp"

namespace orrery::protocol {
namespace {

Lesson lesson_asking(const std::string& question) {
  return read_lesson(
      R"({"kind": "orrery.lesson/1", "title": "Quiz", "steps": [{"link": "moon", "caption": "", "question": )" +
      question + "}]}");
}

AnswerKey key_of(const std::string& question) {
  return lesson_asking(question).steps.at(0).question.value_or(KeyedQuestion{}).key;
}

TEST(Question, AKeyIsReadAsPeopleWriteIt) {
  using Answers = std::vector<Answer>;
  const std::string choice = R"({"kind": "Choice", "choices": ["New", " Full ", 1], "answer": )";
  EXPECT_EQ(key_of(choice + "2}").answers, Answers{2.0});
  EXPECT_EQ(key_of(choice + R"(["Full", "1"]})").answers, (Answers{2.0, 3.0}));
  EXPECT_EQ(key_of(R"({"kind": "number", "answer": "29.5", "tolerance": .5})"), (AnswerKey{{29.5}, 0.5, ""}));
  EXPECT_EQ(key_of(R"({"kind": "text", "answer": [1610, " Io "]})").answers, (Answers{"1610", "Io"}));
  EXPECT_EQ(key_of(R"({"kind": "tap", "answer": ["mars", {"x": 0, "y": 1}]})"),
            (AnswerKey{{"mars", Spot{0, 1}}, 0.06, ""}));
  EXPECT_EQ(key_of(R"({"kind": "task", "explanation": "June."})"), (AnswerKey{{}, 0, "June."}));
}

TEST(Question, ABadOneNamesTheStepAndTheField) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"("Why?")", "\"question\" must be like"},
      {R"({"text": "Why?"})", "\"kind\" is missing"},
      {R"({"kind": "choice", "choices": ["One"]})", "2 to 8 texts"},
      {R"({"kind": "choice", "choices": [1, 2, 3, 4, 5, 6, 7, 8, 9]})", "2 to 8 texts"},
      {R"({"kind": "choice", "choices": ["A", "B", null]})", "2 to 8 texts"},
      {R"({"kind": "choice", "choices": ["A", "B"], "answer": 0})", "from 1 to 2"},
      {R"({"kind": "choice", "choices": ["A", "B"], "answer": 1.5})", "from 1 to 2"},
      {R"({"kind": "choice", "choices": ["A", "B"], "answer": "C"})", "exact words"},
      {R"({"kind": "number", "answer": "many"})", "\"answer\" must be a number"},
      {R"({"kind": "number", "answer": 1, "tolerance": -1})", "\"tolerance\" must be"},
      {R"({"kind": "text", "answer": " "})", "1 to 200 characters"},
      {R"({"kind": "text", "text": ")" + std::string(501, 'a') + "\"}", "500 characters"},
      {R"({"kind": "tap", "answer": {"x": 640, "y": 360}})", "from 0 to 1"},
      {R"({"kind": "task", "answer": "moon"})", "not marked"},
  };
  for (const auto& [question, fault] : cases) {
    const auto read = [text = question] { lesson_asking(text); };
    EXPECT_THAT(read, testing::ThrowsMessage<Error>(
                          testing::AllOf(testing::StartsWith("Step 1: "), testing::HasSubstr(fault))))
        << question;
  }
}

TEST(Question, ALessonWithEverythingReadsBack) {
  Lesson lesson = lesson_asking(R"({"kind": "number", "text": "How long?", "unit": "days", "answer": 29.5})");
  lesson.steps[0].home = true;
  lesson.ages = "11-14";
  lesson.standard = "MS-ESS1-1";
  lesson.unit = "The sky";
  lesson.order = 4;
  EXPECT_EQ(read_lesson(lesson_json(lesson).dump()), lesson);
}

TEST(Question, AReleasedLessonGainsNoFields) {
  const auto released =
      nlohmann::json::parse(R"({"kind": "orrery.lesson/1", "title": "Tides", "description": "",
    "steps": [{"link": "moon;t=9233.5jd", "caption": "High water.", "title": ""}]})");
  EXPECT_EQ(lesson_json(read_lesson(released.dump())), released);
}

}  // namespace
}  // namespace orrery::protocol
