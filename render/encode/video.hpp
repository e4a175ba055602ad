#pragma once

#include <memory>
#include <string>

#include "render/picture/image.hpp"

namespace orrery::encode {

struct VideoOptions {
  bool key = false;               ///< Asks for a frame that decodes alone.
  double bits_per_frame = 100e3;  ///< A ceiling on the mean; an easy picture takes fewer.
  int threads = 1;                ///< Each takes a slice. It counts only when the stream starts.
};

struct VideoFrame {
  std::string bytes;  ///< One Annex B access unit. A key frame starts with its SPS and PPS.
  bool key = false;
};

/// One H.264 stream: Constrained Baseline, with no delay, tagged limited-range BT.709 with sRGB primaries
/// and transfer. It starts again with a key frame when the size changes. Use it on one thread at a time.
class Video {
 public:
  Video();
  ~Video();

  /// The image is RGBA, of even width and height. Throws std::runtime_error.
  VideoFrame encode(const picture::Image& image, const VideoOptions& options = {});

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace orrery::encode
