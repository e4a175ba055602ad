#include "server/session/broadcast.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace orrery::session {
namespace {

using protocol::Codec;

constexpr double class_bits_per_s = 2.8e6;  // With bursts and headers, under 3 Mbit/s.
constexpr double class_jpeg_bits_per_s = 2.6e6;
constexpr double video_fps = 30;
constexpr double key_interval_s = 0.5;  // The least between key frames made for followers.
constexpr int most_encoders = 24;       // Some 15 MB each at 1280x720. Classes may have as many again.

bool wants_video(const Viewer& viewer) {
  return viewer.codec == Codec::h264 && !viewer.reception.straggles();
}
double bits_of(const Bytes& bytes) { return 8.0 * static_cast<double>(bytes->size()); }

}  // namespace

Broadcast::Broadcast(Services& services, bool in_class)
    : services_(services),
      in_class_(in_class),
      ladder_(in_class),
      encoder_idle_(services.timers, [this] { release_encoder(); }) {}

Broadcast::~Broadcast() { release_encoder(); }

void Broadcast::release_encoder() {
  if (std::exchange(video_, nullptr)) --services_.encoders;
}

bool Broadcast::can_encode() const {
  return video_ || services_.encoders < most_encoders * (in_class_ ? 2 : 1);
}

void Broadcast::add(Viewer& viewer) {
  viewer.reception = {};
  viewers_.push_back(&viewer);
}

void Broadcast::remove(Viewer& viewer) { std::erase(viewers_, &viewer); }

void Broadcast::set_controller(Viewer* viewer) {
  controller_ = viewer;
  if (viewer) viewer->reception.falls = 0;
  ++control_epoch_;
  seq_ = 0;
  if (still_) still_->header.seq = 0;
}

void Broadcast::set_viewport(const picture::Viewport& full) {
  governor_ = Governor(full);
  full_ = full;
}

void Broadcast::outdate() {
  ++edition_;
  still_.reset();
}

bool Broadcast::take_still_of(const Broadcast& other) {
  if (other.full_ == full_) still_ = other.still_;
  return still_.has_value();
}

int Broadcast::window_of(const Viewer& viewer) const {
  return &viewer != controller_ && viewer.codec == Codec::h264 ? 8 : 5;
}

double Broadcast::takes_motion_at_s(const Viewer& viewer, int under_way) const {
  const int in_flight = viewer.congestion.in_flight() + under_way;
  if (!viewer.visible || in_flight >= window_of(viewer)) return never;
  if (!wants_video(viewer) || !can_encode()) {
    return viewer.reception.straggles() && viewer.congestion.jpegs_in_flight() >= 2 ? never
                                                                                    : jpeg_bucket_.next_s();
  }
  if (viewer.reception.has_video || keys_under_way_ > 0 || &viewer == controller_) return -never;
  // A key frame costs everyone, so it waits until the follower has room for what comes after it.
  return 2 * viewer.congestion.in_flight() <= window_of(viewer) ? key_at_s_ + key_interval_s : never;
}

Readiness Broadcast::readiness() const {
  constexpr double patience_s = 0.5;
  Readiness ready;
  // One frame is drawn while the one before is encoded.
  if (under_way_ >= 2) return ready;
  if (std::ranges::any_of(viewers_, [&](const Viewer* viewer) {
        return viewer->visible && viewer->congestion.in_flight() + under_way_ <= window_of(*viewer);
      })) {
    ready.still_s = still_bucket_.next_s();
  }

  const bool is_led = controller_ != nullptr && controller_->visible;
  if (is_led) ready.motion_s = std::max(takes_motion_at_s(*controller_, under_way_), video_bucket_.next_s());
  if (ready.motion_s < never) return ready;

  // The class carries on without a controller who is away or has stalled.
  for (const Viewer* viewer : viewers_) {
    ready.motion_s = std::min(ready.motion_s, takes_motion_at_s(*viewer, under_way_));
    if (ready.motion_s == -never) break;
  }
  if (!is_led) return ready;
  const double stalled_s = controller_->congestion.silent_since_s() + patience_s;
  ready.motion_s = std::max(ready.motion_s, stalled_s);
  if (ready.motion_s == never && under_way_ == 0 && controller_->congestion.jpegs_in_flight() == 0)
    ready.stuck_s = stalled_s;
  return ready;
}

void Broadcast::waited(double wait_s) {
  // At this pace, learning from a few frames would take seconds. A frame of its own is no sign of a crowd.
  constexpr double swamped_s = 0.4;
  if (wait_s > swamped_s && under_way_ == 0) governor_.shrink_fully(services_.clock.now_s());
}

