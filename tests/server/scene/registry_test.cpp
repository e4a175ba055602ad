#include "server/scene/registry.hpp"

#include <fstream>
#include <sstream>

#include "protocol/error.hpp"
#include "tests/server/assets/support.hpp"

namespace orrery::scene {
namespace {

const Registry& shipped_scenes() {
  static const Registry registry({std::shared_ptr<void>(), &assets::library()});
  return registry;
}

std::string manual_page(const std::string& name) {
  return (std::ostringstream() << std::ifstream("docs/" + name).rdbuf()).str();
}

}  // namespace

TEST(Registry, GivesALinkToItsScene) {
  for (const char* link : {"", "#Saturn", "hip:32349", "earth/paris"}) {
    EXPECT_EQ(shipped_scenes().open(link, {}).scene->name(), "space") << link;
  }
  EXPECT_EQ(shipped_scenes().open("http://example.org/#Globe/Earth", {}).scene->name(), "globe");
  EXPECT_THROW(shipped_scenes().open("globetrotter", {}), protocol::Error);
}

TEST(Manual, ListsEveryCommandAndLayerOfSpace) {
  const std::string page =
      manual_page("controls.md") + manual_page("protocol.md") + manual_page("diagrams.md");
  const Scene& space = *shipped_scenes().open("", {}).scene;
  const auto listed = [&](std::string_view id) {
    return page.find("`" + std::string(id) + "`") != std::string::npos;
  };
  for (const LayerRow& row : space.layers()) EXPECT_TRUE(listed(row.id)) << row.id;
  for (const CommandRow& row : space.commands()) {
    const bool in_a_range = row.id > "target1" && row.id < "target9";
    EXPECT_TRUE(in_a_range || listed(row.id)) << row.id;
  }
}

TEST(Manual, GivesLinksThatOpen) {
  std::istringstream page(manual_page("links.md"));
  std::string line;
  while (std::getline(page, line) && line != "| Link | Shows |") continue;
  std::getline(page, line);
  int examples = 0;
  for (; std::getline(page, line) && line.starts_with("| `"); ++examples) {
    EXPECT_NO_THROW(shipped_scenes().open(line.substr(3, line.find('`', 3) - 3), {})) << line;
  }
  EXPECT_GT(examples, 3);
}

}  // namespace orrery::scene
