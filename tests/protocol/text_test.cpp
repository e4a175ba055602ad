#include "protocol/text.hpp"

#include <gmock/gmock.h>

namespace orrery::protocol {
namespace {

using testing::ElementsAre;

TEST(Text, SplitsWithOrWithoutEmptyParts) {
  EXPECT_THAT(split(" a ,, b,", ','), ElementsAre("a", "", "b", ""));
  EXPECT_THAT(parts_of(" a ,, b,", ','), ElementsAre("a", "b"));
}

TEST(Text, GroupsThousands) {
  EXPECT_EQ(with_thousands(999), "999");
  EXPECT_EQ(with_thousands(999.6), "1,000");
  EXPECT_EQ(with_thousands(-123456.78, 1), "-123,456.8");
}

TEST(Text, CutsALongQuotationBetweenCharacters) {
  EXPECT_EQ(in_quotes(std::string(79, 'a') + "é"), '"' + std::string(79, 'a') + "...\"");
}

}  // namespace
}  // namespace orrery::protocol
