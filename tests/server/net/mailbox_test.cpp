#include "server/net/mailbox.hpp"

#include <gtest/gtest.h>

namespace orrery::net {
namespace {

Mailbox::Letter letter(const std::string& text, std::string_view topic = {}) {
  return {.bytes = std::make_shared<const std::string>(text), .topic = topic};
}

TEST(Mailbox, KeepsOnlyTheLatestOfATopic) {
  Mailbox mailbox;
  mailbox.add(letter("a"));
  for (int i = 0; i < 5000; ++i) ASSERT_TRUE(mailbox.add(letter(std::string(1000, 'x'), "state")));
  mailbox.add(letter("b"));
  mailbox.add(letter("c", "state"));
  std::string written;
  while (const auto next = mailbox.take()) written += *next->bytes;
  EXPECT_EQ(written, "abc");
}

TEST(Mailbox, OverflowsByCountOrByTextButNotByFrames) {
  Mailbox many;
  for (int i = 0; i < 1024; ++i) ASSERT_TRUE(many.add(letter("x")));
  EXPECT_FALSE(many.add(letter("x")));

  Mailbox large;
  Mailbox::Letter frame = letter(std::string(4 << 20, 'x'));
  frame.frame_header.emplace();
  EXPECT_TRUE(large.add(frame));
  EXPECT_TRUE(large.add(letter(std::string(1 << 20, 'x'))));
  EXPECT_FALSE(large.add(letter("x")));
}

}  // namespace
}  // namespace orrery::net
