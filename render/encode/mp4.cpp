#include "render/encode/mp4.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <ostream>
#include <stdexcept>
#include <string>

#include <dlfcn.h>

extern "C" {
#include <libavformat/avformat.h>
#include <libavutil/opt.h>
}

namespace orrery::encode {
namespace {

constexpr const char* avformat_file = "libavformat.so." AV_STRINGIFY(LIBAVFORMAT_VERSION_MAJOR);

/// From libavformat, or from a library that it needs.
void* ffmpeg_symbol(const char* name) {
  static void* const library = dlopen(avformat_file, RTLD_LAZY | RTLD_LOCAL);
  void* symbol = library != nullptr ? dlsym(library, name) : nullptr;
  if (symbol == nullptr) {
    throw std::runtime_error(std::string("Clips need FFmpeg's ") + avformat_file +
                             ", which is not installed");
  }
  return symbol;
}

#define ORRERY_FFMPEG(name) reinterpret_cast<decltype(&(name))>(ffmpeg_symbol(#name))

void check_muxing(int result) {
  if (result >= 0) return;
  std::array<char, 128> cause{};
  ORRERY_FFMPEG(av_strerror)(result, cause.data(), cause.size());
  throw std::runtime_error(std::string("The MP4 file cannot be written: ") + cause.data());
}

template <typename Thing>
Thing* allocated_by_ffmpeg(Thing* thing) {
  if (thing == nullptr) throw std::bad_alloc();
  return thing;
}

int stream_failure() { return AVERROR(errno != 0 ? errno : EIO); }

/// `Byte` is const from FFmpeg 7 on.
template <typename Byte>
int write_to_stream(void* stream, Byte* bytes, int count) {
  auto& file = *static_cast<std::ostream*>(stream);
  return file.write(reinterpret_cast<const char*>(bytes), count).flush() ? count : stream_failure();
}

/// The muxer leaves room for the index by seeking past the end, which a stream in memory cannot do.
std::int64_t seek_in_stream(void* stream, std::int64_t offset, int whence) {
  if (whence != SEEK_SET) return AVERROR(ENOSYS);
  auto& file = *static_cast<std::ostream*>(stream);
  const std::int64_t missing = offset - file.seekp(0, std::ios::end).tellp();
  if (missing > 0) file << std::string(missing, '\0');
  return file.seekp(offset) ? offset : stream_failure();
}

}  // namespace

struct Mp4Writer::State {
  ~State() {
    if (context == nullptr) return;
    AVIOContext* output = context->pb;
    ORRERY_FFMPEG(avformat_free_context)(context);
    if (output != nullptr) ORRERY_FFMPEG(av_free)(output->buffer);
    ORRERY_FFMPEG(avio_context_free)(&output);
    ORRERY_FFMPEG(av_packet_free)(&packet);
  }

  AVFormatContext* context = nullptr;
  AVPacket* packet = nullptr;
  std::int64_t ticks_per_frame = 1;
};

Mp4Writer::Mp4Writer(std::ostream& file, const FilmFormat& format, std::span<const std::uint8_t> headers)
    : state_(std::make_unique<State>()) {
  ORRERY_FFMPEG(av_log_set_level)(AV_LOG_QUIET);
  check_muxing(ORRERY_FFMPEG(avformat_alloc_output_context2)(&state_->context, nullptr, "mp4", nullptr));
  AVFormatContext& context = *state_->context;
  const auto zeroed = [](std::size_t count) {
    return static_cast<std::uint8_t*>(allocated_by_ffmpeg(ORRERY_FFMPEG(av_mallocz)(count)));
  };
  constexpr int buffer_bytes = 65536;
  context.pb = allocated_by_ffmpeg(ORRERY_FFMPEG(avio_alloc_context)(
      zeroed(buffer_bytes), buffer_bytes, 1, &file, nullptr, write_to_stream, seek_in_stream));
  state_->packet = allocated_by_ffmpeg(ORRERY_FFMPEG(av_packet_alloc)());

  AVStream& track = *allocated_by_ffmpeg(ORRERY_FFMPEG(avformat_new_stream)(&context, nullptr));
  track.time_base = {1, format.fps};
  track.avg_frame_rate = {format.fps, 1};
  AVCodecParameters& codec = *track.codecpar;
  codec.codec_type = AVMEDIA_TYPE_VIDEO;
  codec.codec_id = AV_CODEC_ID_H264;
  codec.width = format.width;
  codec.height = format.height;
  codec.color_range = AVCOL_RANGE_MPEG;
  codec.color_primaries = AVCOL_PRI_BT709;
  codec.color_trc = AVCOL_TRC_IEC61966_2_1;
  codec.color_space = AVCOL_SPC_BT709;
  codec.extradata = zeroed(headers.size() + AV_INPUT_BUFFER_PADDING_SIZE);
  codec.extradata_size = static_cast<int>(headers.size());
  std::ranges::copy(headers, codec.extradata);

  // A frame has at most: 4 bytes of size, 8 of reordering, 4 as a key, and 20 as a chunk of its own.
  const std::int64_t index_bytes = 2048 + 36 * std::int64_t{format.frames};
  check_muxing(ORRERY_FFMPEG(av_opt_set_int)(context.priv_data, "moov_size", index_bytes, 0));
  check_muxing(ORRERY_FFMPEG(avformat_write_header)(&context, nullptr));
  // The muxer has chosen a finer unit.
  state_->ticks_per_frame = track.time_base.den / (std::int64_t{track.time_base.num} * format.fps);
}

Mp4Writer::~Mp4Writer() = default;

void Mp4Writer::add(const Sample& sample) {
  AVPacket& packet = *state_->packet;
  packet.data = const_cast<std::uint8_t*>(sample.bytes.data());
  packet.size = static_cast<int>(sample.bytes.size());
  packet.pts = sample.shown_at * state_->ticks_per_frame;
  packet.dts = sample.decoded_at * state_->ticks_per_frame;
  packet.duration = state_->ticks_per_frame;
  packet.flags = sample.key ? AV_PKT_FLAG_KEY : 0;
  check_muxing(ORRERY_FFMPEG(av_write_frame)(state_->context, &packet));
}

void Mp4Writer::finish() { check_muxing(ORRERY_FFMPEG(av_write_trailer)(state_->context)); }

#undef ORRERY_FFMPEG

}  // namespace orrery::encode
