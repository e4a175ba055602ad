#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "server/city/cards.hpp"
#include "server/city/document.hpp"
#include "server/city/pages.hpp"
#include "tests/server/city/samples.hpp"

namespace orrery::city {
namespace {

using testing::ElementsAre;

class Shop : public testing::Test {
 protected:
  const picture::Block& block(std::string_view id) const { return model.block(city.find(id)); }

  static float height_at_middle(const picture::Arc& arc) {
    return (arc.from.y + 2 * arc.control.y + arc.to.y) / 4;
  }

  static std::vector<std::string> column(const nlohmann::json& list, const char* key) {
    std::vector<std::string> cells;
    for (const auto& item : list) cells.push_back(item[nlohmann::json::json_pointer(key)]);
    return cells;
  }

  std::shared_ptr<const Document> city_file = read_document(samples::shop);
  std::shared_ptr<const Document> navigator_file = read_document(samples::shop_navigator);
  const Model& model = *city_file->model;
  const City& city = model.city();
  const Navigator& navigator = *navigator_file->navigator;
};

TEST_F(Shop, StacksPlatesAndStandsBuildingsOnThem) {
  EXPECT_EQ(model.ground().low, glm::vec3(-4, -0.7F, -4));
  EXPECT_EQ(model.ground().high, glm::vec3(54, 0, 58));
  EXPECT_EQ(block("d:app").high, glm::vec3(50, 0.35F, 30));
  EXPECT_EQ(block("d:core").low, glm::vec3(30, 0.35F, 3));
  EXPECT_EQ(block("b:A").low, glm::vec3(4, 0.35F, 5));
  EXPECT_EQ(block("b:B").high, glm::vec3(41, 4.7F, 11));
  EXPECT_GT(block("d:core").colour.g, block("d:app").colour.g);
  EXPECT_FLOAT_EQ(block("b:A").colour.r * 255, 0x9a);
  EXPECT_FLOAT_EQ(block("b:X").colour.r * 255, 0x56);
}

TEST_F(Shop, ArcsClearTheTallerRoofAndDistrictArcsTheSkyline) {
  const picture::Arc arc = model.arc(city.find("b:B"), city.find("b:A"));
  EXPECT_EQ(arc.from, glm::vec3(38, 4.7F, 8));
  EXPECT_EQ(arc.to, glm::vec3(8, 10.35F, 8));
  EXPECT_FLOAT_EQ(height_at_middle(arc), 10.35F + 0.3F * 30);
  EXPECT_FLOAT_EQ(height_at_middle(model.arc(city.find("d:core"), city.find("d:app"))),
                  0.7F + 1.15F * 10.35F + 2);

  const auto grid = read_document(samples::grid(4));
  const picture::Arc hop = grid->model->arc(1, 2);
  EXPECT_FLOAT_EQ(height_at_middle(hop), 8.35F + 2);
}

TEST_F(Shop, PicksTheNearestThingThatShows) {
  const auto pick = [&](glm::dvec3 from, glm::dvec3 direction, std::uint8_t hidden = 0) {
    const auto hit = model.shapes().first_hit(from, direction, hidden);
    return !hit ? "sky" : hit->block < city.elements.size() ? city.elements[hit->block].id : "ground";
  };
  EXPECT_EQ(pick({38, 50, 8}, {0, -1, 0}), "b:B");
  EXPECT_EQ(pick({38, 50, 8}, {0, -1, 0}, building_group), "d:core");
  EXPECT_EQ(pick({6, 50, 46}, {0, -1, 0}, stub_group), "ground");
  EXPECT_EQ(pick({-20, 3, 8}, {1, 0, 0}), "b:A");
  EXPECT_EQ(pick({90, 3, 8}, {-1, 0, 0}), "b:B");
  EXPECT_EQ(pick({90, 3, 8}, {1, 0, 0}), "sky");
}

TEST_F(Shop, CardsGiveRawMetricsMembersAndSums) {
  EXPECT_EQ(summary_of(city, city.find("b:X"))["metrics"].dump(), R"([{"name":"loc","value":null}])");
  const nlohmann::json building = card_of(city, city.find("b:A"));
  EXPECT_EQ(building["attributes"]["listed"][0], "size: int = 30");
  EXPECT_EQ(building["operations"].dump(), R"json({"listed":["<init>()"],"total":2})json");
  EXPECT_EQ(building["fanOut"]["count"], 16);
  EXPECT_EQ(building["source"]["url"], "https://github.com/acme/shop/blob/abc/src/a%20b/A.java#L3-L9");
  const nlohmann::json district = card_of(city, city.find("d:app"));
  EXPECT_EQ(district["fanIn"]["count"], 7);
  EXPECT_EQ(district["buildings"], 1);
  EXPECT_EQ(district["districts"], 1);
}

TEST(SourceUrl, IsOnlyForKnownHostsOverHttps) {
  EXPECT_EQ(source_url({"https://git.example/a/b", "c", "", "gitlab"}, "f#.cs", 1, 9),
            "https://git.example/a/b/-/blob/c/f%23.cs#L1-9");
  EXPECT_EQ(source_url({"https://git.example/a/b", "c", "", ""}, "f", 1, 9), "");
  EXPECT_EQ(source_url({"javascript:alert(1)", "c", "", "github"}, "f", 1, 9), "");
}

TEST_F(Shop, PagesTheTreeAndRanksASearch) {
  EXPECT_THAT(column(children_page(navigator, none, Externals::shown, {})["items"], "/name"),
              ElementsAre("app", "X"));
  EXPECT_THAT(column(children_page(navigator, none, Externals::hidden, {})["items"], "/name"),
              ElementsAre("app"));
  const nlohmann::json second = children_page(navigator, 0, Externals::shown, {.offset = 1, .limit = 1});
  EXPECT_EQ(second["total"], 2);
  EXPECT_THAT(column(second["items"], "/name"), ElementsAre("Ask"));
  const nlohmann::json found = search_page(navigator, " ASK ", Externals::shown, {})["items"];
  EXPECT_THAT(column(found, "/name"), ElementsAre("Ask", "ask", "Basket"));
  EXPECT_THAT(column(found, "/id"), ElementsAre("b:A", "b:A", "b:B"));
}

TEST_F(Shop, GivesTheRowsThatCrossANodesBoundary) {
  const auto roles = [&](std::uint32_t node, const char* direction) {
    return column(node_details(navigator, node, Externals::shown, {})[direction], "/role");
  };
  EXPECT_THAT(roles(3, "outgoing"), ElementsAre("extends", "invokes"));
  EXPECT_THAT(roles(4, "outgoing"), ElementsAre("invokes"));
  EXPECT_THAT(roles(0, "outgoing"), ElementsAre("extends"));
  EXPECT_THAT(roles(1, "incoming"), ElementsAre("invokes"));
  const nlohmann::json row =
      rows_page(navigator, {2, Direction::incoming, "invokes"}, city.repository, {})["items"][0];
  EXPECT_EQ(row["from"]["name"], "Ask");
  EXPECT_EQ(row["member"], "ask");
  EXPECT_EQ(row["source"]["url"], "https://github.com/acme/shop/blob/abc/src/A.java#L7");
}

TEST_F(Shop, SortsCouplingAndPutsCutsFirst) {
  const auto sorted = [&](CouplingQuery query) {
    return column(coupling_page(navigator, query, {})["items"], "/name");
  };
  EXPECT_THAT(sorted({}), ElementsAre("core", "app"));
  EXPECT_THAT(sorted({.sort = CouplingQuery::Column::instability}), ElementsAre("app", "core"));
  EXPECT_THAT(sorted({.sort = CouplingQuery::Column::name, .descending = false}), ElementsAre("app", "core"));
  EXPECT_THAT(sorted({.filter = "OR"}), ElementsAre("core"));
  EXPECT_EQ(cycles_page(navigator, Category::type, {})["items"][0]["cycle"], "type-1");
  const Cycle& cycle = *navigator.find(*CycleRank::read("type-1"));
  EXPECT_THAT(column(cycle_links_page(navigator, cycle, {})["items"], "/from/name"),
              ElementsAre("Basket", "Ask"));
}

}  // namespace
}  // namespace orrery::city
