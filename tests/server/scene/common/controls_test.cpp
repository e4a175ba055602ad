#include "server/scene/common/controls.hpp"

#include <array>

#include <gtest/gtest.h>

#include "protocol/error.hpp"
#include "server/astro/units.hpp"
#include "server/scene/common/turning.hpp"

namespace orrery::scene {
namespace {

constexpr auto sample_commands = std::to_array<CommandRow>(
    {{"pause", " |p"}, {"climb", "ArrowUp", "", "", true}, {"help", "?", "", "", false, true}, {"keyless"}});
constexpr auto sample_layers = std::to_array<LayerRow>({{"orbits", LayerGroup::annotation, "o", "", 'o'},
                                                        {"grid", LayerGroup::annotation, ";", "", 'e', false},
                                                        {"belt", LayerGroup::nature, "b"}});

std::string id_for_key(const char* key, bool down = true) {
  return command_for_key({key, down}, sample_commands, sample_layers).value_or(protocol::Command{"none"}).id;
}

}  // namespace

TEST(Controls, FindTheCommandOfAKey) {
  EXPECT_EQ(id_for_key(" "), "pause");
  EXPECT_EQ(id_for_key("p"), "pause");
  EXPECT_EQ(id_for_key(";"), "grid");
  EXPECT_EQ(id_for_key("ArrowUp", false), "climb");
  EXPECT_EQ(id_for_key("p", false), "none");
  for (const char* key : {"P", "Arrow", "?", "", "|", " |p"}) EXPECT_EQ(id_for_key(key), "none") << key;
}

TEST(Controls, RefuseValuesOfTheWrongKind) {
  EXPECT_FALSE(switched({"x"}, true));
  EXPECT_TRUE(switched({"x", true}, true));
  EXPECT_THROW(switched({"x", 1.0}, true), protocol::Error);
  EXPECT_THROW(number_of({"x", 2.0}, 0, 1), protocol::Error);
  EXPECT_THROW(text_of({"x"}), protocol::Error);
}

TEST(Controls, KeepEverySetOfLayersInALink) {
  EXPECT_EQ(default_layers(sample_layers), 0b101U);
  EXPECT_EQ(read_layers(protocol::read_link("a;s=oex;belt=off"), sample_layers), 0b010U);
  for (LayerBits shown = 0; shown < 8; ++shown) {
    protocol::Link link;
    write_layers(link, sample_layers, shown);
    EXPECT_EQ(read_layers(link, sample_layers), shown);
  }
}

TEST(Turning, LevelTurnsKeepTheHorizonAndStopAtTheZenith) {
  const glm::dvec3 zenith{0, 0, 1};
  const glm::dmat3 north = facing({0, 1, 0}, zenith);
  const glm::dmat3 turned = turned_level(north, {0.2, 1, 0.1}, {1, -1, 0.7}, zenith);
  EXPECT_NEAR(turned[0].z, 0, 1e-12);
  EXPECT_NEAR(angle_between(turned * glm::dvec3(0.2, 0.1, -1), {1, -1, 0.7}), 0, 1e-12);
  EXPECT_NEAR(forward_of(turned_level(north, {0, 1, -1}, {0, 0.1, 1}, zenith)).z, 1, 1e-12);
}

TEST(Turning, FindsAWayRoundToTheOpposite) {
  const glm::dvec3 axis{0, 0, 3};
  EXPECT_NEAR(angle_between(turn_between(axis, -axis) * axis, axis), astro::pi, 1e-12);
  EXPECT_NEAR(angle_between(turn_between(axis, axis) * axis, axis), 0, 1e-12);
}

}  // namespace orrery::scene
