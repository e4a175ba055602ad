#include "protocol/loose_json.hpp"

#include <gtest/gtest.h>

namespace orrery::protocol {
namespace {

TEST(LooseJson, BlanksCommentsAndTrailingCommasInPlace) {
  EXPECT_EQ(strict_json("[1, 2,]"), "[1, 2 ]");
  EXPECT_EQ(strict_json("{\"a\": [1,], // b\n}"), "{\"a\": [1 ]      \n}");
  EXPECT_EQ(strict_json("[1,/*\n\"*/]//"), "[1   \n   ]  ");
}

TEST(LooseJson, GivesBareDecimalsTheirZeros) {
  EXPECT_EQ(strict_json(R"([.5,-.25, 5., 1.5, ".5"])"), R"([0.5,-0.25, 5.0, 1.5, ".5"])");
}

TEST(LooseJson, LeavesTextsAndOtherFaultsAlone) {
  for (const char* text : {R"(["http://a,]", "\",]/*", "\\"])", "[,]", "[1,,]", "[1 /* ,]", "\"\\"})
    EXPECT_EQ(strict_json(text), text);
}

}  // namespace
}  // namespace orrery::protocol
