#include "server/session/signer.hpp"

#include <set>

#include <gtest/gtest.h>

namespace orrery::session {
namespace {

TEST(Signer, CodesAreDistinctAndHoldNoLookAlikes) {
  std::set<std::string> codes;
  for (int i = 0; i < 1000; ++i) codes.insert(new_code());
  EXPECT_GE(codes.size(), 999U);
  for (const std::string& code : codes) {
    EXPECT_EQ(read_code(code), code);
    EXPECT_EQ(code.find_first_of("0O1IL5S2Z8B"), std::string::npos);
  }
}

TEST(Signer, ReadsACodeAsPeopleTypeIt) {
  EXPECT_EQ(read_code(" acEF-34 67\r\n"), "ACEF3467");
  for (const char* wrong : {"", "ACEF346", "ACEF34677", "ACEF346<"}) EXPECT_FALSE(read_code(wrong)) << wrong;
}

// Tokens outlive a release. The signature is from Python's hmac module.
TEST(Signer, ATokenKeepsItsFormat) {
  EXPECT_EQ(Signer("key").token("ACEF3467", 1000), "1.teacher.44200.d79a9868ca74bb90262665e643ecfac3");
}

TEST(Signer, AProofIsGoodForOneCodeSecretAndRoleForTwelveHours) {
  const Signer signer("key");
  const std::string token = signer.token("ACEF3467", 0);
  const std::string pass = signer.pass("ACEF3467", "abc123", 0);
  EXPECT_TRUE(signer.accepts_token(token, "ACEF3467", 43'200));
  EXPECT_FALSE(signer.accepts_token(token, "ACEF3467", 43'201));
  EXPECT_FALSE(signer.accepts_token(token, "ACEF3464", 0));
  EXPECT_FALSE(Signer("other").accepts_token(token, "ACEF3467", 0));
  EXPECT_FALSE(signer.accepts_token(pass, "ACEF3467", 0));
  EXPECT_FALSE(signer.pupil_of(token, "ACEF3467", 0));
  EXPECT_EQ(signer.pupil_of(pass, "ACEF3467", 0), "abc123");
  for (std::size_t i = 0; i < token.size(); ++i) {
    std::string altered = token;
    altered[i] ^= 1;
    EXPECT_FALSE(signer.accepts_token(altered, "ACEF3467", 0)) << altered;
    EXPECT_FALSE(signer.accepts_token(token.substr(0, i), "ACEF3467", 0));
  }
}

}  // namespace
}  // namespace orrery::session
