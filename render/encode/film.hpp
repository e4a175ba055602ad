#pragma once

#include <cstddef>
#include <iosfwd>
#include <memory>

#include "render/encode/mp4.hpp"
#include "render/picture/image.hpp"

namespace orrery::encode {

struct FilmOptions {
  int threads = 1;
  std::size_t most_bytes = 0;  ///< Quality gives way to stay under about this; 0 for no limit.
};

/// Pictures to an MP4 file, in H.264 High, with the colours of Video. Its memory does not depend on the
/// film's length, but for the index. Use it on one thread at a time. All members throw std::runtime_error.
class Film {
 public:
  /// `file` must be able to seek. The sides are even.
  Film(std::ostream& file, const FilmFormat& format, const FilmOptions& options = {});
  ~Film();

  /// RGBA, of the format's size. The format's last frame completes the file.
  void add(const picture::Image& image);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace orrery::encode
