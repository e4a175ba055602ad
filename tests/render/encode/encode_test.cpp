// What the encoders write is judged by FFmpeg.
#include <array>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <random>

#include <gmock/gmock.h>
#include <unistd.h>

#include "render/encode/planes.hpp"
#include "render/encode/still.hpp"
#include "render/encode/video.hpp"

namespace orrery::encode {
namespace {

using testing::ContainsRegex;

std::string ffmpeg(const std::string& input, const std::string& arguments) {
  const auto path = std::filesystem::temp_directory_path() / ("orrery-encode-" + std::to_string(getpid()));
  std::ofstream(path, std::ios::binary) << input;
  FILE* pipe = popen(("ffmpeg -nostdin -v error -i '" + path.string() + "' " + arguments).c_str(), "r");
  std::string output;
  for (int byte = 0; (byte = std::fgetc(pipe)) != EOF;) output += static_cast<char>(byte);
  EXPECT_EQ(pclose(pipe), 0);
  std::filesystem::remove(path);
  return output;
}

constexpr std::array<std::array<int, 3>, 7> patch_colours{
    {{0, 0, 0}, {8, 8, 8}, {128, 128, 128}, {255, 255, 255}, {255, 0, 0}, {0, 255, 0}, {0, 0, 255}}};
constexpr int patch_px = 32;

picture::Image patches() {
  picture::Image image{.width = patch_px * patch_colours.size(), .height = patch_px};
  image.bytes.resize(image.offset(0, image.height));
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      std::ranges::copy(patch_colours.at(x / patch_px), &image.bytes[image.offset(x, y)]);
    }
  }
  return image;
}

void expect_patches(const std::string& file, int tolerance, const std::string& filter = "") {
  const picture::Image layout = patches();
  const std::string pixels =
      ffmpeg(file, filter + " -sws_flags accurate_rnd+full_chroma_int -f rawvideo -pix_fmt rgba -");
  ASSERT_EQ(pixels.size(), layout.bytes.size());
  for (int x = patch_px / 2; const auto& colour : patch_colours) {
    for (int channel = 0; channel < 3; ++channel) {
      EXPECT_NEAR(static_cast<unsigned char>(pixels[layout.offset(x, patch_px / 2) + channel]),
                  colour.at(channel), tolerance);
    }
    x += patch_px;
  }
}

TEST(Encode, ColoursSurviveEveryFormat) {
  expect_patches(png(patches()), 0);
  expect_patches(jpeg(patches()), 2);
  expect_patches(jpeg(patches(), {.quality = 60, .full_chroma = false}), 3);
  expect_patches(Video().encode(patches()).bytes, 3);
}

TEST(Encode, VideoKeepsItsColoursInADecoderThatTakesAllAsBt709) {
  expect_patches(Video().encode(patches()).bytes, 3,
                 "-vf scale=in_color_matrix=bt709:in_range=tv:flags=accurate_rnd+full_chroma_int");
}

// The expected values are from the equations of ITU-R BT.709, part 3.
TEST(Encode, PlanesFollowBt709AndAverageChromaOverFourPixels) {
  picture::Image noise{.width = 38, .height = 6};
  noise.bytes.resize(noise.offset(0, noise.height));
  std::minstd_rand random(2);
  for (std::uint8_t& byte : noise.bytes) byte = random() % 3 == 0 ? 255 * (random() % 2) : random() % 256;
  std::array<std::uint8_t, 38 * 6> luma{};
  std::array<std::uint8_t, 19 * 3> blue{};
  std::array<std::uint8_t, 19 * 3> red{};
  to_planes(noise, luma.data(), blue.data(), red.data());
  for (int block = 0; block < 19 * 3; ++block) {
    double blue_difference = 0;
    double red_difference = 0;
    for (int corner = 0; corner < 4; ++corner) {
      const int x = block % 19 * 2 + corner % 2;
      const int y = block / 19 * 2 + corner / 2;
      const std::uint8_t* rgb = &noise.bytes[noise.offset(x, y)];
      const double light = (0.2126 * rgb[0] + 0.7152 * rgb[1] + 0.0722 * rgb[2]) / 255;
      EXPECT_NEAR(luma.at(y * 38 + x), 16 + 219 * light, 1);
      blue_difference += (rgb[2] / 255.0 - light) / 1.8556 / 4;
      red_difference += (rgb[0] / 255.0 - light) / 1.5748 / 4;
    }
    EXPECT_NEAR(blue.at(block), 128 + 224 * blue_difference, 1.5);
    EXPECT_NEAR(red.at(block), 128 + 224 * red_difference, 1.5);
  }
}

TEST(Encode, VideoTellsDecodersToHoldNothingBackAndNamesItsColours) {
  const std::string headers =
      ffmpeg(Video().encode(patches()).bytes, "-v info -c copy -bsf:v trace_headers -f null - 2>&1");
  for (const char* field :
       {"profile_idc +[01]+ = 66", "constraint_set1_flag +1", "max_num_reorder_frames +[01]+ = 0",
        "max_dec_frame_buffering +[01]+ = 1\n", "video_full_range_flag +0",
        "matrix_coefficients +[01]+ = 1\n", "transfer_characteristics +[01]+ = 13"}) {
    EXPECT_THAT(headers, ContainsRegex(field));
  }
}

TEST(Encode, KeyFramesComeOnRequestOrWithANewSizeAndDecodeAlone) {
  Video video;
  EXPECT_TRUE(video.encode(shrunk(patches(), 2, 2)).key);
  EXPECT_TRUE(video.encode(patches()).key);
  for (int i = 0; i < 300; ++i) ASSERT_FALSE(video.encode(patches()).key);
  const VideoFrame key = video.encode(patches(), {.key = true});
  EXPECT_TRUE(key.key);
  expect_patches(key.bytes, 3);
  EXPECT_THROW(video.encode(shrunk(patches(), 7, 7)), std::runtime_error);
}

TEST(Encode, VideoKeepsToACeilingThatChanges) {
  picture::Image noise{.width = 160, .height = 96};
  noise.bytes.resize(noise.offset(0, noise.height));
  std::minstd_rand random(1);
  Video video;
  for (const double ceiling : {30e3, 10e3, 20e3}) {
    double bits = 0;
    for (int i = 0; i < 60; ++i) {
      for (std::uint8_t& byte : noise.bytes) byte = random() % 128;
      const VideoFrame frame = video.encode(noise, {.bits_per_frame = ceiling});
      if (i >= 20) bits += 8.0 * frame.bytes.size();
    }
    EXPECT_NEAR(bits / 40, ceiling, 0.15 * ceiling);
  }
}

}  // namespace
}  // namespace orrery::encode
