#include <nlohmann/json.hpp>

#include "protocol/error.hpp"
#include "tests/pictures/studio.hpp"

namespace orrery::studio {

TEST(Panes, HoldThePixelsOfEachViewAlone) {
  const Shot both = shoot("mars;t=2025-01-15;s=alpo;beside=saturn;beside.s=alpo", 400, 200);
  for (const auto& [link, left] : {std::pair{"mars", 0}, {"saturn", 200}}) {
    const Shot alone = shoot(std::string(link) + ";t=2025-01-15;s=alpo", 200, 200);
    for (int y = 0; y < 200; y += 3) {
      for (int x = 4; x < 200; x += 3) ASSERT_EQ(both.pixel(left + x, y), alone.pixel(x, y)) << link;
    }
  }
}

TEST(Panes, AreTheSameWhenDrawnInBands) {
  const Shot whole = shoot("mars;t=2025-01-15;inset=saturn", 300, 200);
  picture::Image banded;
  for (int row = 0; row < 200; row += 50)
    ASSERT_TRUE(renderer().draw_rows(whole.picture, row, 50, {&banded}).drawn);
  EXPECT_EQ(banded.bytes, whole.image.bytes);
}

// Jupiter is 11.2 times as wide as the Earth, and the Sun 9.7 times as wide as Jupiter.
TEST(Lineup, DrawsItsMembersToOneScale) {
  const Shot row = shoot("lineup;of=earth,jupiter;s=p", 600, 400);
  const auto lit_width = [&](const char* id) {
    const picture::Object& member = row.object(id);
    int lit = 0;
    for (int x = -130; x <= 130; ++x)
      lit += std::abs(x) < 1.05 * member.radius + 3 && row.brightness(member.at + glm::dvec2(x, 0), 0) > 12
                 ? 1
                 : 0;
    return static_cast<double>(lit);
  };
  EXPECT_NEAR(lit_width("sun/jupiter") / lit_width("sun/earth"), 11.2, 0.8);
  const Shot larger{picture_of("lineup;of=sun,jupiter")};
  EXPECT_NEAR(larger.object("sun").radius / larger.object("sun/jupiter").radius, 9.73, 0.01);
}

TEST(Lineup, SortsByItsFiguresAndKeepsThemInItsLink) {
  const auto view = registry().open("lineup;of=sirius,planets", {}).view;
  view->apply(protocol::Command{"sort", "-density"}, {});
  view->apply(protocol::Command{"remove", "venus"}, {});
  const nlohmann::json members =
      registry().open(view->link(scene::LinkTime::fixed), {}).view->status()["members"];
  ASSERT_EQ(members.size(), 8);
  EXPECT_EQ(members[0]["figures"]["density"]["words"], "5.51 g/cm³");
  EXPECT_EQ(members[0]["figures"]["gravity"]["words"], "9.8 m/s²");
  EXPECT_EQ(members[6]["name"], "Saturn");
  EXPECT_EQ(members[7]["name"], "Sirius");
}

TEST(Lineup, ZoomsAboutThePointer) {
  const auto view = registry().open("lineup;of=sun,planets", {}).view;
  const auto earth = [&] { return Shot{view->picture({}, picture::Detail::still)}.object("sun/earth"); };
  const picture::Object before = earth();
  view->apply(protocol::Zoom{20, protocol::Point{before.at.x, before.at.y}}, {});
  EXPECT_NEAR(earth().at.x, before.at.x, 0.01);
  EXPECT_NEAR(earth().radius, 20 * before.radius, 0.01);
}

TEST(Lineup, RefusesWhatHasNoSize) {
  for (const char* link :
       {"lineup;of=asterism:orion", "lineup;of=", "lineup;sort=krypton", "lineup;of=krypton"})
    EXPECT_THROW(registry().open(link, {}), protocol::Error) << link;
}

}  // namespace orrery::studio
