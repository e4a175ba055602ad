#pragma once

#include <memory>
#include <vector>

#include "server/net/loop.hpp"
#include "server/pipeline/cores.hpp"

namespace orrery::net {

/// Writes the frames that one task of the loop has sent. For a class of thousands the kernel's part of that
/// is more than one core can do, so the others help while the loop waits.
class FanOut {
 public:
  class Writer {
   public:
    virtual ~Writer() = default;
    /// On any thread, so it touches nothing but its own connection.
    virtual void try_to_write() = 0;
    /// Then, on the loop's.
    virtual void go_on_writing() = 0;
  };

  explicit FanOut(Loop& loop) : loop_(loop) {}

  /// At most once for a writer, until it has been called.
  void add(std::shared_ptr<Writer> writer);

 private:
  using Writers = std::vector<std::shared_ptr<Writer>>;
  static void write(const Writers& writers, int cores);

  Loop& loop_;
  int cores_ = pipeline::usable_cores();
  std::weak_ptr<Writers> waiting_;  ///< The loop's task owns them.
};

}  // namespace orrery::net
