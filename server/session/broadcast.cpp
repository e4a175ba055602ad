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

bool wants_video(const Viewer& viewer) {
  return viewer.codec == Codec::h264 && !viewer.reception.straggles();
}
double bits_of(const Bytes& bytes) { return 8.0 * static_cast<double>(bytes->size()); }

}  // namespace

Broadcast::Broadcast(Services& services, bool in_class)
    : services_(services),
      in_class_(in_class),
      ladder_(in_class),
      encoder_idle_(services.timers, [this] { release_encoders(); }) {}

Broadcast::~Broadcast() { release_encoders(); }

void Broadcast::release_encoders() {
  for (Feed& feed : feeds_) services_.encoders -= std::exchange(feed.video, nullptr) ? 1 : 0;
}

bool Broadcast::can_encode() const {
  if (hurried_) return false;
  return feeds_[0].video || feeds_[1].video ||
         services_.encoders < services_.limits.most_encoders() * (in_class_ ? 2 : 1);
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
  if (!still_) return;
  for (std::optional<Frame>& print : still_->prints) {
    if (print) print->header.seq = 0;
  }
}

void Broadcast::set_viewport(const picture::Viewport& full) {
  governor_ = Governor(full);
  full_ = full;
}

void Broadcast::outdate() {
  ++edition_;
  still_.reset();
}

bool Broadcast::take_still_of(const Broadcast& other, const Viewer& viewer, std::uint64_t cut) {
  if (other.full_ != full_ || !other.still_ || other.has_still_only_for_others(viewer)) return false;
  still_ = other.still_;
  still_->note.set_cut(cut);
  return true;
}

int Broadcast::window_of(const Viewer& viewer) const {
  if (&viewer == controller_ || viewer.codec != Codec::h264) return 5;
  // The page acknowledges three at a time.
  return viewer.features.camera ? 11 : 8;
}

