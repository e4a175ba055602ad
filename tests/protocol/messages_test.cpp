#include "protocol/messages.hpp"

#include <gmock/gmock.h>

#include "protocol/error.hpp"

namespace orrery::protocol {
namespace {

Hello hello_with(const std::string& fields) {
  return std::get<Hello>(read_message(
      R"({"type":"hello","protocol":1,"width":800.5,"height":600,"codecs":["jpeg"],)" + fields + "}"));
}

std::string message_refusal(const std::string& text) {
  try {
    read_message(text);
  } catch (const Error& error) {
    EXPECT_EQ(error.code(), "bad_message");
    return error.what();
  }
  return "accepted";
}

TEST(Messages, AHelloTakesTheFirstKnownCodecAndIgnoresWhatItDoesNotKnow) {
  const Hello hello =
      hello_with(R"("codecs":["av1","h264","jpeg"],"view":null,"later":{"a":1},"quality":"full")");
  EXPECT_EQ(hello.codec, Codec::h264);
  EXPECT_EQ(hello.screen, (Screen{800.5, 600, 1, 1}));
  EXPECT_TRUE(hello.full_quality);
  EXPECT_EQ(hello.view, "");
}

TEST(Messages, ANicknameIsOneShortLine) {
  EXPECT_EQ(hello_with(R"("name":"\ufeff  Zo\u00eb\r\n\u202e <b> ")").name, "Zoë <b>");
  std::string planets;
  for (int i = 0; i < 32; ++i) planets += "🪐";
  EXPECT_EQ(hello_with(R"("name":")" + planets + "x\"").name, planets);
}

TEST(Messages, InputsCarryTheirSeq) {
  const auto steering = std::get<SteeringMessage>(
      read_message(R"({"type":"drag","seq":4294967295,"dx":4,"dy":-0.5,"mode":"look"})"));
  const auto drag = std::get<Drag>(std::get<Input>(steering.action));
  EXPECT_EQ(steering.seq, 4294967295U);
  EXPECT_EQ(std::tie(drag.dx, drag.dy, drag.mode), std::tuple(4, -0.5, DragMode::look));
  EXPECT_FALSE(drag.at);
}

TEST(Messages, ARefusalNamesItsCause) {
  const std::vector<std::pair<std::string, std::string>> rows{
      {"", "not valid JSON"},
      {"{\"type\":\"key\",\"key\":\"\xff\"}", "not valid JSON"},
      {R"({"type":"drag","dx":1e999,"dy":0})", "not valid JSON"},
      {"[1]", "JSON object"},
      {"{}", R"("type" is missing)"},
      {R"({"type":"dance"})", R"("dance")"},
      {R"({"type":"hello","protocol":2})", R"("protocol" must be 1)"},
      {R"({"type":"codecs","codecs":["av1"]})", R"("codecs" must be)"},
      {R"({"type":"resize","width":0,"height":1})", R"("width" must be a number from 1)"},
      {R"({"type":"ack","frame":1.5})", R"("frame" must be a whole number)"},
      {R"({"type":"ack","frame":-1})", R"("frame")"},
      {R"({"type":"drag","dx":"4","dy":0})", R"("dx")"},
      {R"({"type":"drag","dx":4,"dy":0,"x":1})", R"("y" is missing)"},
      {R"({"type":"zoom","factor":0})", R"("factor")"},
      {R"({"type":"pose","q":[0,0,0,0]})", R"("q")"},
      {R"({"type":"pose","q":[0,0,"a",1]})", R"("q")"},
      {R"({"type":"command","id":"a","value":[]})", R"("value")"},
      {R"({"type":"pointer","x":1.5,"y":0})", R"("x")"}};
  for (const auto& [text, cause] : rows)
    EXPECT_THAT(message_refusal(text), testing::HasSubstr(cause)) << text;
}

TEST(Messages, LimitsHoldJustPastTheirEdges) {
  const auto nested = [](int depth) {
    return R"({"type":"share","a":)" + std::string(depth - 1, '[') + std::string(depth - 1, ']') + "}";
  };
  EXPECT_EQ(message_refusal(nested(16)), "accepted");
  EXPECT_THAT(message_refusal(nested(17)), testing::HasSubstr("16 deep"));
  EXPECT_THAT(message_refusal(nested(16'000)), testing::HasSubstr("16 deep"));

  std::string text;
  for (int i = 0; i < 2000; ++i) text += "é";
  EXPECT_EQ(message_refusal(R"({"type":"caption","text":")" + text + "\"}"), "accepted");
  EXPECT_THAT(message_refusal(R"({"type":"caption","text":")" + text + "!\"}"), testing::HasSubstr("2000"));
}

TEST(Messages, AFrameHeaderIsLittleEndian) {
  EXPECT_THAT(write_frame_header({.codec = Codec::h264,
                                  .key = false,
                                  .still = true,
                                  .width = 0x0500,
                                  .height = 0x02D0,
                                  .number = 0x01020304,
                                  .seq = 0xA1B2C3D4}),
              testing::ElementsAre(2, 2, 0x00, 0x05, 0xD0, 0x02, 0, 0, 4, 3, 2, 1, 0xD4, 0xC3, 0xB2, 0xA1));
}

}  // namespace
}  // namespace orrery::protocol
