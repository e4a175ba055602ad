#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "server/city/comparison.hpp"
#include "server/city/document.hpp"
#include "server/city/pages.hpp"
#include "tests/server/city/samples.hpp"

namespace orrery::city {
namespace {

using samples::with;
using testing::ElementsAre;
using testing::IsEmpty;

const std::string bank = R"json({
"kind": "codegraph.navigator/1", "files": ["src/org/example/owner/Owner.java", "src/PetOwner.java", "src/pay.ts"],
"roots": [0, 4], "deps": [], "nodes": [
 {"name": "org.example.owner", "id": "java:org.example.owner", "category": "module"},
 {"name": "PetOwner", "id": "java:org.example.owner/PetOwner", "category": "type", "parent": 0, "anchor": [1, 1, 9]},
 {"name": "Owner", "id": "java:org.example.owner/Owner", "category": "type", "parent": 0, "anchor": [0, 1, 9]},
 {"name": "getPet", "category": "operation", "parent": 2, "anchor": [0, 3, 4]},
 {"name": "pay", "id": "ts:src%2Fbank%2Fpay", "category": "module"},
 {"name": "Überweisung", "id": "ts:src%2Fbank%2Fpay/Überweisung", "category": "type", "parent": 4, "anchor": [2, 1, 9]},
 {"name": "Платёж", "category": "type", "parent": 4}, {"name": "Λογαριασμός", "category": "type", "parent": 4},
 {"name": "Straße", "category": "type", "parent": 4}, {"name": "Łódź", "category": "type", "parent": 4},
 {"name": "振込", "category": "type", "parent": 4}, {"name": "operator<<", "category": "operation", "parent": 4}]
})json";

template <typename Searched>
std::vector<std::string> names_found(const Searched& searched, std::string_view text,
                                     Externals externals = Externals::shown) {
  const nlohmann::json page = search_page(searched, text, externals, {});
  std::vector<std::string> names;
  for (const auto& item : page["items"]) names.push_back(item["name"]);
  return names;
}

TEST(CodeSearch, FindsQualifiedNamesAndFilesAsPeopleCopyThem) {
  const auto document = read_document(bank);
  const auto found = [&](std::string_view text) { return names_found(*document->navigator, text); };
  for (const char* text :
       {"org.example.owner.Owner", "org/example/owner/Owner", "owner::Owner", "java:org.example.owner/Owner",
        R"(src\org\example\owner\Owner.java:12:3)", "/home/me/bank/src/org/example/owner/Owner.java"}) {
    EXPECT_THAT(found(text), ElementsAre("Owner")) << text;
  }
  EXPECT_THAT(found("Owner.java"), ElementsAre("Owner", "PetOwner"));
  for (const char* text : {"org.example.owner.Owner.getPet", "Owner#getPet(String)", "owner.get"})
    EXPECT_THAT(found(text), ElementsAre("getPet")) << text;
  EXPECT_THAT(found("org.example.owner"), ElementsAre("org.example.owner", "PetOwner", "Owner"));
  for (const char* text : {"bank/pay/Über", "bank%2Fpay/Über", "pay.ts"})
    EXPECT_THAT(found(text), ElementsAre("Überweisung")) << text;
  EXPECT_THAT(found("org.example.vet.Owner"), IsEmpty());
}

TEST(CodeSearch, IgnoresCaseAndAccentsInAnyScript) {
  const auto document = read_document(bank);
  for (const auto& [text, name] : {std::pair{"überweisung", "Überweisung"},
                                   {"UBERW", "Überweisung"},
                                   {"u\u0308berweisung", "Überweisung"},
                                   {"платеж", "Платёж"},
                                   {"ΛΟΓΑΡΙΑΣΜΟΣ", "Λογαριασμός"},
                                   {"STRASSE", "Straße"},
                                   {"lodz", "Łódź"},
                                   {"込", "振込"},
                                   {"<<", "operator<<"}}) {
    EXPECT_THAT(names_found(*document->navigator, text), ElementsAre(name)) << text;
  }
}

TEST(CodeSearch, NeedsOnlyACity) {
  const auto document = read_document(samples::shop);
  const City& city = document->model->city();
  for (const char* text : {"CAFE", "app.café", "A.java"})
    EXPECT_THAT(names_found(city, text), ElementsAre("Café")) << text;
  EXPECT_THAT(names_found(city, "app"), ElementsAre("app", "app.core"));
  EXPECT_THAT(names_found(city, "x"), ElementsAre("X"));
  EXPECT_THAT(names_found(city, "x", Externals::hidden), IsEmpty());
  EXPECT_EQ(search_page(city, "café", Externals::shown, {})["items"][0]["id"], "b:A");
}

std::string compared(const std::string& city, const std::string& navigator) {
  const nlohmann::json json =
      comparison_of(*read_document(city)->model, *read_document(navigator)->navigator);
  if (json["agree"]) return "agree";
  return fmt::format("{} {} {} {}", json["onlyInCity"].dump(), json["onlyInNavigator"].dump(),
                     json["otherFans"].dump(), json.value("example", ""));
}

TEST(Comparison, TellsARemadeCityOrAnotherProjectsFromItsOwnNavigator) {
  // In the city, B has one arrow in and one out; one more arrow there has an unknown end.
  const auto with_fan_in = [](int count) {
    return with(samples::shop_navigator, R"("anchor": [1, 1, 20])",
                fmt::format(R"("metrics": {{"fanIn": {}, "fanOut": 1, "instability": 0.5}})", count));
  };
  const auto leaving_out = [](const std::string& city, const std::string& diagnostics) {
    return with(city, R"("layout")", R"("diagnostics": )" + diagnostics + R"(, "layout")");
  };
  EXPECT_EQ(compared(samples::shop, with_fan_in(1)), "agree");
  EXPECT_EQ(compared(samples::shop, with_fan_in(0)), "0 0 1 Basket");
  EXPECT_EQ(compared(samples::shop, with_fan_in(5)), "0 0 1 Basket");
  EXPECT_EQ(compared(leaving_out(samples::shop, R"({"droppedArrows": 3})"), with_fan_in(5)), "agree");
  EXPECT_EQ(compared(samples::shop, bank), "3 3 0 Café");

  const std::string with_more =
      with(samples::shop_navigator, R"("category": "operation")", R"("category": "type", "id": "new")");
  EXPECT_EQ(compared(samples::shop, with_more), "0 1 0 ask");
  EXPECT_EQ(compared(leaving_out(samples::shop, R"({"unplacedBuildings": ["new"]})"), with_more), "agree");
}

}  // namespace
}  // namespace orrery::city
