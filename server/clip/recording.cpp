#include "server/clip/recording.hpp"

#include <algorithm>
#include <cmath>
#include <ostream>
#include <utility>

#include "render/encode/film.hpp"
#include "server/clip/titles.hpp"
#include "server/pipeline/cores.hpp"

namespace orrery::clip {

/// The part that runs on the encoders' threads.
struct Recording::Writer {
  void write(const Frame& frame, picture::Image& image) {
    // After a frame that threw, the film is in no state to take those that were already under way.
    if (std::exchange(is_broken, true)) return;
    if (!film) film.emplace(*file, format, options);
    if (frame.earlier_share > 0) {
      std::ranges::transform(image.bytes, earlier.bytes, image.bytes.begin(), [&](float now, float then) {
        return static_cast<std::uint8_t>(std::lround(now + frame.earlier_share * (then - now)));
      });
    }
    if (frame.ends_shot) earlier = image;
    titles.draw(frame, image);
    film->add(image);
    is_broken = false;
  }

  std::shared_ptr<std::ostream> file;
  encode::FilmFormat format;
  encode::FilmOptions options;
  Titles titles;
  std::optional<encode::Film> film;
  picture::Image earlier;  ///< The last of the shot before.
  bool is_broken = false;
};

Recording::Recording(pipeline::Queue& queue, Playback playback, std::shared_ptr<std::ostream> file,
                     RecordingOptions options)
    : queue_(queue),
      playback_(std::move(playback)),
      writer_(new Writer{.file = std::move(file),
                         .format = playback_.script().format,
                         .options = {.threads = std::clamp(pipeline::usable_cores() / 2, 1, 8),
                                     .most_bytes = options.most_bytes},
                         .titles = Titles(playback_.script(), std::move(options.font))}),
      on_progress_(std::move(options.on_progress)) {
  queue_.request_turn(*this);
}

Recording::~Recording() {
  queue_.forget(*this);
  // Closing an encoder waits for its threads.
  queue_.run_errand(false, [writer = std::move(writer_)] {}, [] {});
}

bool Recording::is_ready() const {
  constexpr int most_under_way = 3;  // One is built, one drawn and one encoded.
  return !failure_ && playback_.has_next() && under_way_ < most_under_way;
}

std::optional<pipeline::Job> Recording::take_turn() {
  if (!is_ready()) return std::nullopt;
  Frame frame;
  try {
    frame = playback_.next();
  } catch (const std::exception& fault) {
    failure_ = fault.what();
    on_progress_();
    return std::nullopt;
  }
  ++under_way_;
  if (is_ready()) queue_.request_turn(*this);
  const auto write = [writer = writer_, frame](picture::Image& image) { writer->write(frame, image); };
  return pipeline::Job{.view = frame.view,
                       .viewport = playback_.viewport(),
                       .outputs = {{pipeline::PixelOutput{write}}},
                       .done = [this](pipeline::Result result) { frame_done(std::move(result.error)); }};
}

void Recording::frame_done(std::optional<std::string> error) {
  --under_way_;
  if (failure_) return;
  failure_ = std::move(error);
  if (!failure_) ++frames_done_;
  if (is_ready()) queue_.request_turn(*this);
  on_progress_();
}

}  // namespace orrery::clip
