#pragma once

#include <epoxy/gl.h>

#include "render/gl/driver_lock.hpp"

namespace orrery::gl {

/// Starts the drawing that this thread has asked for. Reading its pixels would wait too, but with the lock
/// held.
class Fence {
 public:
  Fence() : sync_(glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0)) { glFlush(); }
  Fence(const Fence&) = delete;
  ~Fence() { glDeleteSync(sync_); }

  /// Other threads may give commands meanwhile.
  void wait() const {
    const DriverLock::Lent lent;
    glClientWaitSync(sync_, 0, GL_TIMEOUT_IGNORED);
  }

 private:
  GLsync sync_;
};

}  // namespace orrery::gl
