#pragma once

#include <cstdint>
#include <iosfwd>
#include <memory>
#include <span>

namespace orrery::encode {

struct FilmFormat {
  int width = 1280;
  int height = 720;
  int fps = 30;
  int frames = 0;
};

/// Writes H.264 as an MP4 file whose index comes first, so that it plays before it has all arrived.
/// libavformat does the work. It is loaded by the first of these, since it brings over a hundred libraries
/// with it. All members throw std::runtime_error.
class Mp4Writer {
 public:
  struct Sample {
    std::span<const std::uint8_t> bytes;  ///< An Annex B access unit.
    std::int64_t shown_at = 0;            ///< In frames.
    std::int64_t decoded_at = 0;
    bool key = false;
  };

  /// `file` must be able to seek. `headers` are the SPS and PPS, in Annex B.
  Mp4Writer(std::ostream& file, const FilmFormat& format, std::span<const std::uint8_t> headers);
  ~Mp4Writer();

  /// In the order of decoding.
  void add(const Sample& sample);
  void finish();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace orrery::encode
