#include "server/city/document.hpp"

#include <random>

#include <gmock/gmock.h>

#include "server/city/store.hpp"
#include "tests/server/city/samples.hpp"

namespace orrery::city {
namespace {

using namespace samples;
using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

std::string guard(const std::string& text, std::optional<DocumentKind> kind = {}) {
  return refusal_of([&] { read_document(text, kind); });
}

TEST(CityGuard, NamesTheFaultAndTheCommand) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "empty"},
      {"<html>", "not JSON: see line 1, column 1"},
      {"{\"t\":\"header\"}\r\n{\"t\":\"entity\"}\r\n", "model.jsonl"},
      {"[1]", "not an object"},
      {"{}", "kind is missing"},
      {shop.substr(0, shop.find("\"height\": 4")), "ends too soon, at buildings[1]"},
      {shop + "x", "not JSON"},
      {with(shop, "city/1", "city/2"), R"(kind is "codegraph.city/2")"},
      {with(shop, "\"layout\"", "\"other\""), "no layout: layout is missing"},
      {with(shop, R"("position": {"x": 35, "y": 5})", R"("position": null)"),
       "no layout: buildings[1].position"},
      {with(shop, R"("heightAxis": "y")", R"("heightAxis": "z")"), R"(conventions.heightAxis is "z")"},
      {with(shop, "\"conventions\"", "\"other\""), "conventions is missing"},
      {with(shop, "\"arrows\": [", R"("arrows": 3, "other": [)"), "arrows must be an array"},
      {with(shop, "\"arrows\": [", "\"arrows\": [null,"), "arrows[0] must be an object, but it is null"},
      {with(shop, "\"width\": 8", R"("width": "8")"),
       "buildings[0].footprint.width must be a number, but it is a string"},
      {with(shop, "\"height\": 4", "\"tall\": 4"), "buildings[1].height is missing"},
      {with(shop, "\"height\": 4", "\"height\": -4"), "buildings[1].height is -4"},
      {with(shop, "\"height\": 4", "\"height\": 1e999"), "buildings[1].height (line 19,"},
      {with(shop, "\"height\": 4", "\"height\": NaN"), "is not a finite number"},
      {with(shop, "\"height\": 4", "\"height\": -Infinity"), "is not a finite number"},
      {with(shop, R"("id": "b:X")", R"("id": "b:A")"),
       R"(buildings[2].id is "b:A", a duplicate of buildings[0].id)"},
      {with(shop, "Café", "Caf\xE9"), "not UTF-8"},
      {with(shop, "[1, {", std::string(70, '[')), "nests deeper than the limit of 64"},
  };
  for (const auto& [text, fault] : cases) {
    EXPECT_THAT(guard(text), AllOf(StartsWith("bad_file: "), HasSubstr(fault),
                                   HasSubstr("`codegraph city model.jsonl --layout --out city.json`")));
  }
  EXPECT_THAT(guard(shop_navigator, DocumentKind::city), HasSubstr(R"(kind is "codegraph.navigator/1")"));
}

TEST(NavigatorGuard, ChecksEveryIndex) {
  const std::vector<std::array<const char*, 3>> cases{
      {"[0, 5]", "[0, 6]", "roots[1] is 6, which is out of range: there are 6 nodes"},
      {"[1, 3]", "[1, 30]", "nodes[0].children[1] is 30"},
      {"\"parent\": 1", "\"parent\": 2", "nodes[2].parent is 2"},
      {"\"member\": 4", "\"member\": 9", "deps[0].member is 9"},
      {"\"to\": 5", "\"to\": -1", "deps[1].to is -1"},
      {"\"to\": 5", "\"to\": 1.5", "deps[1].to is 1.5, but it must be a whole number"},
      {"[1, 4, 4]", "[2, 4, 4]", "deps[2].anchor[0] is 2, which is out of range: there are 2 files"},
      {"[1, 4, 4]", "[1, 4]", "deps[2].anchor must hold 3 numbers"},
      {"\"members\": [2, 3]", "\"members\": [2, 8]", "reports.cycles[0].components[0].members[1] is 8"},
      {"\"b:X\"", "\"b:A\"", "a duplicate of nodes[3].id"},
      {"\"deps\"", "\"rows\"", "deps is missing"},
  };
  for (const auto& [from, to, fault] : cases) {
    EXPECT_THAT(guard(with(shop_navigator, from, to)),
                AllOf(HasSubstr(fault), HasSubstr("`codegraph navigator ")));
  }
}

TEST(CityReader, KeepsTheFilesOwnFlagsAndCountsWhatItSkips) {
  const auto document = read_document(shop);
  const City& city = document->model->city();
  ASSERT_EQ(city.arrows.size(), 3);
  EXPECT_EQ(city.skipped_arrows, 1);
  EXPECT_EQ(city.find("b:gone"), none);
  // Heaviest first. Each `inferred` contradicts its provenances, and stands.
  EXPECT_EQ(city.elements[city.arrows[0].to].id, "b:B");
  EXPECT_FALSE(city.arrows[0].inferred);
  EXPECT_TRUE(city.arrows[1].feedback);
  EXPECT_TRUE(city.arrows[2].inferred);
}

