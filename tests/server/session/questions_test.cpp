// Questions to a class.
#include <fmt/core.h>

#include "tests/server/session/class_support.hpp"

namespace orrery::session::testing {
namespace {

const std::string choice_asked =
    R"("question":{"id":"q","kind":"choice","text":"Which?","choices":["New","Full"])";
const std::string task_asked = R"("question":{"id":"t","kind":"task","text":"Find it")";

void give_answer(Client& pupil, const std::string& question, const std::string& json) {
  pupil.send("answer", fmt::format(R"("question":"{}","answer":{})", question, json));
}

TEST_F(Class, NoPupilGetsTheKeyOrAnothersAnswerBeforeTheReveal) {
  Client& sam = join_pupil(R"("name":"Sam")");
  teacher.send("ask", choice_asked + R"(,"answer":[2],"explanation":"Opposite the Sun."})");
  give_answer(sam, "q", "2");
  Client& late = join_pupil();
  run(1);
  EXPECT_EQ(late.last("question", ""),
            R"({"choices":["New","Full"],"id":"q","kind":"choice","text":"Which?","type":"question"})");
  EXPECT_EQ(late.last("class", "/question"), "q");
  EXPECT_EQ(late.count("answered") + late.count("answers") + sam.count("answers"), 0);
  EXPECT_EQ(sam.last("answered", "/answer"), "2");
  EXPECT_EQ(teacher.last("answers", "/answers"),
            fmt::format(R"([{{"answer":2,"id":"{}","name":"Sam"}}])", id_of(sam)));

  sam.send("ask", choice_asked + R"(,"reveal":{}})");
  EXPECT_EQ(sam.error(), "not_teacher");
  teacher.send("ask", choice_asked + R"(,"reveal":{"answer":[2]}})");
  EXPECT_EQ(late.last("question", "/reveal/answer/0"), "2");
  give_answer(late, "q", "2");
  EXPECT_EQ(late.error(), "question_closed");
}

TEST_F(Class, AnAnswerMustFitThePresentQuestion) {
  teacher.send("ask", choice_asked + "}");
  for (const char* wrong : {"0", "3", "1.5", R"("Full")", R"({"x":0,"y":0})"}) {
    Client& pupil = join_pupil();
    give_answer(pupil, "q", wrong);
    EXPECT_EQ(pupil.error(), "bad_answer") << wrong;
  }
  Client& behind = join_pupil();
  give_answer(behind, "the one before", "1");
  EXPECT_EQ(behind.error(), "question_closed");
  run(1);
  EXPECT_EQ(teacher.count("answers"), 0);
}

TEST_F(Class, AQuestionComesAndGoesWithItsStep) {
  Client& pupil = join_pupil();
  teacher.send("caption", R"("text":"One","view":"nowhere",)" + choice_asked + "}");
  EXPECT_EQ(pupil.count("question"), 0);
  teacher.send("caption", R"("text":"One","view":"20",)" + choice_asked + "}");
  give_answer(pupil, "q", "1");
  give_answer(pupil, "q", "2");
  teacher.send("caption", R"("text":"Two","view":"30")");
  run(1);
  EXPECT_EQ(pupil.last("class", "/question"), "null");
  EXPECT_EQ(teacher.last("answers", "/question"), "q");
  EXPECT_EQ(teacher.last("answers", "/answers/0/answer"), "2");
}

TEST_F(Class, AnswersWaitForATeacherWhoIsAwayAndForAPupilWhoReloads) {
  Client& pupil = join_pupil();
  teacher.send("ask", choice_asked + "}");
  teacher.disconnect();
  give_answer(pupil, "q", "1");
  pupil.disconnect();
  run(5);
  Client& back = join_teacher();
  run(1);
  EXPECT_EQ(back.last("question", "/id"), "q");
  EXPECT_EQ(back.last("answers", "/answers/0/answer"), "1");
  EXPECT_EQ(join_pupil(pass_of(pupil)).last("answered", "/answer"), "1");
}

TEST_F(Class, ATaskLetsAllExploreThroughARestartAndRecallsThemAtItsEnd) {
  Client& pupil = join_pupil();
  teacher.send("ask", task_asked + "}");
  pupil.send("explore", R"("on":true)");
  run(1);
  const std::string teachers = restore_of(teacher);
  const std::string pupils = pass_of(pupil) + "," + restore_of(pupil);
  start({});
  Client& same_teacher = join_teacher(teachers);
  Client& same_pupil = join_pupil(pupils);
  EXPECT_EQ(same_pupil.last("class", "/exploring"), "true");
  EXPECT_EQ(same_teacher.last("askAgain", "/question"), "t");
  same_teacher.send("ask", task_asked + "}");
  EXPECT_EQ(same_pupil.last("class", "/exploring"), "true");
  give_answer(same_pupil, "t", R"("moon;t=1jd")");
  run(1);
  EXPECT_EQ(same_teacher.last("answers", "/answers/0/answer"), "moon;t=1jd");

  same_teacher.send("ask");
  EXPECT_EQ(same_pupil.last("class", "/exploring"), "false");
  same_pupil.send("explore", R"("on":true)");
  EXPECT_EQ(same_pupil.error(), "explore_refused");
}

TEST_F(Class, LongAnswersReachTheTeacherAFewAtATime) {
  constexpr int pupils = 100;
  teacher.send("ask", task_asked + "}");
  teacher.disconnect();
  for (int i = 0; i < pupils; ++i) give_answer(join_pupil(), "t", "\"" + std::string(4000, 'a') + "\"");
  Client& back = join_teacher();
  EXPECT_LE(back.count("answers"), 1);
  run(2);
  // 16 to a message.
  EXPECT_EQ(back.count("answers"), 7);
  EXPECT_NE(back.last("answers", "/answers/3"), "");
}

}  // namespace
}  // namespace orrery::session::testing
