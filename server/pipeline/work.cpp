#include "server/pipeline/work.hpp"

#include <algorithm>
#include <chrono>
#include <iterator>
#include <utility>

#include "server/pipeline/render_thread.hpp"

namespace orrery::pipeline {
namespace {

struct OutputEncoder {
  picture::Image& image;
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

  Encoded operator()(const PixelOutput& output) const {
    output.take(image);
    return {};
  }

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
  constexpr std::size_t most_bytes = 2560UL * 1440 * 4;
  const std::lock_guard lock(mutex_);
  if (images_.size() < most_ && !image.bytes.empty() && image.bytes.capacity() <= most_bytes) {
    images_.push_back(std::move(image));
  }
}

void SpareImages::clear() {
  const std::lock_guard lock(mutex_);
  images_.clear();
}

bool LatestView::replace(const scene::View& view) {
  const std::lock_guard lock(mutex_);
  if (view_) view_ = view.clone();
  return view_ != nullptr;
}

std::shared_ptr<const scene::View> LatestView::take() {
  const std::lock_guard lock(mutex_);
  return std::exchange(view_, nullptr);
}

double Work::draw(RenderThread& thread, SpareImages& spares, int most_px,
                  const std::function<void()>& nearly_done) {
  const double start_s = steady_s();
  try {
    if (!half_drawn) {
      job.view = view->take();
      half_drawn = job.view->picture(job.viewport, job.detail);
      if (job.describe) result.description = std::make_shared<const std::string>(job.describe(*half_drawn));
    }
    if (!job.outputs.empty()) {
      const int height = job.viewport.height_px;
      const int bands = 1 + (pixels() - 1) / most_px;
      const int rows = std::min((height + bands - 1) / bands, height - rows_drawn);
      gl::DrawAttempt attempt = thread.renderer().draw_rows(
          *half_drawn, rows_drawn, rows, prints(spares), rows_drawn + rows == height ? nearly_done : nullptr);
      std::ranges::move(attempt.loads, std::back_inserter(loads));
      awaits_map = !attempt.drawn;
      if (attempt.drawn) rows_drawn += rows;
      if (rows_drawn == 0) return_images(spares);
    }
  } catch (const std::exception& fault) {
    result.error = fault.what();
  }
  if (result.error || job.outputs.empty() || rows_drawn == job.viewport.height_px) {
    if (job.keeps_picture && !result.error) {
      half_drawn->drawings.clear();
      half_drawn->panes.clear();
      result.view = job.view;
      result.picture = std::make_shared<const picture::Picture>(std::move(*half_drawn));
    }
    half_drawn.reset();
  }
  const double used_s = steady_s() - start_s;
  result.draw_s += used_s;
  result.share_s += used_s / renderers_at_work;
  return used_s;
}

gl::Prints Work::prints(SpareImages& spares) {
  const auto if_wanted = [&](picture::Image& image, bool is_bare) -> picture::Image* {
    if (std::ranges::count(job.outputs, is_bare, &Output::bare) == 0) return nullptr;
    if (rows_drawn == 0) image = spares.take();
    return &image;
  };
  return {if_wanted(labelled, false), if_wanted(bare, true)};
}

void Work::return_images(SpareImages& spares) {
  spares.give(std::exchange(labelled, {}));
  spares.give(std::exchange(bare, {}));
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
      if (!result.error)
        result.outputs.push_back(
            std::visit(OutputEncoder{output.bare ? bare : labelled, video_threads}, output.format));
    }
  } catch (const std::exception& fault) {
    result.error = fault.what();
    result.outputs.clear();
  }
  return_images(spares);
  result.encode_s = steady_s() - start_s;
}

}  // namespace orrery::pipeline
