#include "render/encode/video.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <stdexcept>
#include <vector>

#include <x264.h>

#include "render/encode/planes.hpp"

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

[[noreturn]] void refuse_video_size(int width, int height) {
  throw std::runtime_error("H.264 cannot hold a picture of " + std::to_string(width) + "x" +
                           std::to_string(height));
}

x264_param_t stream_settings(int width, int height, const VideoOptions& options) {
  // x264 would refuse these too, but it leaks when it does.
  if (width <= 0 || height <= 0 || width % 2 != 0 || height % 2 != 0) refuse_video_size(width, height);
  x264_param_t settings;
  x264_param_default_preset(&settings, "ultrafast", "zerolatency");
  settings.i_log_level = X264_LOG_NONE;
  settings.i_width = width;
  settings.i_height = height;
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

  // H.264 tables E-3 to E-5. The matrix and range are those of to_planes().
  settings.vui.b_fullrange = 0;
  settings.vui.i_colorprim = 1;  // BT.709, which sRGB shares
  settings.vui.i_transfer = 13;  // sRGB
  settings.vui.i_colmatrix = 1;  // BT.709
  x264_param_apply_profile(&settings, "baseline");
  return settings;
}

}  // namespace

struct Video::State {
  State(int width, int height, const VideoOptions& options)
      : settings(stream_settings(width, height, options)),
        encoder(x264_encoder_open(&settings), x264_encoder_close),
        planes(static_cast<std::size_t>(width) * height * 3 / 2),
        bits_per_frame(options.bits_per_frame) {
    if (!encoder) refuse_video_size(width, height);
  }

  x264_picture_t convert(const picture::Image& image) {
    const std::size_t luma_bytes = planes.size() / 3 * 2;
    x264_picture_t frame;
    x264_picture_init(&frame);
    frame.i_pts = frames++;
    frame.img = {.i_csp = X264_CSP_I420,
                 .i_plane = 3,
                 .i_stride = {image.width, image.width / 2, image.width / 2},
                 .plane = {planes.data(), &planes[luma_bytes], &planes[luma_bytes + luma_bytes / 4]}};
    to_planes(image, frame.img.plane[0], frame.img.plane[1], frame.img.plane[2]);
    return frame;
  }

  x264_param_t settings;
  std::unique_ptr<x264_t, decltype(&x264_encoder_close)> encoder;
  std::vector<std::uint8_t> planes;
  double bits_per_frame;
  std::int64_t frames = 0;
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

  x264_picture_t input = state_->convert(image);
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
