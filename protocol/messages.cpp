#include "protocol/messages.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>
#include <utility>

#include <boost/endian/conversion.hpp>
#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <utf8proc.h>

#include "protocol/error.hpp"
#include "protocol/language.hpp"
#include "protocol/message_fields.hpp"
#include "protocol/nesting.hpp"

namespace orrery::protocol {
namespace {

constexpr double longest_side = 100'000;

Screen read_screen(const MessageFields& fields) {
  const std::optional<std::string> language = language_tag(fields.optional_text("lang").value_or(""));
  if (!language) fields.refuse("lang", a_language_tag);
  return {.width = fields.number("width", 1, longest_side),
          .height = fields.number("height", 1, longest_side),
          .dpr = fields.has("dpr") ? fields.number("dpr", 0.1, 100) : 1,
          .text_scale = fields.has("textScale") ? fields.number("textScale", 0.5, 4) : 1,
          .language = *language,
          .warp_pixels = fields.optional_whole("warpPixels", 10'000)};
}

Codec read_codec(const MessageFields& fields) {
  for (const std::string& name : fields.texts("codecs")) {
    if (name == "h264") return Codec::h264;
    if (name == "jpeg") return Codec::jpeg;
  }
  fields.refuse("codecs", R"(a list that holds "h264" or "jpeg")");
}

enum class NamePart : unsigned char { space, letter, attachment, nothing };

NamePart name_part(utf8proc_int32_t character) {
  constexpr utf8proc_int32_t blank_braille = 0x2800;
  const utf8proc_property_t& traits = *utf8proc_get_property(character);
  const auto is_within = [&](int first, int last) {
    return traits.category >= first && traits.category <= last;
  };
  if (traits.category == UTF8PROC_CATEGORY_CC || is_within(UTF8PROC_CATEGORY_ZS, UTF8PROC_CATEGORY_ZP) ||
      character == blank_braille) {
    return NamePart::space;
  }
  // Persian, the Indic scripts and emoji need the two joiners.
  if (is_within(UTF8PROC_CATEGORY_MN, UTF8PROC_CATEGORY_ME) || character == 0x200C || character == 0x200D) {
    return NamePart::attachment;
  }
  return traits.ignorable || traits.category == UTF8PROC_CATEGORY_CF ? NamePart::nothing : NamePart::letter;
}

/// One line of at most 32 characters, with single spaces and nothing that is invisible by itself or reorders
/// the text around it.
std::string nickname(std::string_view typed) {
  constexpr int longest = 32;
  std::string name;
  bool spaced = false;
  for (int count = 0; !typed.empty();) {
    utf8proc_int32_t character = 0;
    const auto bytes = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(typed.data()),
                                        std::ssize(typed), &character);
    if (bytes <= 0) break;
    const NamePart part = name_part(character);
    if (part == NamePart::space) {
      spaced = !name.empty();
    } else if (part == NamePart::letter || (part == NamePart::attachment && !name.empty() && !spaced)) {
      count += spaced ? 2 : 1;
      if (count > longest) break;
      if (std::exchange(spaced, false)) name += ' ';
      name += typed.substr(0, bytes);
    }
    typed.remove_prefix(bytes);
  }
  return name;
}

Open read_open(const MessageFields& fields) {
  return {fields.text("view"), fields.optional_flag("fly").value_or(false)};
}

Ask read_ask(const MessageFields& fields) {
  return {fields.has("question") ? std::optional(read_asking(fields.object("question"))) : std::nullopt};
}

Message read_caption_message(const MessageFields& fields) {
  return Step{read_caption(fields), fields.has("view") ? std::optional(read_open(fields)) : std::nullopt,
              read_ask(fields)};
}

Message read_hello(const MessageFields& fields) {
  if (fields.value("protocol") != version) fields.refuse("protocol", std::to_string(version));
  const std::string quality = fields.optional_text("quality").value_or("auto");
  if (quality != "auto" && quality != "full") fields.refuse("quality", R"("auto" or "full")");
  Hello hello{.screen = read_screen(fields),
              .codec = read_codec(fields),
              .full_quality = quality == "full",
              .view = fields.optional_text("view").value_or(""),
              .name = nickname(fields.optional_text("name").value_or("")),
              .token = fields.optional_text("token"),
              .pass = fields.optional_text("pass")};
  for (const std::string& feature :
       fields.has("features") ? fields.texts("features") : std::vector<std::string>()) {
    hello.features.camera |= feature == "camera";
    hello.features.labels |= feature == "labels";
  }
  if (fields.has("defaults")) {
    const MessageFields defaults = fields.object("defaults");
    for (const auto& [name, value] : fields.value("defaults").items())
      hello.defaults.emplace_back(name, defaults.text(name));
  }
  if (fields.has("restore") && hello.token) hello.class_record = read_class_record(fields.object("restore"));
  if (fields.has("restore") && !hello.token) hello.pupil_record = read_pupil_record(fields.object("restore"));
  return hello;
}

Point read_point(const MessageFields& fields, double least = -longest_side, double most = longest_side) {
  return {fields.number("x", least, most), fields.number("y", least, most)};
}

std::optional<Point> read_optional_point(const MessageFields& fields) {
  return fields.has("x") || fields.has("y") ? std::optional(read_point(fields)) : std::nullopt;
}

Input read_drag(const MessageFields& fields) {
  static const std::map<std::string, DragMode> modes{{"auto", DragMode::automatic},
                                                     {"orbit", DragMode::orbit},
                                                     {"look", DragMode::look},
                                                     {"pan", DragMode::pan}};
  const auto mode = modes.find(fields.optional_text("mode").value_or("auto"));
  if (mode == modes.end()) fields.refuse("mode", R"("orbit", "look" or "pan")");
  return Drag{.dx = fields.number("dx", -longest_side, longest_side),
              .dy = fields.number("dy", -longest_side, longest_side),
              .mode = mode->second,
              .alt = fields.optional_flag("alt").value_or(false),
              .at = read_optional_point(fields)};
}

Input read_command(const MessageFields& fields) {
  Command command{.id = fields.text("id", longest_id)};
  const nlohmann::json& value = fields.value("value");
  if (value.is_boolean()) {
    command.value = value.get<bool>();
  } else if (value.is_number()) {
    command.value = value.get<double>();
  } else if (value.is_string()) {
    command.value = fields.text("value", 4096);
  } else if (!value.is_null()) {
    fields.refuse("value", "a boolean, a number or a string");
  }
  return command;
}

std::array<double, 4> read_quaternion(const MessageFields& fields, std::string_view name) {
  const nlohmann::json& given = fields.value(name);
  std::array<double, 4> parts{};
  if (given.is_array() && given.size() == parts.size()) {
    std::transform(given.begin(), given.end(), parts.begin(),
                   [](const nlohmann::json& part) { return part.is_number() ? part.get<double>() : NAN; });
  }
  const double length = std::hypot(std::hypot(parts[0], parts[1]), parts[2], parts[3]);
  if (!std::isnormal(length) || length < 1e-6)
    fields.refuse(name, "a quaternion [x, y, z, w] that is not zero");
  for (double& part : parts) part /= length;
  return parts;
}

Input read_pose(const MessageFields& fields) {
  Pose pose{.enu_from_eye = read_quaternion(fields, "q")};
  if (fields.has("calibration")) pose.calibration = read_quaternion(fields, "calibration");
  return pose;
}

Message steering(const MessageFields& fields, std::variant<Input, Open> action) {
  return SteeringMessage{fields.optional_whole("seq"), std::move(action)};
}

Message read_pointer(const MessageFields& fields) {
  if (!fields.has("x") && !fields.has("y")) return Pointer{};
  return Pointer{read_point(fields, 0, 1)};
}

using Reader = Message (*)(const MessageFields&);

const std::map<std::string, Reader>& message_readers() {
  using In = const MessageFields&;
  static const std::map<std::string, Reader> readers{
      {"hello", read_hello},
      {"ack", [](In in) -> Message { return Ack{in.whole("frame")}; }},
      {"resize", [](In in) -> Message { return Resize{read_screen(in)}; }},
      {"visibility", [](In in) -> Message { return Visibility{in.flag("visible")}; }},
      {"keyframe", [](In) -> Message { return KeyFrameRequest{}; }},
      {"codecs", [](In in) -> Message { return CodecChoice{read_codec(in)}; }},
      {"share", [](In) -> Message { return Share{}; }},
      {"ping", [](In in) -> Message { return Ping{in.optional_whole("id")}; }},

      {"drag", [](In in) { return steering(in, read_drag(in)); }},
      {"zoom",
       [](In in) { return steering(in, Zoom{in.number("factor", 1e-6, 1e6), read_optional_point(in)}); }},
      {"key", [](In in) { return steering(in, Key{in.text("key", longest_id), in.flag("down")}); }},
      {"release", [](In in) { return steering(in, ReleaseKeys{}); }},
      {"click",
       [](In in) {
         return steering(
             in, Click{read_point(in), in.has("count") ? static_cast<int>(in.whole("count", 1, 2)) : 1});
       }},
      {"hover", [](In in) { return steering(in, Hover{read_optional_point(in)}); }},
      {"command", [](In in) { return steering(in, read_command(in)); }},
      {"open", [](In in) { return steering(in, read_open(in)); }},
      {"pose", [](In in) { return steering(in, read_pose(in)); }},

      {"hand", [](In in) -> Message { return Hand{in.flag("raised")}; }},
      {"name", [](In in) -> Message { return Rename{nickname(in.text("name"))}; }},
      {"explore", [](In in) -> Message { return Explore{in.flag("on")}; }},
      {"pointer", read_pointer},
      {"control", [](In in) -> Message { return Control{in.optional_text("to", longest_id)}; }},
      {"rules",
       [](In in) -> Message {
         return Rules{in.optional_flag("locked"), in.optional_flag("mayExplore"),
                      in.optional_text("screen", longest_id)};
       }},
      {"recall", [](In) -> Message { return Recall{}; }},
      {"remove", [](In in) -> Message { return Remove{in.text("id", longest_id)}; }},
      {"ask", [](In in) -> Message { return read_ask(in); }},
      {"answer",
       [](In in) -> Message { return GiveAnswer{in.text("question", longest_id), read_answer(in)}; }},
      {"caption", read_caption_message},
      {"end", [](In) -> Message { return End{}; }},
  };
  return readers;
}

/// Nearly all that a large class sends is this, which the parser takes fifty times as long over.
std::optional<Ack> read_plain_ack(std::string_view text) {
  constexpr std::string_view start = R"({"type":"ack","frame":)";
  if (!text.starts_with(start) || !text.ends_with('}')) return std::nullopt;
  Ack ack;
  const auto [end, error] = std::from_chars(text.data() + start.size(), &text.back(), ack.frame);
  return error == std::errc() && end == &text.back() ? std::optional(ack) : std::nullopt;
}

}  // namespace

Message read_message(std::string_view text) {
  if (const std::optional<Ack> ack = read_plain_ack(text)) return *ack;
  const nlohmann::json message = nlohmann::json::parse(text, nullptr, /*allow_exceptions=*/false);
  if (message.is_discarded()) throw Error("bad_message", "The message is not valid JSON.");
  if (!message.is_object()) throw Error("bad_message", "A message must be a JSON object.");
  if (nests_deeper_than(message, max_message_depth)) {
    throw Error("bad_message", fmt::format("The message is nested more than {} deep.", max_message_depth));
  }
  const std::string type = MessageFields(message, "a message").text("type", longest_id);
  const auto reader = message_readers().find(type);
  if (reader == message_readers().end()) {
    throw Error("bad_message", fmt::format("No message has the type \"{}\".", type));
  }
  return reader->second(MessageFields(message, type));
}

std::array<std::uint8_t, 16> write_frame_header(const FrameHeader& header) {
  std::array<std::uint8_t, 16> bytes{
      static_cast<std::uint8_t>(header.codec),
      static_cast<std::uint8_t>((header.key ? 1 : 0) | (header.still ? 2 : 0))};
  boost::endian::store_little_u16(&bytes[2], header.width);
  boost::endian::store_little_u16(&bytes[4], header.height);
  boost::endian::store_little_u16(&bytes[6], header.note_bytes);
  boost::endian::store_little_u32(&bytes[8], header.number);
  boost::endian::store_little_u32(&bytes[12], header.seq);
  return bytes;
}

}  // namespace orrery::protocol
