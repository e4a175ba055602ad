#include "protocol/lesson.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "protocol/error.hpp"

namespace orrery::protocol {
namespace {

using testing::HasSubstr;

std::string lesson_with(const std::string& steps, const std::string& more = "") {
  return R"({"kind": "orrery.lesson/1", "title": "Tides", )" + more + R"("steps": [)" + steps + "]}";
}

std::string step_saying(const std::string& caption) {
  return R"({"link": "moon", "caption": ")" + caption + "\"}";
}

std::string repeated_text(const std::string& text, int count, const std::string& between = "") {
  std::string all = text;
  for (int i = 1; i < count; ++i) all += between + text;
  return all;
}

std::string fault_in_lesson(const std::string& file) {
  try {
    read_lesson(file, [](const std::string& link) {
      if (link == "vulcan") throw Error("unknown_target", "There is no vulcan.");
    });
  } catch (const Error& error) {
    EXPECT_EQ(error.code(), "bad_lesson");
    return error.what();
  }
  return "";
}

TEST(Lesson, ReadsWhatItWrites) {
  const Lesson lesson{
      "Marées", "Why the sea moves", {{"moon;t=9233.5jd", "Two\nlines <b>", "One"}, {"", "", ""}}};
  EXPECT_EQ(read_lesson(lesson_json(lesson).dump()), lesson);
}

TEST(Lesson, StepsHaveDurationsAndTheWholeLoops) {
  const auto lasting = [](const std::string& seconds) {
    return R"({"link": "moon", "caption": "", "seconds": )" + seconds + "}";
  };
  const Lesson lesson = read_lesson(lesson_with(
      lasting("2.5") + "," + lasting(R"("8")") + "," + step_saying("Hello"), R"("loop": false,)"));
  EXPECT_EQ(lesson.steps[0].seconds, 2.5);
  EXPECT_EQ(lesson.steps[1].seconds, 8);
  EXPECT_EQ(lesson.steps[2].seconds, std::nullopt);
  EXPECT_FALSE(lesson.loop);
  EXPECT_EQ(read_lesson(lesson_json(lesson).dump()), lesson);
  EXPECT_TRUE(read_lesson(lesson_with(lasting("3600"))).loop);
  for (const char* wrong : {"0.9", "3601", R"("long")", "[]"}) {
    EXPECT_THAT(fault_in_lesson(lesson_with(lasting(wrong))), HasSubstr("from 1 to 3600")) << wrong;
  }
  EXPECT_THAT(fault_in_lesson(lesson_with(lasting("1"), R"("loop": "no",)")), HasSubstr("true or false"));
}

TEST(Lesson, AWindowsFileReadsLikeACleanOne) {
  const std::string file =
      "\xEF\xBB\xBF{\r\n\t\"kind\": \"orrery.lesson/1\",\r\n\"title\": \" Tides \", \"later\": 1,\r\n"
      R"("steps": [{"link": " https://old.example/sky/#moon ", "caption": "A\r\nB"}]})"
      "\r\n";
  EXPECT_EQ(read_lesson(file), (Lesson{"Tides", "", {{"moon", "A\nB", ""}}}));
}

TEST(Lesson, CommentsAndTrailingCommasAreTaken) {
  const std::string file = R"(// For year 8
{"kind": "orrery.lesson/1", "title": "Tides", /* later: a description */
 "steps": [
   {"link": "https://old.example/#moon", "caption": "A, ] // B /* C */",}, // the first
   // {"link": "sun", "caption": ""},
 ],
})";
  EXPECT_EQ(read_lesson(file), (Lesson{"Tides", "", {{"moon", "A, ] // B /* C */", ""}}}));
  EXPECT_THAT(fault_in_lesson("/* one\ntwo */\n{\"kind\" 1}"), HasSubstr("line 3"));
  EXPECT_THAT(fault_in_lesson("{\n# a note\n}"), HasSubstr("line 2"));
}

TEST(Lesson, ABadFileNamesTheStepAndTheFault) {
  const std::string good = step_saying("Hello") + ",";
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "not JSON"},
      {"{\n\"kind\": 1,,", "line 2"},
      {lesson_with(step_saying("caf\xE9 noir")), "Save it as UTF-8"},
      {std::string("\xFF\xFE{\0}\0", 6), "save it as UTF-8"},
      {"[1e999]", "not JSON"},
      {"[]", "not a lesson"},
      {R"({"kind": "orrery.lesson/2"})", "reads only orrery.lesson/1"},
      {R"({"kind": "orrery.lesson/1", "steps": []})", "needs a \"title\""},
      {lesson_with(""), "1 to 200 steps"},
      {lesson_with(good + "7"), "Step 2: It must be like"},
      {lesson_with(good + R"({"caption": ""})"), "Step 2: \"link\" is missing"},
      {lesson_with(good + R"({"link": "io", "Caption": "Io"})"), "Step 2: \"caption\" is missing"},
      {lesson_with(good + R"({"link": 3, "caption": ""})"), "Step 2: \"link\" must be text"},
      {lesson_with(good + good + R"({"link": "vulcan", "caption": ""})"), "Step 3: There is no vulcan."},
  };
  for (const auto& [file, fault] : cases) EXPECT_THAT(fault_in_lesson(file), HasSubstr(fault)) << file;
}

TEST(Lesson, EachLimitHoldsAtItsEdge) {
  const std::string step = step_saying("Hello");
  EXPECT_EQ(fault_in_lesson(lesson_with(repeated_text(step, 200, ","))), "");
  EXPECT_THAT(fault_in_lesson(lesson_with(repeated_text(step, 201, ","))), HasSubstr("1 to 200 steps"));

  EXPECT_EQ(fault_in_lesson(lesson_with(step_saying(repeated_text("é", 2000)))), "");
  EXPECT_THAT(fault_in_lesson(lesson_with(step_saying(repeated_text("é", 2001)))),
              HasSubstr("2001 characters"));

  const auto nested = [&](int depth) {
    return lesson_with(step, "\"x\": " + std::string(depth - 1, '[') + std::string(depth - 1, ']') + ",");
  };
  EXPECT_EQ(fault_in_lesson(nested(16)), "");
  EXPECT_THAT(fault_in_lesson(nested(17)), HasSubstr("16 deep"));
  EXPECT_THAT(fault_in_lesson(nested(100000)), HasSubstr("16 deep"));

  std::string padded = lesson_with(step);
  padded.resize(256000, ' ');
  EXPECT_EQ(fault_in_lesson(padded), "");
  EXPECT_THAT(fault_in_lesson(padded + " "), HasSubstr("256 kB"));
}

}  // namespace
}  // namespace orrery::protocol
