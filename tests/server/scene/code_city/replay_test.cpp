#include <random>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "server/city/cards.hpp"
#include "server/city/theme.hpp"
#include "tests/server/scene/code_city/support.hpp"

namespace orrery::scene::code_city {
namespace {

using city::samples::refusal_of;
using city::samples::with;
using testing::Contains;
using testing::HasSubstr;
using testing::Not;

/// The shop over 11 ticks. A is there from the start, B from 2 until 8, and X from 4.
std::string shop_history() {
  std::string ticks;
  for (int tick = 0; tick <= 10; ++tick) {
    ticks += fmt::format(R"({}{{"hash": "c0ffee{:02}", "time": {}, "author": "second <2@example.org>"}})",
                         tick > 0 ? "," : "", tick, 1704067200 + 86400 * tick);
  }
  nlohmann::json city = nlohmann::json::parse(city::samples::shop);
  city["arrows"] = city["districtArrows"] = nlohmann::json::array();
  city["buildings"][0]["owner"] = {{"name", "second <2@example.org>"}, {"share", 0.75}};
  city["buildings"][1]["owner"] = {{"name", "first"}, {"share", 1}};
  return with(
      city.dump(), "{",
      R"({"replay": {"series": {"b:A": [[0, 3], [5, 10, 0.5]], "b:B": [[2, 20], [8, 0]], "b:X": [[4, 1]], "b:gone": []},)"
      R"("coChange": [{"a": "b:A", "b": "b:B", "support": 4, "confidence": 0.8}], "clock": "commits", "ticks": [)" +
          ticks + "]},");
}

class Replay : public CityTest {
 protected:
  enum Block : unsigned char { core = 1, a = 3, b = 4, x = 5 };

