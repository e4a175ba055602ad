#include "server/logging/log.hpp"

#include <gtest/gtest.h>

namespace orrery::logging {
namespace {

TEST(Log, AValueCannotForgeALineOrAField) {
  EXPECT_EQ(log_text(LogFormat::text, "refused", {{"code", "plain"}, {"detail", "a b=\"c\"\n\x1b[2J"}}),
            R"(refused code=plain detail="a b=\"c\"\n\u001b[2J")");
  EXPECT_EQ(log_text(LogFormat::json, "refused", {{"detail", "\"\xff"}}),
            R"("event":"refused","detail":"\"\ufffd")");
}

}  // namespace
}  // namespace orrery::logging