double Broadcast::video_bits_per_s() const {
  if (controller_ == nullptr || !wants_video(*controller_)) return never;
  return controller_->congestion.bits_per_s();
}

double Broadcast::jpeg_bits_per_s() const {
  const double cap = in_class_ ? class_jpeg_bits_per_s : never;
  if (controller_ == nullptr || (in_class_ && wants_video(*controller_))) return class_jpeg_bits_per_s;
  return std::min(cap, controller_->congestion.bits_per_s());
}

Broadcast::Order Broadcast::order(bool still, double wanted_fps, pipeline::Job& job) {
  outdate();
  Order order{.still = still,
              .wanted_fps = wanted_fps,
              .seq = seq_,
              .control_epoch = control_epoch_,
              .edition = edition_};
  if (still) {
    job.viewport = full_;
    job.detail = picture::Detail::still;
    job.outputs.emplace_back(pipeline::JpegOutput{});
  } else {
    job.detail = picture::Detail::motion;
    order_motion(order, job);
  }
  order.pixels = pixels_of(job.viewport);
  ++under_way_;
  return order;
}

Broadcast::Order Broadcast::order_preview(pipeline::Job& job) {
  outdate();
  job.viewport = scaled_viewport(full_, std::min(1.0, std::sqrt(smallest_frame_pixels / pixels_of(full_))));
  job.detail = picture::Detail::motion;
  job.outputs.emplace_back(pipeline::JpegOutput{{.quality = 75, .full_chroma = false}});
  ++under_way_;
  return {.preview = true,
          .without_encoder = true,
          .jpeg = 0,
          .jpeg_step = -1,
          .seq = seq_,
          .control_epoch = control_epoch_,
          .edition = edition_};
}

void Broadcast::order_motion(Order& order, pipeline::Job& job) {
  constexpr double encoder_kept_s = 3;
  constexpr double second_chance_s = 15;
  const double now_s = services_.clock.now_s();
  order.without_encoder = !can_encode();
  bool video = false;
  bool jpeg = false;
  for (Viewer* viewer : viewers_) {
    if (takes_motion_at_s(*viewer, 0) > now_s + 2 * Pacer::slack_s) continue;
    const bool as_video = wants_video(*viewer) && !order.without_encoder;
    (as_video ? video : jpeg) = true;
    order.key |= as_video && !viewer->reception.has_video && keys_under_way_ == 0;
    // A motion may last a whole lesson, and two hiccups should not.
    if (now_s > viewer->reception.fell_at_s + second_chance_s) viewer->reception.falls = 0;
  }

  const bool full_quality = controller_ != nullptr && controller_->full_quality;
  const double scale = full_quality ? 1 : governor_.scale();
  const bool full_jpeg = full_quality && !wants_video(*controller_);
  const picture::Viewport jpeg_size =
      scaled_viewport(full_, full_jpeg ? 1 : std::min(scale, ladder_.scale()));
  job.viewport = video ? scaled_viewport(full_, scale) : jpeg_size;

  if (video) {
    if (!video_) ++services_.encoders;
    if (!video_) video_ = std::make_shared<encode::Video>();
    encoder_idle_.set(now_s + encoder_kept_s);
    // What is enough at 1280x720, and more for more pixels unless a class shares the network.
    const double enough =
        class_bits_per_s *
        (in_class_ ? 1 : std::max(1.0, std::pow(pixels_of(job.viewport) / (1280 * 720), 0.75)));
    order.video = job.outputs.size();
    job.outputs.emplace_back(pipeline::VideoOutput{
        video_, {.key = order.key, .bits_per_frame = std::min(enough, video_bits_per_s()) / video_fps}});
    if (order.key) ++keys_under_way_;
  }
  if (jpeg) {
    order.jpeg = job.outputs.size();
    order.jpeg_step = ladder_.step();
    order.jpeg_bits_charged = jpeg_bits_;
    jpeg_bucket_.spend(jpeg_bits_, jpeg_bits_per_s(), now_s);
    job.outputs.emplace_back(pipeline::JpegOutput{
        {.quality = ladder_.quality(), .full_chroma = false}, jpeg_size.width_px, jpeg_size.height_px});
  }
}

Broadcast::Frame Broadcast::frame_of(const Order& order, const pipeline::Encoded& encoded,
                                     Codec codec) const {
  return {{.codec = codec,
           .key = encoded.key,
           .still = order.still,
           .width = encoded.width,
           .height = encoded.height,
           .number = frame_number_,
           .seq = order.control_epoch == control_epoch_ ? order.seq : 0},
          encoded.bytes};
}

