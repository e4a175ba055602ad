#pragma once

#include <memory>

#include "render/gl/renderer.hpp"
#include "server/pipeline/thread_pool.hpp"

namespace orrery::pipeline {

/// A thread, and the renderer that belongs to it.
class RenderThread {
 public:
  /// `name` is a literal.
  RenderThread(const char* name, Priority priority, const gl::RendererOptions& options)
      : options_(options), priority_(priority), thread_(1, name, Priority::classes) {}
  RenderThread(const RenderThread&) = delete;
  ~RenderThread();

  void post(ThreadPool::Task task) { thread_.post(std::move(task)); }
  /// Throws what the task throws.
  void run(ThreadPool::Task task);

  /// For its own tasks. It is made when first asked for, which throws std::runtime_error if none works.
  gl::Renderer& renderer();
  /// For its own tasks: unless this is called again soon, `then` runs and unused memory is returned.
  void rest_later(ThreadPool::Task then);

 private:
  gl::RendererOptions options_;
  Priority priority_;
  std::unique_ptr<gl::Renderer> renderer_;
  ThreadPool thread_;
};

}  // namespace orrery::pipeline
