#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "render/encode/still.hpp"
#include "render/encode/video.hpp"
#include "server/scene/common/scene.hpp"

namespace orrery::pipeline {

struct JpegOutput {
  encode::JpegOptions options;
  int width = 0;  ///< With `height`, a smaller size than the one drawn; 0 for the same.
  int height = 0;
};

struct PngOutput {};

struct VideoOutput {
  std::shared_ptr<encode::Video> stream;  ///< Only one lane may use it.
  encode::VideoOptions options;
};

/// Hands the pixels over on an encoder's thread, in the order of the lane's jobs. It gives no bytes.
struct PixelOutput {
  std::function<void(picture::Image&)> take;
};

// When one is moved, g++ 12 takes the variant's other alternatives for uninitialised.
#pragma GCC diagnostic push
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
struct Output {
  std::variant<JpegOutput, PngOutput, VideoOutput, PixelOutput> format;
  bool bare = false;  ///< Without the labels.
};
#pragma GCC diagnostic pop

struct Encoded {
  std::shared_ptr<const std::string> bytes;
  int width = 0;
  int height = 0;
  bool key = true;  ///< It decodes alone.
};

struct Result {
  std::vector<Encoded> outputs;      ///< One for each of the job's; none after an error.
  std::optional<std::string> error;  ///< Why the view could not be drawn.
  std::shared_ptr<const std::string> description;
  std::shared_ptr<const picture::Picture> picture;  ///< Without its drawings: enough to pick from.
  std::shared_ptr<const scene::View> view;          ///< With `picture`: the one that was drawn.
  double draw_s = 0;
  double share_s = 0;  ///< The part of that which it cost, where several renderers were at work.
  double encode_s = 0;
  double waited_s = 0;  ///< For the turn, while other lanes had the renderer.
};

/// One picture, drawn once and encoded any number of ways.
struct Job {
  std::shared_ptr<const scene::View> view;  ///< A copy that nobody changes.
  picture::Viewport viewport;
  picture::Detail detail = picture::Detail::still;
  std::vector<Output> outputs;  ///< With none, the picture is built but not drawn.
  /// Optional. Runs on the render thread, and gives Result::description.
  std::function<std::string(const picture::Picture&)> describe;
  bool keeps_picture = false;  ///< Asks for Result::picture.
  std::function<void(Result)> done;
};

/// Whoever has pictures to be drawn: a room, or all the snapshots together.
class Lane {
 public:
  virtual ~Lane() = default;
  /// Called when the lane's turn comes, so that the job shows the latest state. Nothing passes the turn.
  virtual std::optional<Job> take_turn() = 0;
  /// Its share of the renderer when lanes compete; a session has 1.
  virtual double weight() const { return 1; }
  /// True for a class, which has render threads that nothing else waits on. It never changes.
  virtual bool is_class() const { return false; }
  /// True when the turn that it asks for would only sharpen or refresh what its viewers have.
  virtual bool is_refining() const { return false; }
  /// True for one that takes only the turns that nobody else wants. It never changes.
  virtual bool takes_spare_turns() const { return false; }
};

/// Shares the renderer's time among lanes. It is called, and calls back, on the network thread only, and
/// never calls back from within a call. A lane's jobs finish in order.
class Queue {
 public:
  virtual ~Queue() = default;
  /// Asks for one turn. Asking again before it comes can only make it more urgent.
  virtual void request_turn(Lane& lane) = 0;
  /// Puts a copy of `view` in place of that of the lane's last job. False if drawing has begun.
  virtual bool revise(const Lane& lane, const scene::View& view) = 0;
  /// Runs `task` beside the network thread, and then `done` on it. Those for classes wait for no others.
  virtual void run_errand(bool for_class, std::function<void()> task, std::function<void()> done) = 0;
  /// Call before a lane is destroyed. Its jobs under way are dropped without their `done`.
  virtual void forget(Lane& lane) = 0;
  /// From take_turn(): how many others want each two cores now, for more than refining.
  virtual int rivals_of(const Lane& lane) const = 0;
  /// How long lanes of weight 1 have lately waited for turns that were not for refining.
  virtual double recent_wait_s() const = 0;
};

}  // namespace orrery::pipeline