TEST(CityReader, AcceptsEarlyFiles) {
  const auto document = read_document(with(with(shop, "\"corpus\"", "\"x\""), "\"districtArrows\": [",
                                           R"("districtArrows": {"a": 1}, "y": [)"));
  EXPECT_EQ(document->name(), "all");
  EXPECT_TRUE(document->model->city().district_arrows.empty());
  EXPECT_FALSE(read_document(with(shop_navigator, "\"reports\"", "\"x\""))->navigator->has_cycles);
  EXPECT_EQ(guard(grid(0)), "accepted");
}

TEST(CityReader, TakesAParentInALoopOrUnknownAsNone) {
  for (const auto& [parent, level] : {std::pair{"d:core", 0U}, {"d:gone", 1U}}) {
    const auto document =
        read_document(with(shop, R"("name": "app",)", fmt::format(R"("parent": "{}",)", parent)));
    const City& city = document->model->city();
    EXPECT_EQ(city.elements[city.find("d:app")].level, 0);
    EXPECT_EQ(city.elements[city.find("d:core")].level, level);
  }
}

TEST(CityReader, OpensWhatWindowsSavesAsTheSameFile) {
  std::string crlf;
  for (const char c : shop) crlf += c == '\n' ? "\r\n" : std::string(1, c);
  std::string little = "\xFF\xFE";
  std::string big = "\xFE\xFF";
  for (const char c : with(crlf, "é", "\xE9")) {
    little += {c, 0};
    big += {0, c};
  }
  for (const std::string& saved : {"\xEF\xBB\xBF" + crlf, little, big}) {
    const auto document = read_document(saved);
    EXPECT_EQ(document->hash, read_document(shop)->hash);
    EXPECT_EQ(document->model->city().buildings()[0].name, "Café");
  }
  // From sha256sum.
  EXPECT_EQ(
      read_document(R"({"kind":"codegraph.navigator/1","files":[],"nodes":[],"roots":[],"deps":[]})")->hash,
      "ace43a98c4929a5b");
}

TEST(CityReader, AnswersAnyDamageWithARefusalOrADocument) {
  std::mt19937 random(6);
  int refused = 0;
  for (int round = 0; round < 3000; ++round) {
    std::string text = round % 2 == 0 ? shop : shop_navigator;
    constexpr std::string_view bytes = "0123456789{}[],:\"-e n";
    text[random() % text.size()] = bytes[random() % bytes.size()];
    refused += guard(text) == "accepted" ? 0 : 1;
  }
  EXPECT_GT(refused, 1000);
}

TEST(CityReader, MemoryGrowsWithTheCity) {
  const double ratio = 1.0 * read_document(grid(10000))->bytes / read_document(grid(1000))->bytes;
  EXPECT_NEAR(ratio, 10, 0.5);
}

TEST(CityReader, ReadsARealFile) {
  const std::filesystem::path file = "../shared/samples/petclinic-excerpt.city.json";
  if (!exists(file)) GTEST_SKIP() << file << " is absent";
  const File opened = open_file(file, DocumentKind::city);
  const City& city = opened.document->model->city();
  EXPECT_EQ(city.districts().size(), 15);
  EXPECT_EQ(city.buildings().size(), 48);
  EXPECT_EQ(city.arrows.size(), 98);
  EXPECT_EQ(city.district_arrows.size(), 19);
}

TEST(CityStore, FindsByHashAndKind) {
  Store store({});
  const auto added = store.add(shop);
  EXPECT_EQ(store.find(added->hash, DocumentKind::city), added);
  EXPECT_EQ(store.find(added->hash, DocumentKind::navigator), nullptr);
  EXPECT_EQ(store.add(shop), added);
  EXPECT_EQ(store.own(DocumentKind::city).document, nullptr);
  EXPECT_THAT(refusal_of([] { Store({.city = "absent.json"}); }),
              HasSubstr("absent.json: it cannot be read"));
}

TEST(CityStore, MakesRoomOnlyFromUploadsThatNoViewShows) {
  Store store({.max_upload_bytes = 450'000, .grace = {}});
  const auto shown = store.add(grid(1));
  auto closed = store.add(grid(2));
  const std::string closed_hash = closed->hash;
  EXPECT_THAT(refusal_of([&] { store.add(grid(3)); }), StartsWith("store_full"));
  closed.reset();
  EXPECT_NE(store.add(grid(3)), nullptr);
  EXPECT_EQ(store.find(closed_hash, DocumentKind::city), nullptr);
  EXPECT_EQ(store.find(shown->hash, DocumentKind::city), shown);
}

}  // namespace
}  // namespace orrery::city
