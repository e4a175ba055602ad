// Many pupils, and many classes on one server.
#include <set>

#include <fmt/core.h>

#include "tests/server/session/class_support.hpp"

namespace orrery::session::testing {
namespace {

TEST_F(Class, NoTwoNamesLookAlikeAndNoneLooksLikeTheTeacher) {
  const std::vector<std::pair<std::string, std::string>> rows{
      {"Sam", "Sam"},
      {"SAM", "SAM (2)"},
      {R"(S\u200bam )", "Sam (3)"},
      {R"(\u0405\u0430m)", "Ѕаm (4)"},  // Cyrillic.
      {"Sarn", "Sarn (5)"},
      {"Sam (2)", "Sam (2) (2)"},
      {"Samuel", "Samuel"},
      {"Isla", "Isla"},
      {"isla", "isla (2)"},
      {"Zoë", "Zoë"},
      {R"(Zoe\u0308)", "Zoe\u0308 (2)"},
      {"", "Pupil"},
      {"   ", "Pupil (2)"},
      {R"(\u200b)", "Pupil (3)"},
      {R"(\u3164\u2800\u00ad\u200d\ufe0f\u2060)", "Pupil (4)"},
      {"Teacher", "Teacher (pupil)"},
      {R"(\u0422 e a c h \u0435 r)", "Т e a c h е r (pupil) (2)"},
      {"Your TEACHER", "Your TEACHER (pupil)"},
      {R"(\ud83d\udc69\u200d\ud83d\ude80)", "👩\u200d🚀"}};
  for (const auto& [typed, shown] : rows)
    EXPECT_EQ(join_pupil(field("name", typed)).last("class", "/name"), shown);
  run(1);
  for (std::size_t i = 0; i < rows.size(); ++i)
    EXPECT_EQ(teacher.last("roster", fmt::format("/pupils/{}/name", i)), rows[i].second);
}

TEST_F(Class, AChangeOfNameKeepsControlAndFreesTheOldName) {
  Client& pupil = join_pupil(R"("name":"Sam")");
  teacher.send("control", field("to", id_of(pupil)));
  pupil.send("name", R"("name":" Bo ")");
  EXPECT_EQ(teacher.last("class", "/controller") + pupil.last("state", "/role"), "Boleader");
  EXPECT_EQ(join_pupil(R"("name":"Sam")").last("class", "/name"), "Sam");
}

TEST_F(Class, AThousandWhoJoinAndExploreTroubleNobodyElse) {
  teacher.send("rules", R"("mayExplore":true)");
  const int told_before = teacher.count("roster") + teacher.count("class");
  Client& first = join_pupil();
  std::set<std::string> names;
  for (int i = 1; i < 1000; ++i) {
    Client& pupil = join_pupil();
    pupil.send("explore", R"("on":true)");
    names.insert(pupil.last("class", "/name"));
  }
  run(0.3);
  EXPECT_EQ(names.size(), 999U);
  EXPECT_EQ(first.count("class"), 1);
  EXPECT_LE(teacher.count("roster") + teacher.count("class") - told_before, 4);
}

TEST_F(Class, TenClassesShareTheServersExplorersAndEachHoldsTenFramesASecond) {
  renderer.draw_s = 0.015;
  drag_for({&teacher}, 10);
  run(3);
  const int alone = std::stoi(teacher.last("roster", "/explorerLimit"));
  std::vector<std::pair<std::string, Client*>> classes;
  for (int i = 0; i < 10; ++i) {
    const std::string room = fmt::format("ACEF000{}", i);
    classes.emplace_back(room, &join(field("token", signer.token(room, clock.unix_s())), {.room = room}));
    classes.back().second->send("rules", R"("mayExplore":true)");
  }
  run(3);
  std::vector<Client*> moving;
  int explorers = 0;
  for (const auto& [room, leader] : classes) {
    const int told = std::stoi(leader->last("roster", "/explorerLimit"));
    EXPECT_EQ(told, alone / 10);
    for (int i = 0; i < 27; ++i) {
      Client& pupil = join("", {.room = room});
      pupil.send("explore", R"("on":true)");
      EXPECT_EQ(pupil.error(), i < told ? "" : "explore_refused");
      if (i < told && ++explorers % 6 == 0) moving.push_back(&pupil);
    }
  }
  ASSERT_GE(moving.size(), 5U);
  drag_for(moving, 8);
  for (const Client* pupil : moving) EXPECT_GE(pupil->frames_since(now_s() - 2).size(), 20U);

  for (std::size_t i = 1; i < classes.size(); ++i) classes[i].second->send("end");
  run(3);
  EXPECT_GT(std::stoi(classes[0].second->last("roster", "/explorerLimit")), alone / 2);
}

}  // namespace
}  // namespace orrery::session::testing
