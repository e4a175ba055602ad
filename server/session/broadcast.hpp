#pragma once

#include <array>
#include <optional>
#include <vector>

#include "server/pipeline/job.hpp"
#include "server/session/frame_note.hpp"
#include "server/session/pacer.hpp"
#include "server/session/quality.hpp"
#include "server/session/services.hpp"
#include "server/session/token_bucket.hpp"
#include "server/session/viewer.hpp"

namespace orrery::session {

/// The way of one room's frames to its viewers: at what size and in which formats to make each, and who
/// can take it.
class Broadcast {
 public:
  /// A frame that is being made.
  struct Order {
    bool still = false;
    bool preview = false;
    bool without_encoder = false;  ///< Everyone gets JPEG.
    /// Places among the job's outputs.
    struct Print {
      std::optional<std::size_t> video;
      std::optional<std::size_t> jpeg;
      bool key = false;
    };
    std::array<Print, 2> prints;  ///< As `feeds_`.
    int jpeg_step = 0;
    double jpeg_bits_charged = 0;
    double pixels = 0;
    double wanted_fps = 0;
    int control_epoch = 0;
    int edition = 0;
  };

  /// `in_class`: many share one Wi-Fi, so rates are capped.
  Broadcast(Services& services, bool in_class);
  Broadcast(const Broadcast&) = delete;
  ~Broadcast();

  void add(Viewer& viewer);
  void remove(Viewer& viewer);
  const std::vector<Viewer*>& viewers() const { return viewers_; }
  /// Its link sets size, bit rate and pace. Null while nobody steers.
  void set_controller(Viewer* viewer);
  Viewer* controller() const { return controller_; }

  void set_viewport(const picture::Viewport& full);
  const picture::Viewport& viewport() const { return full_; }
  /// The picture has changed, so the kept still no longer shows it.
  void outdate();

  /// Keeps the still of a room with the same view, if that has one of this size for this viewer.
  bool take_still_of(const Broadcast& other, const Viewer& viewer, std::uint64_t cut);
  /// True when the kept still shows the view, but not in the form that this viewer needs.
  bool has_still_only_for_others(const Viewer& viewer) const {
    return still_ && !still_->prints[viewer.features.labels];
  }

  Readiness readiness() const;
  /// The room has waited so long for its turn to draw a moving frame, and so many others want one.
  void waited(double wait_s, int rivals);
  void limit_motion_to(double pixels) { most_motion_pixels_ = pixels; }
  /// Fills in the job's size, detail and outputs. Each order must come back to deliver(), in turn.
  Order order(bool still, double wanted_fps, pipeline::Job& job);
  /// The same for a small JPEG that stands in for a still until the renderer has time for one.
  Order order_preview(pipeline::Job& job);
  void deliver(const Order& order, const pipeline::Result& result, FrameNote note, std::uint32_t seq);
  /// Sends the kept still, if this viewer lacks it and has a place for it.
  void catch_up(Viewer& viewer);

 private:
  struct Frame {
    protocol::FrameHeader header;
    Bytes bytes;
  };
  /// Viewers who set the labels themselves get other pixels than those who don't.
  struct Feed {
    std::shared_ptr<encode::Video> video;
    int keys_under_way = 0;
    double key_at_s = -never;
  };
  struct Still {
    std::array<std::optional<Frame>, 2> prints;
    FrameNote note;
  };

  int window_of(const Viewer& viewer) const;
  bool can_encode() const;
  double affordable_pixels() const;
  void order_jpegs(Order& order, const pipeline::JpegOutput& jpeg, pipeline::Job& job) const;
  double takes_motion_at_s(const Viewer& viewer, int under_way) const;
  double video_bits_per_s() const;
  double jpeg_bits_per_s() const;
  void order_motion(Order& order, pipeline::Job& job);
  void deliver_still(const Order& order, Still still);
  void deliver_video(const Frame& frame, bool bare, FrameNote& note);
  void deliver_jpeg(const Order& order, const Frame& frame, bool bare, FrameNote& note);
  void charge_for(const Order& order, const pipeline::Result& result);
  void learn_from(const Order& order, const pipeline::Result& result);
  void send(Viewer& viewer, const Frame& frame, FrameNote& note);
  void release_encoders();

  Services& services_;
  bool in_class_;
  std::vector<Viewer*> viewers_;
  Viewer* controller_ = nullptr;
  int control_epoch_ = 0;  ///< Counts controllers, since `seq` is the present one's.
  int edition_ = 0;        ///< Counts changes of the picture.
  std::uint32_t frame_number_ = 0;
  int under_way_ = 0;

  picture::Viewport full_;
  Governor governor_;
  double most_motion_pixels_ = most_pixels;
  JpegLadder ladder_;
  TokenBucket video_bucket_{0.3};
  TokenBucket jpeg_bucket_{0.05};
  TokenBucket still_bucket_{0};
  double jpeg_bits_ = 0;  ///< Of the last one, which stands in for those under way.

  double note_bits_ = 0;  ///< Likewise.

  std::array<Feed, 2> feeds_;  ///< With labels, and bare.
  double waited_at_s_ = -never;
  double usual_wait_s_ = 0;
  bool hurried_ = false;
  Timer encoder_idle_;
  std::optional<Still> still_;
};

}  // namespace orrery::session
