#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "tests/opened_by.hpp"
#include "tests/server/scene/code_city/support.hpp"

namespace orrery::scene::code_city {
namespace {

using city::samples::with;
using protocol::Command;
using testing::Contains;
using testing::Not;
using testing::StartsWith;

class CitySelection : public CityTest {
 protected:
  static std::string selection(const View& view) {
    return view.status().value("/selection/id"_json_pointer, "");
  }
  static std::string renamed(const std::string& city, const std::string& id, const std::string& other) {
    return with(city, R"("id": ")" + id + '"', R"("id": ")" + other + '"');
  }
};

TEST_F(CitySelection, AnIdWithEscapesOpensRawOrEscapedOnceOrTwice) {
  const std::string id = "ts:src%2Fshop%2Fcart/Cart";
  const std::string city = renamed(city::samples::shop, "b:X", id);
  for (const char* text : {"ts:src%2Fshop%2Fcart/Cart", "ts:src%2fshop%2fcart/Cart", "ts:src/shop/cart/Cart",
                           "ts%3Asrc%252Fshop%252Fcart%2FCart", "ts:src%25252Fshop%25252Fcart/Cart"}) {
    const auto view = open_text(city, std::string(";sel=") + text);
    EXPECT_EQ(selection(*view), id) << text;
    EXPECT_EQ(selection(*opened_by(*scene, view->link(LinkTime::fixed), context)), id) << text;
  }
  EXPECT_EQ(selection(*open_text(renamed(city, "b:A", "100%"), ";sel=100%25")), "100%");
}

TEST_F(CitySelection, IdsThatDifferOnlyInEscapesAreToldApart) {
  const std::string city =
      renamed(renamed(renamed(city::samples::shop, "b:A", "a/b/c"), "b:B", "a%2Fb/c"), "b:X", "a%2Fb%2Fc");
  for (const auto& [text, id] : {std::pair{"a/b/c", "a/b/c"},
                                 {"a%2Fb/c", "a%2Fb/c"},
                                 {"a%252Fb/c", "a%2Fb/c"},
                                 {"a%25252Fb/c", "a%2Fb/c"},
                                 {"a%2Fb%2Fc", "a%2Fb%2Fc"},
                                 {"a%25252Fb%25252Fc", "a%2Fb%2Fc"}}) {
    EXPECT_EQ(selection(*open_text(city, std::string(";sel=") + text)), id) << text;
  }
}

TEST_F(CitySelection, EveryBuildingIsFramedWithNoTowerBeforeItsRoof) {
  const std::string city = city::samples::grid(144);
  const std::string link = "city;city=" + store->add(city)->hash;
  for (std::uint32_t building = 0; building < 144; ++building) {
    const picture::Blocks seen =
        blocks(*opened_by(*scene, fmt::format("{};sel={}", link, building), context));
    const picture::Block& block = seen.model->blocks()[building + 1];
    const glm::dvec3 roof = glm::mix(block.low, block.high, glm::vec3(0.5, 0.999, 0.5));
    EXPECT_EQ(seen.model->first_hit(seen.eye, roof - seen.eye, 0)->block, building + 1);
  }
}

TEST_F(CitySelection, NoTowerWearsTheNameOfADistrictBehindIt) {
  const auto names_from = [&](int azimuth) {
    return texts(*opened_by(
        *scene,
        fmt::format("city@36,0,10;d=50;az={};el=4;legend=0;city={}", azimuth,
                    store->add(with(city::samples::shop, R"("depth": 6})", R"("depth": 14})"))->hash),
        context));
  };
  EXPECT_THAT(names_from(90), Contains("core"));
  EXPECT_THAT(names_from(-90), Not(Contains("core")));
}

TEST_F(CitySelection, ComesOutFromUnderAPanel) {
  context.viewport = {360, 640, 360, 640};
  const auto view = open(";sel=b:A");
  const auto lowest = [&] {
    view->advance(2, context);
    return place_of(*view, {4, 0.35, 11}).y;
  };
  EXPECT_GT(lowest(), 0.44 * 640);
  EXPECT_FALSE(view->apply(Command{"covered", "0,0.9,1,1"}, context).changed);
  EXPECT_TRUE(view->apply(Command{"covered", "0,0.44,1,1"}, context).changed);
  EXPECT_LT(lowest(), 0.44 * 640);
  EXPECT_GT(place_of(*view, {12, 10.35, 5}).y, 0);
  view->apply(Command{"go", "b:X"}, context);
  view->advance(2, context);
  EXPECT_NEAR(place_of(*view, {7, 0.85, 47}).y, 0.22 * 640, 1);
  EXPECT_THAT(city::samples::refusal_of([&] { view->apply(Command{"covered", "0,1"}, context); }),
              StartsWith("bad_command"));
}

TEST_F(CitySelection, ACyclesHeaviestLinksAreDrawnWhetherCutOrNot) {
  // 1,300 cuts of 1, and one link of 517.
  std::string cuts;
  for (int i = 0; i < 1299; ++i) cuts += R"({"from": 2, "to": 3, "count": 1, "feedback": true},)";
  const std::string navigator =
      with(with(city::samples::shop_navigator, R"("count": 15, "feedback": false},)",
                R"("count": 517, "feedback": false},)" + cuts),
           R"("count": 3)", R"("count": 1)");
  const auto view = open_text(city::samples::shop, ";cycle=type-1;nav=" + store->add(navigator)->hash);
  const picture::Blocks seen = blocks(*view);
  const auto is_from_a = [](const picture::Arc& arc) { return arc.from.x == 8; };
  EXPECT_EQ(seen.style->arcs.size(), 1200);
  EXPECT_EQ(std::ranges::count_if(seen.style->arcs, is_from_a), 1);
  EXPECT_THAT(texts(*view), testing::IsSupersetOf({"1,200 of 1,301 links of the cycle, heaviest first",
                                                   "1,199 of 1,300 proposed cuts, heaviest first"}));
}

TEST_F(CitySelection, OtherFilesOpenAfreshOrInTheSameView) {
  const std::string hash = store->add(city::samples::shop)->hash;
  const auto waiting = opened_by(*scene, "city;sel=b:A;ownFiles=0;overview=1", context);
  EXPECT_EQ(waiting->link(LinkTime::fixed), "city;city=none;sel=b:A;buildings=0;arrows=0");
  EXPECT_EQ(waiting->apply(Command{"filesHere", hash + ","}, context).open,
            "city;city=" + hash + ";sel=b:A;buildings=0;arrows=0");
  EXPECT_EQ(waiting->apply(Command{"files", "," + hash}, context).open, "city;nav=" + hash);
  EXPECT_THAT(city::samples::refusal_of([&] { waiting->apply(Command{"files", "a;sel=b,"}, context); }),
              StartsWith("bad_command"));
  // A link that the page has written since then has its own files and camera, which stand.
  const std::string written = "city@1,0,2;city=" + hash + ";d=50;az=10;el=30";
  EXPECT_EQ(opened_by(*scene, written + ";ownFiles=0;overview=1", context)->link(LinkTime::fixed), written);
}

TEST_F(CitySelection, AViewNamesTheFilesThatItShows) {
  EXPECT_THAT(open()->documents(), testing::ElementsAre(store->add(city::samples::shop)->hash,
                                                        store->add(city::samples::shop_navigator)->hash));
  EXPECT_THAT(opened_by(*scene, "city;city=0123456789abcdef", context)->documents(), testing::IsEmpty());
}

}  // namespace
}  // namespace orrery::scene::code_city
