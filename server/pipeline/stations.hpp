#pragma once

#include <deque>
#include <vector>

#include "server/pipeline/job.hpp"
#include "server/pipeline/render_thread.hpp"

namespace orrery::pipeline {

struct Station {
  Station(const char* name, Priority priority, const gl::RendererOptions& options)
      : thread(name, priority, options), is_solo(options.solo.has_value()) {}

  RenderThread thread;
  bool is_solo;
  int turns = 0;  ///< That it has been given: one that it draws, and the next.
};

/// A queue's render threads, and the choice among them. Each is started when all before it are busy, since a
/// renderer compiles its own shaders and holds tens of megabytes.
class Stations {
 public:
  /// `cores` of them may be kept busy. Returns once the first works, and throws std::runtime_error if not.
  Stations(const char* thread_name, Priority priority, const gl::RendererOptions& options, int cores);
  Stations(const Stations&) = delete;
  ~Stations();

  Station& first() { return all_.front(); }
  const gl::Renderer& first_renderer() const { return *options_.sibling; }
  int busy() const;

  /// One that can draw anything.
  Station& shared() { return least_busy(false); }
  /// For a moving picture, while `rivals` others want to draw. It may be a solo, and leave it undrawn.
  Station& for_motion(const Lane& lane, int rivals);
  /// Starts them all.
  std::vector<Station*> solos();

 private:
  Station& least_busy(bool solo);
  Station& start(bool solo);
  int count(bool solo) const;

  const char* thread_name_;
  Priority priority_;
  gl::RendererOptions options_;
  int cores_;
  int most_solos_ = 0;
  std::deque<Station> all_;
  const Lane* mover_ = nullptr;  ///< Whose moving pictures the first draws.
  double moved_at_s_ = 0;
};

}  // namespace orrery::pipeline
