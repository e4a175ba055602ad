#pragma once

#include <cstdint>
#include <vector>

#include <x264.h>

#include "render/picture/image.hpp"

/// What the live stream and films both tell x264.
namespace orrery::encode {

/// A preset, with the size and the colours of X264Input. Throws std::runtime_error for an odd size.
x264_param_t x264_settings(int width, int height, const char* preset, const char* tune);

[[noreturn]] void refuse_video_size(int width, int height);

/// Converts and numbers frames.
class X264Input {
 public:
  /// It holds until the next call.
  x264_picture_t next(const picture::Image& image);

 private:
  std::vector<std::uint8_t> planes_;
  std::int64_t frames_ = 0;
};

}  // namespace orrery::encode