double Broadcast::takes_motion_at_s(const Viewer& viewer, int under_way) const {
  const int in_flight = viewer.congestion.in_flight() + under_way;
  if (!viewer.visible || in_flight >= window_of(viewer)) return never;
  if (!wants_video(viewer) || !can_encode()) {
    return viewer.reception.straggles() && viewer.congestion.jpegs_in_flight() >= 2 ? never
                                                                                    : jpeg_bucket_.next_s();
  }
  const Feed& feed = feeds_[viewer.features.labels];
  if (viewer.reception.has_video || feed.keys_under_way > 0 || &viewer == controller_) return -never;
  // A key frame costs everyone, so it waits until the follower has room for what comes after it.
  return 2 * viewer.congestion.in_flight() <= window_of(viewer) ? feed.key_at_s + key_interval_s : never;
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

void Broadcast::waited(double wait_s, int rivals) {
  // At this pace, learning from a few frames would take seconds. A frame of its own is no sign of a crowd.
  constexpr double swamped_s = 0.4;
  // Nor may a class that starts all at once make an encoder each, at full size, before it has learnt.
  constexpr double throng_pixels = 1e7;
  const double now_s = services_.clock.now_s();
  const bool joins_throng =
      now_s > std::exchange(waited_at_s_, now_s) + 1 && rivals * pixels_of(full_) > throng_pixels;
  if (joins_throng) usual_wait_s_ = swamped_s / 2;
  if ((wait_s > swamped_s || joins_throng) && under_way_ == 0) governor_.shrink_fully(now_s);
  // With few frames a second, bits are to spare and time is not, and JPEG takes a fifth of the time.
  constexpr double hurry_from_s = 0.05;
  constexpr double hurry_until_s = 0.02;
  usual_wait_s_ = std::lerp(usual_wait_s_, std::min(wait_s, swamped_s), 0.15);
  const bool has_bits =
      controller_ != nullptr && controller_->congestion.bits_per_s() > class_jpeg_bits_per_s;
  hurried_ = usual_wait_s_ > (hurried_ ? hurry_until_s : hurry_from_s) && viewers_.size() == 1 && has_bits &&
             !controller_->full_quality;
  // An idle encoder holds megabytes, and memory peaks in a crowd. The next one starts with a key frame.
  if (hurried_) release_encoders();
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
  Order order{.still = still, .wanted_fps = wanted_fps, .control_epoch = control_epoch_, .edition = edition_};
  if (still) {
    job.viewport = full_;
    job.detail = picture::Detail::still;
    order_jpegs(order, {}, job);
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
  Order order{.preview = true,
              .without_encoder = true,
              .jpeg_step = -1,
              .control_epoch = control_epoch_,
              .edition = edition_};
  order_jpegs(order, {{.quality = 75, .full_chroma = false}}, job);
  ++under_way_;
  return order;
}

/// In each form that a viewer needs.
void Broadcast::order_jpegs(Order& order, const pipeline::JpegOutput& jpeg, pipeline::Job& job) const {
  for (const Viewer* viewer : viewers_) {
    std::optional<std::size_t>& place = order.prints[viewer->features.labels].jpeg;
    if (place) continue;
    place = job.outputs.size();
    job.outputs.push_back({jpeg, viewer->features.labels});
  }
}

/// Past so many viewers to a core, copying a frame to each costs more than drawing it.
double Broadcast::affordable_pixels() const {
  return std::ssize(viewers_) > 750L * services_.limits.cores ? smallest_frame_pixels : most_pixels;
}

void Broadcast::order_motion(Order& order, pipeline::Job& job) {
  constexpr double encoder_kept_s = 3;
  constexpr double second_chance_s = 15;
  const double now_s = services_.clock.now_s();
  order.without_encoder = !can_encode();
  std::array<bool, 2> video{};
  std::array<bool, 2> jpeg{};
  for (Viewer* viewer : viewers_) {
    if (takes_motion_at_s(*viewer, 0) > now_s + 2 * Pacer::slack_s) continue;
    const bool as_video = wants_video(*viewer) && !order.without_encoder;
    const bool bare = viewer->features.labels;
    (as_video ? video : jpeg)[bare] = true;
    order.prints[bare].key |= as_video && !viewer->reception.has_video && feeds_[bare].keys_under_way == 0;
    // A motion may last a whole lesson, and two hiccups should not.
    if (now_s > viewer->reception.fell_at_s + second_chance_s) viewer->reception.falls = 0;
  }

  const bool full_quality = controller_ != nullptr && controller_->full_quality;
  const double scale =
      full_quality
          ? 1
          : std::min(governor_.scale(),
                     std::sqrt(std::min(most_motion_pixels_, affordable_pixels()) / pixels_of(full_)));
  const bool full_jpeg = full_quality && !wants_video(*controller_);
  const picture::Viewport jpeg_size =
      scaled_viewport(full_, full_jpeg ? 1 : std::min(scale, ladder_.scale()));
  job.viewport = video[0] || video[1] ? scaled_viewport(full_, scale) : jpeg_size;

  // What is enough at 1280x720, and more for more pixels unless a class shares the network.
  const double enough =
      class_bits_per_s *
      (in_class_ ? 1 : std::max(1.0, std::pow(pixels_of(job.viewport) / (1280 * 720), 0.75)));
  const double frame_bits = std::min(enough, video_bits_per_s()) / video_fps;
  for (const bool bare : {false, true}) {
    Feed& feed = feeds_[bare];
    Order::Print& print = order.prints[bare];
    if (video[bare]) {
      if (!feed.video) ++services_.encoders;
      if (!feed.video) feed.video = std::make_shared<encode::Video>();
      encoder_idle_.set(now_s + encoder_kept_s);
      print.video = job.outputs.size();
      const double bits = bare ? std::max(frame_bits - note_bits_, frame_bits / 2) : frame_bits;
      job.outputs.push_back(
          {pipeline::VideoOutput{feed.video, {.key = print.key, .bits_per_frame = bits}}, bare});
      if (print.key) ++feed.keys_under_way;
    }
    if (jpeg[bare]) {
      print.jpeg = job.outputs.size();
      job.outputs.push_back(
          {pipeline::JpegOutput{
               {.quality = std::min(ladder_.quality(), hurried_ ? 65 : 100), .full_chroma = false},
               jpeg_size.width_px,
               jpeg_size.height_px},
           bare});
    }
  }
  if (jpeg[0] || jpeg[1]) {
    order.jpeg_step = ladder_.step();
    order.jpeg_bits_charged = jpeg_bits_;
    jpeg_bucket_.spend(jpeg_bits_, jpeg_bits_per_s(), now_s);
  }
}

void Broadcast::deliver(const Order& order, const pipeline::Result& result, FrameNote note,
                        std::uint32_t seq) {
  --under_way_;
  for (const bool bare : {false, true}) feeds_[bare].keys_under_way -= order.prints[bare].key ? 1 : 0;
  if (result.error) {
    // The encoder may have taken a frame that nobody will get.
    for (Viewer* viewer : viewers_) viewer->reception.has_video = false;
    return;
  }
  ++frame_number_;
  ++services_.metrics.frames_drawn;

  const auto frame_at = [&](std::optional<std::size_t> place, Codec codec) -> std::optional<Frame> {
    if (!place) return std::nullopt;
    const pipeline::Encoded& encoded = result.outputs.at(*place);
    return Frame{{.codec = codec,
                  .key = encoded.key,
                  .still = order.still,
                  .width = encoded.width,
                  .height = encoded.height,
                  .number = frame_number_,
                  .seq = order.control_epoch == control_epoch_ ? seq : 0},
                 encoded.bytes};
  };
  if (order.still) {
    return deliver_still(
        order, {{frame_at(order.prints[0].jpeg, Codec::jpeg), frame_at(order.prints[1].jpeg, Codec::jpeg)},
                std::move(note)});
  }
  for (const bool bare : {false, true}) {
    if (const auto frame = frame_at(order.prints[bare].jpeg, Codec::jpeg))
      deliver_jpeg(order, *frame, bare, note);
    if (const auto frame = frame_at(order.prints[bare].video, Codec::h264)) deliver_video(*frame, bare, note);
  }
  note_bits_ = 8.0 * static_cast<double>(note.most_bytes());
  charge_for(order, result);
  // A first picture may have compiled shaders, which says nothing of those that follow.
  if (!order.preview) learn_from(order, result);
}

/// No viewer gets both forms, so the larger counts.
void Broadcast::charge_for(const Order& order, const pipeline::Result& result) {
  const auto most_bits = [&](std::optional<std::size_t> Order::Print::* format) {
    double bits = 0;
    for (const Order::Print& print : order.prints) {
      if (print.*format)
        bits = std::max(bits, bits_of(result.outputs.at(*(print.*format)).bytes) + note_bits_);
    }
    return bits;
  };
  if (const double bits = most_bits(&Order::Print::video); bits > 0)
    video_bucket_.spend(bits, video_bits_per_s(), services_.clock.now_s());
  if (const double bits = most_bits(&Order::Print::jpeg); bits > 0) {
    // On a narrow link, 30 frames a second would leave each too small to read.
    const double wanted_fps = std::clamp(jpeg_bits_per_s() / 130e3, 12.0, 30.0);
    jpeg_bits_ = bits;
    jpeg_bucket_.correct(jpeg_bits_ - order.jpeg_bits_charged, jpeg_bits_per_s());
    ladder_.observe(order.jpeg_step, jpeg_bits_, jpeg_bits_per_s() / wanted_fps);
  }
}

void Broadcast::deliver_still(const Order& order, Still still) {
  const double link_bits_per_s = controller_ != nullptr ? controller_->congestion.bits_per_s() : never;
  const Frame& either = still.prints[0] ? *still.prints[0] : *still.prints[1];
  still_bucket_.spend(bits_of(either.bytes), std::min(class_bits_per_s, link_bits_per_s),
                      services_.clock.now_s());
  still_ = std::move(still);
  for (Viewer* viewer : viewers_) {
    viewer->reception.has_still = false;
    viewer->reception.falls = 0;
    catch_up(*viewer);
  }
  if (order.edition != edition_) still_.reset();
}

void Broadcast::catch_up(Viewer& viewer) {
  if (!still_ || viewer.reception.has_still || !viewer.visible || has_still_only_for_others(viewer)) return;
  if (viewer.congestion.in_flight() > window_of(viewer)) return;
  viewer.reception.has_still = true;
  send(viewer, *still_->prints[viewer.features.labels], still_->note);
}

void Broadcast::deliver_video(const Frame& frame, bool bare, FrameNote& note) {
  const double now_s = services_.clock.now_s();
  if (frame.header.key) feeds_[bare].key_at_s = now_s;
  for (Viewer* viewer : viewers_) {
    if (viewer->features.labels != bare) continue;
    Reception& reception = viewer->reception;
    const bool watches = viewer->visible && wants_video(*viewer);
    const bool had_video = reception.has_video;
    reception.has_video =
        watches && (had_video || frame.header.key) && viewer->congestion.in_flight() < window_of(*viewer);
    if (reception.has_video) {
      send(*viewer, frame, note);
    } else if (watches) {
      ++services_.metrics.frames_dropped;
      if (had_video && viewer != controller_) {
        ++reception.falls;
        reception.fell_at_s = now_s;
      }
    }
  }
}

void Broadcast::deliver_jpeg(const Order& order, const Frame& frame, bool bare, FrameNote& note) {
  for (Viewer* viewer : viewers_) {
    if (viewer->features.labels != bare || !viewer->visible ||
        (wants_video(*viewer) && !order.without_encoder))
      continue;
    if (takes_motion_at_s(*viewer, 0) < never) {
      send(*viewer, frame, note);
    } else {
      ++services_.metrics.frames_dropped;
    }
  }
}

void Broadcast::learn_from(const Order& order, const pipeline::Result& result) {
  if (order.pixels >= smallest_frame_pixels) {
    const double small_frame_s = time_at_size(result.share_s, order.pixels, smallest_frame_pixels);
    services_.small_frame_s = std::lerp(services_.small_frame_s, std::min(small_frame_s, 0.25), 0.02);
  }
  if (controller_ != nullptr && controller_->full_quality) return;
  governor_.observe({.time_s = std::max(result.waited_s + result.draw_s, result.encode_s),
                     .pixels = order.pixels,
                     .allowed_bits = video_bits_per_s() / video_fps,
                     .wanted_fps = order.wanted_fps},
                    services_.clock.now_s());
}

void Broadcast::send(Viewer& viewer, const Frame& frame, FrameNote& note) {
  Bytes words = note.for_viewer(viewer);
  ++services_.metrics.frames_sent;
  services_.metrics.frame_bytes_sent += frame.bytes->size() + (words ? words->size() : 0);
  viewer.send_frame(frame.header, frame.bytes, std::move(words), services_.clock.now_s());
}

}  // namespace orrery::session
