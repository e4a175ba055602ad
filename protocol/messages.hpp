#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "protocol/class_record.hpp"
#include "protocol/input.hpp"
#include "protocol/link.hpp"
#include "protocol/question.hpp"

/// What a viewer sends over its WebSocket, and the header of the frames that it gets: docs/protocol.md.
namespace orrery::protocol {

inline constexpr int version = 1;
inline constexpr int max_message_depth = 16;

enum class Codec : std::uint8_t { jpeg = 1, h264 = 2 };

struct Screen {
  double width = 1280;  ///< CSS pixels.
  double height = 720;
  double dpr = 1;
  double text_scale = 1;
  std::string language;                      ///< A BCP 47 tag, or empty.
  std::optional<std::uint32_t> warp_pixels;  ///< It warps with its processor, to no more pixels than these.

  bool operator==(const Screen&) const = default;
};

/// What a viewer does for itself.
struct Features {
  bool camera = false;  ///< It warps frames to newer cameras, and fits a picture of any shape to its screen.
  bool labels = false;
};

struct Hello {
  Screen screen;
  Features features;
  Codec codec = Codec::jpeg;  ///< For motion.
  bool full_quality = false;
  std::string view;
  Link::Fields defaults;  ///< Keys for `view`, where it lacks them.
  std::string name;
  std::optional<std::string> token;
  std::optional<std::string> pass;
  ClassRecord class_record;                 ///< `restore`, beside a token.
  std::optional<PupilRecord> pupil_record;  ///< `restore`, without one.
};

struct Ack {
  std::uint32_t frame = 0;
};
struct Resize {
  Screen screen;
};
struct Visibility {
  bool visible = true;
};
struct KeyFrameRequest {};
struct CodecChoice {
  Codec codec = Codec::jpeg;
};
struct Share {};
struct Ping {
  std::optional<std::uint32_t> id;
};

struct Open {
  std::string view;
  bool fly = false;
};

/// What only the holder of control may send.
struct SteeringMessage {
  std::optional<std::uint32_t> seq;
  std::variant<Input, Open> action;
};

struct Hand {
  bool raised = true;
};
struct Rename {
  std::string name;
};
struct Explore {
  bool on = true;
};
struct Pointer {
  std::optional<Point> at;  ///< From 0 to 1 across the picture.
};
struct Control {
  std::optional<std::string> to;
};
struct Rules {
  std::optional<bool> locked;
  std::optional<bool> may_explore;
  std::optional<std::string> screen;  ///< A pupil's id, or empty for none.
};
struct Recall {};
struct Remove {
  std::string id;
};
struct Ask {
  std::optional<Asking> asking;  ///< Without one, the present question ends.
};
struct GiveAnswer {
  std::string question;  ///< Its id.
  Answer answer;
};
/// A `caption` message. The caption, its view and its question change together or not at all.
struct Step {
  Caption caption;
  std::optional<Open> view;
  Ask ask;
};
struct End {};

using ClassMessage =
    std::variant<Hand, Rename, Explore, Pointer, Control, Rules, Recall, Remove, Ask, GiveAnswer, Step, End>;
using Message = std::variant<Hello, Ack, Resize, Visibility, KeyFrameRequest, CodecChoice, Share, Ping,
                             SteeringMessage, ClassMessage>;

/// Throws Error "bad_message", naming the field.
Message read_message(std::string_view text);

struct FrameHeader {
  Codec codec = Codec::jpeg;
  bool key = true;
  bool still = false;
  int width = 0;
  int height = 0;
  std::size_t note_bytes = 0;
  std::uint32_t number = 0;
  std::uint32_t seq = 0;
};

std::array<std::uint8_t, 16> write_frame_header(const FrameHeader& header);

}  // namespace orrery::protocol
