#pragma once

#include <filesystem>
#include <functional>
#include <iosfwd>
#include <memory>
#include <optional>
#include <string>

#include "server/clip/playback.hpp"
#include "server/pipeline/job.hpp"

namespace orrery::clip {

struct RecordingOptions {
  std::filesystem::path font;
  std::size_t most_bytes = 0;  ///< 0 for no limit.
  /// After each frame, and once more after a failure. It must not destroy the recording.
  std::function<void()> on_progress;
};

/// Draws a playback's frames in the renderer's spare turns, and writes them to a file. It lives on the
/// network thread, and stops when it is destroyed.
class Recording : private pipeline::Lane {
 public:
  /// `file` must be able to seek. Other threads write to it, and hold on to it for as long as they do.
  Recording(pipeline::Queue& queue, Playback playback, std::shared_ptr<std::ostream> file,
            RecordingOptions options);
  Recording(const Recording&) = delete;
  ~Recording() override;

  int frames() const { return playback_.script().format.frames; }
  int frames_done() const { return frames_done_; }
  /// Once true, nothing more is written.
  bool is_complete() const { return frames_done_ == frames(); }
  const std::optional<std::string>& failure() const { return failure_; }

 private:
  struct Writer;

  std::optional<pipeline::Job> take_turn() override;
  bool takes_spare_turns() const override { return true; }
  bool is_ready() const;
  void frame_done(std::optional<std::string> error);

  pipeline::Queue& queue_;
  Playback playback_;
  std::shared_ptr<Writer> writer_;
  std::function<void()> on_progress_;
  int under_way_ = 0;
  int frames_done_ = 0;
  std::optional<std::string> failure_;
};

}  // namespace orrery::clip
