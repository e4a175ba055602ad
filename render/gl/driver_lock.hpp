#pragma once

#include <cstdint>
#include <optional>

namespace orrery::gl {

/// Held while a thread gives OpenGL commands. For each texture that it touches, Mesa 22's llvmpipe reads the
/// queued work of every context, with no lock, and can crash if another thread is adding to that. Mesa 25
/// has the lock, so there and on a GPU this does nothing. Threads get it in the order in which they ask.
class DriverLock {
 public:
  /// A context that has its display to itself needs none.
  explicit DriverLock(bool shares_display);
  DriverLock(const DriverLock&) = delete;
  ~DriverLock();

  /// By this thread.
  static bool is_held();

  /// Learns from the current context whether it is needed. Until then it is.
  static void suit_to_driver(bool is_software);

  /// Lets other threads give commands, while this one does something slow that draws and uploads nothing.
  class Lent {
   public:
    Lent();
    Lent(const Lent&) = delete;
    ~Lent();

   private:
    bool held_;
  };

  /// The same for something that is usually quick. Only a thread that has waited a few milliseconds takes it.
  class Offered {
   public:
    Offered();
    Offered(const Offered&) = delete;
    ~Offered();

   private:
    std::optional<std::uint32_t> ticket_;
  };
};

}  // namespace orrery::gl
