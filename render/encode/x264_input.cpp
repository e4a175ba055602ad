#include "render/encode/x264_input.hpp"

#include <stdexcept>
#include <string>

#include "render/encode/planes.hpp"

namespace orrery::encode {

void refuse_video_size(int width, int height) {
  throw std::runtime_error("H.264 cannot hold a picture of " + std::to_string(width) + "x" +
                           std::to_string(height));
}

x264_param_t x264_settings(int width, int height, const char* preset, const char* tune) {
  // x264 would refuse these too, but it leaks when it does.
  if (width <= 0 || height <= 0 || width % 2 != 0 || height % 2 != 0) refuse_video_size(width, height);
  x264_param_t settings;
  x264_param_default_preset(&settings, preset, tune);
  settings.i_log_level = X264_LOG_NONE;
  settings.i_width = width;
  settings.i_height = height;
  // H.264 tables E-3 to E-5. The matrix and range are those of to_planes().
  settings.vui.b_fullrange = 0;
  settings.vui.i_colorprim = 1;  // BT.709, which sRGB shares
  settings.vui.i_transfer = 13;  // sRGB
  settings.vui.i_colmatrix = 1;  // BT.709
  return settings;
}

x264_picture_t X264Input::next(const picture::Image& image) {
  const std::size_t luma_bytes = static_cast<std::size_t>(image.width) * image.height;
  planes_.resize(luma_bytes * 3 / 2);
  x264_picture_t frame;
  x264_picture_init(&frame);
  frame.i_pts = frames_++;
  frame.img = {.i_csp = X264_CSP_I420,
               .i_plane = 3,
               .i_stride = {image.width, image.width / 2, image.width / 2},
               .plane = {planes_.data(), &planes_[luma_bytes], &planes_[luma_bytes + luma_bytes / 4]}};
  to_planes(image, frame.img.plane[0], frame.img.plane[1], frame.img.plane[2]);
  return frame;
}

}  // namespace orrery::encode
