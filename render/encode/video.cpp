#include "render/encode/video.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "render/encode/x264_input.hpp"

namespace orrery::encode {
namespace {

// Frames come when something moves, so the stream's own time counts frames and budgets are per frame.
constexpr int nominal_fps = 30;

void set_ceiling(x264_param_t& settings, double bits_per_frame) {
  constexpr double buffered_frames = 6;
  const double kilobits = std::max(bits_per_frame / 1000, 1.0);
  settings.rc.i_vbv_max_bitrate = static_cast<int>(kilobits * nominal_fps);
  settings.rc.i_vbv_buffer_size = static_cast<int>(kilobits * buffered_frames);
}

x264_param_t stream_settings(int width, int height, const VideoOptions& options) {
  x264_param_t settings = x264_settings(width, height, "ultrafast", "zerolatency");
  settings.i_fps_num = nominal_fps;
  settings.i_fps_den = 1;
  settings.i_threads = options.threads;
  settings.i_keyint_max = X264_KEYINT_MAX_INFINITE;
  settings.b_repeat_headers = 1;
  // A turning globe moves by fractions of a pixel. Following them gains over 2 dB, and with fewer bits.
  settings.analyse.i_subpel_refine = 1;
  settings.b_deblocking_filter = 1;
  settings.rc.i_rc_method = X264_RC_CRF;
  settings.rc.f_rf_constant = 27;
  set_ceiling(settings, options.bits_per_frame);
  x264_param_apply_profile(&settings, "baseline");
  return settings;
}

}  // namespace

struct Video::State {
  State(int width, int height, const VideoOptions& options)
      : settings(stream_settings(width, height, options)),
        encoder(x264_encoder_open(&settings), x264_encoder_close),
        bits_per_frame(options.bits_per_frame) {
    if (!encoder) refuse_video_size(width, height);
  }

  x264_param_t settings;
  std::unique_ptr<x264_t, decltype(&x264_encoder_close)> encoder;
  X264Input input;
  double bits_per_frame;
};

Video::Video() = default;
Video::~Video() = default;

VideoFrame Video::encode(const picture::Image& image, const VideoOptions& options) {
  if (!state_ || state_->settings.i_width != image.width || state_->settings.i_height != image.height) {
    state_.reset();
    state_ = std::make_unique<State>(image.width, image.height, options);
  }
  if (std::abs(options.bits_per_frame / state_->bits_per_frame - 1) > 0.05) {
    state_->bits_per_frame = options.bits_per_frame;
    set_ceiling(state_->settings, options.bits_per_frame);
    x264_encoder_reconfig(state_->encoder.get(), &state_->settings);
  }

  x264_picture_t input = state_->input.next(image);
  input.i_type = options.key ? X264_TYPE_IDR : X264_TYPE_AUTO;
  x264_picture_t output;
  x264_nal_t* units = nullptr;
  int count = 0;
  if (x264_encoder_encode(state_->encoder.get(), &units, &count, &input, &output) <= 0) {
    state_.reset();
    throw std::runtime_error("H.264 encoding failed");
  }
  VideoFrame frame{.key = output.b_keyframe != 0};
  for (int i = 0; i < count; ++i) {
    // The only SEI is x264's list of its own settings.
    if (units[i].i_type == NAL_SEI) continue;
    frame.bytes.append(reinterpret_cast<const char*>(units[i].p_payload), units[i].i_payload);
  }
  return frame;
}

}  // namespace orrery::encode
