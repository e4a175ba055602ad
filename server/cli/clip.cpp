#include <cmath>
#include <iostream>
#include <optional>

#include <fmt/format.h>
#include <unistd.h>

#include "protocol/text.hpp"
#include "server/api/snapshots.hpp"
#include "server/assets/files.hpp"
#include "server/assets/library.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/content.hpp"
#include "server/cli/first_picture.hpp"
#include "server/cli/pending_file.hpp"
#include "server/clip/recording.hpp"
#include "server/net/loop.hpp"
#include "server/pipeline/pipeline.hpp"

namespace orrery::cli {
namespace {

/// One line that is rewritten on a terminal, and a line every 10 s in a log.
class ProgressReport {
 public:
  explicit ProgressReport(double now_s) : began_s_(now_s), shown_s_(now_s) {}
  ProgressReport(const ProgressReport&) = delete;
  ~ProgressReport() {
    if (is_terminal_) std::cerr << "\r\x1B[K";
  }

  void show(int done, int frames, double now_s) {
    if (done == 0 || now_s < shown_s_ + (is_terminal_ ? 0.2 : 10)) return;
    shown_s_ = now_s;
    const long left_s = std::lround((now_s - began_s_) * (frames - done) / done);
    const std::string line = fmt::format("Frame {} of {} ({}%), {}:{:02} left", done, frames,
                                         100 * done / frames, left_s / 60, left_s % 60);
    std::cerr << (is_terminal_ ? "\r" + line + ". Ctrl+C cancels.\x1B[K" : line + "\n");
  }

 private:
  bool is_terminal_ = isatty(STDERR_FILENO) != 0;
  double began_s_;
  double shown_s_;
};

clip::Script clip_script(const ClipCommand& command) {
  // A lesson that was saved as "tides.json.txt" is one too.
  const std::string ending = protocol::lowered(std::filesystem::path(command.subject).extension().string());
  std::error_code ignored;
  const bool is_file = (ending == ".json" && command.subject.find_first_of("#;") == std::string::npos) ||
                       (!ending.empty() && std::filesystem::is_regular_file(command.subject, ignored));
  if (!is_file) {
    return clip::script_of(protocol::read_link(command.subject), command.settings, {});
  }
  std::string bytes;
  try {
    bytes = assets::read_file(command.subject, 1);
  } catch (const std::exception& error) {
    throw protocol::Error("bad_lesson", error.what());
  }
  return clip::script_of(protocol::read_lesson(bytes), command.settings, {});
}

int record_clip(const ClipCommand& command, gl::DeviceWish device) {
  check_output_folder(command.output);
  clip::Script script = clip_script(command);
  const Content content(command.content);
  net::Loop loop;
  clip::Playback playback(std::move(script), content.scenes, loop.unix_s(),
                          content.scenes.language_for(command.language));
  loop.on_stop_signal([&] { loop.quit(); });
  pipeline::Pipeline pipeline(
      {.device = device, .post = [&](std::function<void()> task) { loop.post(std::move(task)); }});
  if (pipeline.is_gpu()) {
    draw_first_picture(pipeline, api::snapshot_job(content.scenes, protocol::read_link(""), 320, 180,
                                                   api::SnapshotKind::jpeg, loop.unix_s()));
  }
  PendingFile file(command.output);
  std::optional<ProgressReport> report(loop.now_s());
  std::optional<clip::Recording> recording;
  const auto on_progress = [&] {
    report->show(recording->frames_done(), recording->frames(), loop.now_s());
    if (recording->is_complete() || recording->failure()) loop.quit();
  };
  recording.emplace(pipeline, std::move(playback), file.stream(),
                    clip::RecordingOptions{.font = content.library->font, .on_progress = on_progress});
  loop.run();
  report.reset();
  if (recording->failure()) throw std::runtime_error("The clip could not be made: " + *recording->failure());
  if (!recording->is_complete()) {
    std::cerr << "orrery: Cancelled. Nothing was written.\n";
    return exit_cancelled;
  }
  file.keep();
  return 0;
}

}  // namespace

int run(const ClipCommand& command) {
  return on_a_working_device(command.content,
                             [&](gl::DeviceWish device) { return record_clip(command, device); });
}

}  // namespace orrery::cli
