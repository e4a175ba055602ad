#include "render/encode/film.hpp"

#include <algorithm>
#include <cstdint>
#include <stdexcept>
#include <vector>

#include "render/encode/x264_input.hpp"

namespace orrery::encode {
namespace {

x264_param_t film_settings(const FilmFormat& format, const FilmOptions& options) {
  x264_param_t settings = x264_settings(format.width, format.height, "veryfast", nullptr);
  settings.i_fps_num = format.fps;
  settings.i_fps_den = 1;
  settings.b_vfr_input = 0;
  settings.i_threads = options.threads;
  settings.i_keyint_max = 4 * format.fps;  // For seeking.
  settings.b_repeat_headers = 0;
  settings.rc.i_rc_method = X264_RC_CRF;
  settings.rc.f_rf_constant = 14;
  // Every frame should stand for a snapshot, so those that others do not build on are hardly cheaper. Thin
  // coloured lines and stars have lost enough colour to 4:2:0 already.
  settings.rc.f_qcompress = 0.8F;
  settings.analyse.b_psy = 0;
  settings.analyse.i_chroma_qp_offset = -2;
  if (options.most_bytes > 0) {
    // The buffer adds two seconds' worth.
    const double seconds = 2 + static_cast<double>(format.frames) / format.fps;
    const double kilobits_per_s = static_cast<double>(options.most_bytes) * 8 / 1000 / seconds;
    settings.rc.i_vbv_max_bitrate = static_cast<int>(std::clamp(kilobits_per_s, 1.0, 25'000.0));
    settings.rc.i_vbv_buffer_size = 2 * settings.rc.i_vbv_max_bitrate;
  }
  x264_param_apply_profile(&settings, "high");
  return settings;
}

std::vector<std::uint8_t> parameter_sets(x264_t* encoder) {
  x264_nal_t* units = nullptr;
  int count = 0;
  if (encoder == nullptr || x264_encoder_headers(encoder, &units, &count) < 0) {
    throw std::runtime_error("The H.264 encoder did not start");
  }
  std::vector<std::uint8_t> bytes;
  for (const x264_nal_t& unit : std::span(units, count)) {
    if (unit.i_type != NAL_SEI) bytes.insert(bytes.end(), unit.p_payload, unit.p_payload + unit.i_payload);
  }
  return bytes;
}

}  // namespace

struct Film::State {
  State(std::ostream& file, const FilmFormat& format, const FilmOptions& options)
      : settings(film_settings(format, options)),
        encoder(x264_encoder_open(&settings), x264_encoder_close),
        writer(file, format, parameter_sets(encoder.get())),
        frames_left(format.frames) {}

  /// Null takes out a frame that the encoder has held back.
  void encode(x264_picture_t* frame) {
    x264_picture_t output;
    x264_nal_t* units = nullptr;
    int count = 0;
    const int size = x264_encoder_encode(encoder.get(), &units, &count, frame, &output);
    if (size < 0) throw std::runtime_error("H.264 encoding failed");
    if (size == 0) return;
    // A frame's units lie one after another.
    writer.add({{units->p_payload, static_cast<std::size_t>(size)},
                output.i_pts,
                output.i_dts,
                output.b_keyframe != 0});
  }

  x264_param_t settings;
  std::unique_ptr<x264_t, decltype(&x264_encoder_close)> encoder;
  Mp4Writer writer;
  X264Input input;
  int frames_left;
};

Film::Film(std::ostream& file, const FilmFormat& format, const FilmOptions& options)
    : state_(std::make_unique<State>(file, format, options)) {}

Film::~Film() = default;

void Film::add(const picture::Image& image) {
  x264_picture_t frame = state_->input.next(image);
  state_->encode(&frame);
  if (--state_->frames_left > 0) return;
  while (x264_encoder_delayed_frames(state_->encoder.get()) > 0) state_->encode(nullptr);
  state_->writer.finish();
}

}  // namespace orrery::encode