  std::unique_ptr<View> at(const std::string& keys) { return open_text(shop_history(), keys); }
  picture::Block block(const View& view, Block which) const { return blocks(view).model->blocks()[which]; }
  float height(const View& view, Block which) const {
    return block(view, which).high.y - block(view, which).low.y;
  }
  static std::string tick_of(const View& view) {
    return std::string(protocol::read_link(view.link(LinkTime::fixed)).key("tick").value_or(""));
  }
  void command(View& view, const char* id, decltype(protocol::Command::value) value = {}) {
    view.apply(protocol::Command{id, std::move(value)}, context);
  }
};

TEST_F(Replay, HoldsEachKeyframeUntilTheNext) {
  for (const auto& [tick, of_a, of_b] :
       {std::tuple{0, 3.0F, 0.0F}, {2, 3, 20}, {4, 3, 20}, {5, 10, 20}, {8, 10, 0}}) {
    const auto view = at(fmt::format(";tick={}", tick));
    EXPECT_NEAR(height(*view, a), of_a, 1e-5) << tick;
    EXPECT_NEAR(height(*view, b), of_b, 1e-5) << tick;
    EXPECT_EQ(height(*view, core) > 0, of_b > 0) << tick;
    EXPECT_EQ(shown(*view).camera.world_from_eye, shown(*at("")).camera.world_from_eye);
  }
  EXPECT_EQ(tick_of(*at("")), "10");
  EXPECT_EQ(at(";tick=3")->utc(), "2024-01-04T00:00:00Z");
  EXPECT_THAT(texts(*at(";tick=3")), Contains("Tick 3 of 10 · 2024-01-04 · c0ffee0 · second"));
}

TEST_F(Replay, ColoursByHeatAndAgeOrByOwner) {
  namespace theme = city::theme;
  EXPECT_LT(glm::distance(block(*at(";tick=2"), b).colour, theme::hot), 1e-6);
  // Two ticks after a keyframe of heat 0.5, and seven of ten after its first.
  const glm::vec3 aged = glm::mix(theme::young, theme::old, 0.55F * 0.7F);
  EXPECT_LT(glm::distance(block(*at(";tick=7"), a).colour, glm::mix(aged, theme::hot, 0.18F)), 1e-6);

  const auto view = at(";tick=7;owners=1");
  // HSL 0 and 137.508 degrees, 55%, 50%.
  EXPECT_LT(glm::distance(block(*view, b).colour, glm::vec3(0.775, 0.225, 0.225)), 1e-3);
  EXPECT_LT(glm::distance(block(*view, a).colour, glm::vec3(0.225, 0.775, 0.3855)), 1e-3);
  EXPECT_EQ(block(*view, x).colour, theme::old);
  EXPECT_THAT(texts(*view), testing::IsSupersetOf({"first", "second", "no owner"}));
  command(*view, "owners");
  EXPECT_THAT(view->link(LinkTime::fixed), Not(HasSubstr("owners")));
  EXPECT_THAT(texts(*view), Contains("just changed"));
}

TEST_F(Replay, JoinsTheSelectionToWhatChangesWithItWhileBothStand) {
  EXPECT_TRUE(blocks(*at(";tick=6")).style->arcs.empty());
  EXPECT_TRUE(blocks(*at(";tick=9;sel=b:A")).style->arcs.empty());
  const auto arcs = blocks(*at(";tick=3;sel=b:B")).style->arcs;
  ASSERT_EQ(arcs.size(), 1U);
  EXPECT_TRUE(arcs[0].dashed);
  EXPECT_LT(glm::distance(arcs[0].to, glm::vec3(8, 3.35, 8)), 1e-4);

  const auto document = store->add(shop_history());
  const nlohmann::json card = city::card_of(document->model->city(), a);
  EXPECT_EQ(card["owner"], nlohmann::json({{"name", "second"}, {"share", 0.75}}));
  EXPECT_EQ(card["history"]["strongest"][0]["id"], "b:B");
}

TEST_F(Replay, PicksOnlyWhatStandsThen) {
  for (const auto& [tick, picked] : {std::pair{"3", true}, {"9", false}}) {
    const auto view = at(std::string(";tick=") + tick);
    view->apply(protocol::Click{place_of(*view, {38, 20.7, 8})}, context);
    EXPECT_EQ(view->link(LinkTime::fixed).find("b:B") != std::string::npos, picked) << tick;
  }
}

TEST_F(Replay, PlaysFromTheStartAndStopsAtTheEnd) {
  const auto view = at("");
  EXPECT_TRUE(std::isinf(view->seconds_until_moved(context.viewport)));
  view->apply(protocol::Key{" ", true}, context);
  const nlohmann::json status = view->status();
  view->advance(3.5 * 0.14, context);
  EXPECT_EQ(tick_of(*view), "3");
  EXPECT_EQ(view->status(), status);
  EXPECT_NEAR(view->seconds_until_moved(context.viewport), 0.14, 1e-9);

  const auto reloaded = opened_by(*scene, view->link(LinkTime::resumed), context);
  reloaded->advance(2.5 * 0.14, context);
  EXPECT_EQ(tick_of(*reloaded), "5");
  view->advance(60, context);
  EXPECT_EQ(tick_of(*view), "10");
  EXPECT_EQ(view->status()["replay"]["paused"], true);
  command(*view, "earlier");
  EXPECT_EQ(tick_of(*view), "9");

  const auto looping = at(";tick=1;time:rate=-2,loop");
  looping->advance(1.25, context);
  EXPECT_EQ(tick_of(*looping), "9");
}

TEST_F(Replay, FillsAClipUnlessItsLinkSetsTheClock) {
  for (const auto& [keys, halfway] :
       {std::pair{"", "5"}, {";tick=4", "7"}, {";tick=4;time:pause", "4"}, {";time:rate=0.5", "2"}}) {
    const auto view = at(keys);
    command(*view, "playThrough", 10.0);
    view->advance(5, context);
    EXPECT_EQ(tick_of(*view), halfway) << keys;
  }
}

TEST_F(Replay, PassesThroughHistoryOnAFlight) {
  const auto view = at(";tick=10");
  view->arrive_from(*at(";tick=0"));
  view->advance(0.33, context);
  EXPECT_EQ(view->utc(), "2024-01-04T00:00:00Z");
  EXPECT_EQ(tick_of(*view), "10");
}

TEST_F(Replay, NamesWhatIsWrong) {
  EXPECT_THAT(refusal_of([&] { at(";tick=11")->require_whole(); }), HasSubstr("run from 0 to 10"));
  EXPECT_THAT(refusal_of([&] { open(";tick=0")->require_whole(); }), HasSubstr("no history"));
  for (const char* tick : {"-1", "1.5", "krypton"})
    EXPECT_THAT(refusal_of([&] { at(std::string(";tick=") + tick); }), HasSubstr("bad_link: tick"));
  EXPECT_THAT(refusal_of([&] { command(*at(""), "tick", 11.0); }), HasSubstr("from 0 to 10"));
  for (const auto& [from, to, reason] :
       {std::tuple{"[8, 0]", "[11, 0]", "has tick 11, but the last tick is 10"},
        {"[8, 0]", "[8, -1]", "replay.series.b:B[1][1]"},
        {"[8, 0]", "[8]", "must be a tick and a height"},
        {R"("ticks")", R"("tocks")", "replay.ticks is missing"},
        {R"("series": )", R"("series": [], "other": )", "replay.series must be an object"},
        {R"("replay": )", R"("replay": 1, "other": )", "replay must be an object"}}) {
    const std::string text = with(shop_history(), from, to);
    EXPECT_THAT(refusal_of([&] { open_text(text); }), HasSubstr(reason));
  }
}

TEST_F(Replay, ARefittedTreeFindsWhatAFreshOneDoes) {
  const auto document = store->add(city::samples::grid(400));
  const picture::BlockModel& plan = document->model->shapes();
  std::mt19937 random(3);
  std::vector<picture::Block> changed(plan.blocks().begin(), plan.blocks().end());
  for (picture::Block& one : changed) {
    if (!one.slab) one.high.y = one.low.y + static_cast<float>(random() % 3 * 4);
  }
  const picture::BlockModel refitted(changed, plan);
  const picture::BlockModel fresh(changed);
  EXPECT_EQ(refitted.towers().size(), fresh.towers().size());
  for (int ray = 0; ray < 500; ++ray) {
    const glm::dvec3 eye{-20.5, 30, -10.5};
    const glm::dvec3 way = glm::dvec3(random() % 1000, 0, random() % 1000) / 10.1 - eye;
    EXPECT_EQ(refitted.first_hit(eye, way, 0).value().block, fresh.first_hit(eye, way, 0).value().block);
  }
}

}  // namespace
}  // namespace orrery::scene::code_city