void Broadcast::deliver(const Order& order, const pipeline::Result& result) {
  --under_way_;
  if (order.key) --keys_under_way_;
  if (result.error) {
    // The encoder may have taken a frame that nobody will get.
    for (Viewer* viewer : viewers_) viewer->reception.has_video = false;
    return;
  }
  ++frame_number_;
  ++services_.metrics.frames_drawn;
  if (order.still) return deliver_still(order, result.outputs.at(0));
  if (order.jpeg) deliver_jpeg(order, frame_of(order, result.outputs.at(*order.jpeg), Codec::jpeg));
  if (order.video) deliver_video(frame_of(order, result.outputs.at(*order.video), Codec::h264));
  // A first picture may have compiled shaders, which says nothing of those that follow.
  if (!order.preview) learn_from(order, result);
}

void Broadcast::deliver_still(const Order& order, const pipeline::Encoded& encoded) {
  const double link_bits_per_s = controller_ != nullptr ? controller_->congestion.bits_per_s() : never;
  still_bucket_.spend(bits_of(encoded.bytes), std::min(class_bits_per_s, link_bits_per_s),
                      services_.clock.now_s());
  still_ = frame_of(order, encoded, Codec::jpeg);
  for (Viewer* viewer : viewers_) {
    viewer->reception.has_still = false;
    viewer->reception.falls = 0;
    catch_up(*viewer);
  }
  if (order.edition != edition_) still_.reset();
}

void Broadcast::catch_up(Viewer& viewer) {
  if (!still_ || viewer.reception.has_still || !viewer.visible) return;
  if (viewer.congestion.in_flight() > window_of(viewer)) return;
  viewer.reception.has_still = true;
  send(viewer, *still_);
}

void Broadcast::deliver_video(const Frame& frame) {
  const double now_s = services_.clock.now_s();
  if (frame.header.key) key_at_s_ = now_s;
  video_bucket_.spend(bits_of(frame.bytes), video_bits_per_s(), now_s);
  for (Viewer* viewer : viewers_) {
    Reception& reception = viewer->reception;
    const bool watches = viewer->visible && wants_video(*viewer);
    const bool had_video = reception.has_video;
    reception.has_video =
        watches && (had_video || frame.header.key) && viewer->congestion.in_flight() < window_of(*viewer);
    if (reception.has_video) {
      send(*viewer, frame);
    } else if (watches) {
      ++services_.metrics.frames_dropped;
      if (had_video && viewer != controller_) {
        ++reception.falls;
        reception.fell_at_s = now_s;
      }
    }
  }
}

void Broadcast::deliver_jpeg(const Order& order, const Frame& frame) {
  // On a narrow link, 30 frames a second would leave each too small to read.
  const double wanted_fps = std::clamp(jpeg_bits_per_s() / 130e3, 12.0, 30.0);
  jpeg_bits_ = bits_of(frame.bytes);
  jpeg_bucket_.correct(jpeg_bits_ - order.jpeg_bits_charged, jpeg_bits_per_s());
  ladder_.observe(order.jpeg_step, jpeg_bits_, jpeg_bits_per_s() / wanted_fps);
  for (Viewer* viewer : viewers_) {
    if (!viewer->visible || (wants_video(*viewer) && !order.without_encoder)) continue;
    if (takes_motion_at_s(*viewer, 0) < never) {
      send(*viewer, frame);
    } else {
      ++services_.metrics.frames_dropped;
    }
  }
}

void Broadcast::learn_from(const Order& order, const pipeline::Result& result) {
  if (order.pixels >= smallest_frame_pixels) {
    const double small_frame_s = time_at_size(result.draw_s, order.pixels, smallest_frame_pixels);
    services_.small_frame_s = std::lerp(services_.small_frame_s, std::min(small_frame_s, 0.25), 0.02);
  }
  if (controller_ != nullptr && controller_->full_quality) return;
  governor_.observe({.time_s = std::max(result.waited_s + result.draw_s, result.encode_s),
                     .pixels = order.pixels,
                     .allowed_bits = video_bits_per_s() / video_fps,
                     .wanted_fps = order.wanted_fps},
                    services_.clock.now_s());
}

void Broadcast::send(Viewer& viewer, const Frame& frame) {
  ++services_.metrics.frames_sent;
  services_.metrics.frame_bytes_sent += frame.bytes->size();
  viewer.send_frame(frame.header, frame.bytes, services_.clock.now_s());
}

}  // namespace orrery::session
