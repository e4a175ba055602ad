#include "server/pipeline/render_thread.hpp"

#include <future>
#include <utility>

#include "server/logging/log.hpp"

namespace orrery::pipeline {

RenderThread::~RenderThread() {
  run([this] { renderer_.reset(); });
}

void RenderThread::run(ThreadPool::Task task) {
  const auto waited = std::make_shared<std::packaged_task<void()>>(std::move(task));
  std::future<void> finished = waited->get_future();
  thread_.post([waited] { (*waited)(); });
  finished.get();
}

gl::Renderer& RenderThread::renderer() {
  if (!renderer_) {
    renderer_ = std::make_unique<gl::Renderer>(options_);
    // Only now, since the first renderer starts llvmpipe's threads, which draw for classes too.
    lower_priority_to(priority_);
  }
  return *renderer_;
}

void RenderThread::rest_later(ThreadPool::Task then) {
  constexpr double idle_after_s = 5;
  thread_.postpone(idle_after_s, [this, then = std::move(then)] {
    then();
    try {
      if (renderer_) renderer_->release_memory();
    } catch (const std::exception& fault) {
      logging::log(logging::Level::error, "drawing failed", {{"cause", fault.what()}});
    }
  });
}

}  // namespace orrery::pipeline
