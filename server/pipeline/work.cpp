#include "server/pipeline/work.hpp"

#include <algorithm>
#include <chrono>
#include <iterator>
#include <utility>

#include "render/gl/renderer.hpp"

namespace orrery::pipeline {
namespace {

struct OutputEncoder {
  const picture::Image& image;
  int video_threads;

  static Encoded holding(std::string bytes, const picture::Image& source, bool key = true) {
    return {std::make_shared<const std::string>(std::move(bytes)), source.width, source.height, key};
  }

  Encoded operator()(const JpegOutput& output) const {
    if (output.width == 0 || (output.width == image.width && output.height == image.height)) {
      return holding(encode::jpeg(image, output.options), image);
    }
    const picture::Image small = encode::shrunk(image, output.width, output.height);
    return holding(encode::jpeg(small, output.options), small);
  }

  Encoded operator()(const PngOutput& /*output*/) const { return holding(encode::png(image), image); }

  Encoded operator()(const VideoOutput& output) const {
    encode::VideoOptions options = output.options;
    options.threads = video_threads;
    encode::VideoFrame frame = output.stream->encode(image, options);
    return holding(std::move(frame.bytes), image, frame.key);
  }
};

}  // namespace

double steady_s() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

picture::Image SpareImages::take() {
  const std::lock_guard lock(mutex_);
  if (images_.empty()) return {};
  picture::Image image = std::move(images_.back());
  images_.pop_back();
  return image;
}

void SpareImages::give(picture::Image image) {
  constexpr std::size_t most_images = 3;
  constexpr std::size_t most_bytes = 2560UL * 1440 * 4;
  const std::lock_guard lock(mutex_);
  if (images_.size() < most_images && !image.bytes.empty() && image.bytes.capacity() <= most_bytes) {
    images_.push_back(std::move(image));
  }
}

void SpareImages::clear() {
  const std::lock_guard lock(mutex_);
  images_.clear();
}

double Work::draw(gl::Renderer& renderer, SpareImages& spares, int most_px) {
  const double start_s = steady_s();
  try {
    if (!half_drawn) {
      half_drawn = job.view->picture(job.viewport, job.detail);
      if (job.describe) result.description = std::make_shared<const std::string>(job.describe(*half_drawn));
    }
    if (!job.outputs.empty()) {
      if (rows_drawn == 0) image = spares.take();
      const int height = job.viewport.height_px;
      const int bands = 1 + (pixels() - 1) / most_px;
      const int rows = std::min((height + bands - 1) / bands, height - rows_drawn);
      gl::DrawAttempt attempt = renderer.draw_rows(*half_drawn, rows_drawn, rows, image);
      std::ranges::move(attempt.loads, std::back_inserter(loads));
      awaits_map = !attempt.drawn;
      if (attempt.drawn) rows_drawn += rows;
      if (rows_drawn == 0) spares.give(std::exchange(image, {}));
    }
  } catch (const std::exception& fault) {
    result.error = fault.what();
  }
  if (result.error || job.outputs.empty() || rows_drawn == job.viewport.height_px) {
    if (job.keeps_picture && !result.error) {
      half_drawn->drawings.clear();
      result.picture = std::make_shared<const picture::Picture>(std::move(*half_drawn));
    }
    half_drawn.reset();
  }
  const double used_s = steady_s() - start_s;
  result.draw_s += used_s;
  return used_s;
}

std::function<void()> Work::take_loads() {
  const auto first = loads.begin() + static_cast<std::ptrdiff_t>(std::exchange(loads_run, loads.size()));
  if (first == loads.end()) return {};
  return [due = std::vector(first, loads.end())] {
    for (const auto& load : due) load();
  };
}

void Work::encode(int video_threads, SpareImages& spares) {
  const double start_s = steady_s();
  try {
    for (const Output& output : job.outputs) {
      if (!result.error) result.outputs.push_back(std::visit(OutputEncoder{image, video_threads}, output));
    }
  } catch (const std::exception& fault) {
    result.error = fault.what();
    result.outputs.clear();
  }
  spares.give(std::move(image));
  result.encode_s = steady_s() - start_s;
}

}  // namespace orrery::pipeline
