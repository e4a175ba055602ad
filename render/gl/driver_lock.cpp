#include "render/gl/driver_lock.hpp"

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdlib>
#include <cstring>
#include <mutex>
#include <utility>

#include <epoxy/gl.h>

namespace orrery::gl {
namespace {

/// Handing the lock over costs a wait for the scheduler, so it is not done at every chance.
constexpr std::chrono::milliseconds patience{4};

struct Line {
  void wait_for_turn(std::unique_lock<std::mutex>& lock) {
    const std::uint32_t own = next_ticket++;
    while (!moved.wait_for(lock, patience, [&] { return served_ticket == own; })) {
      someone_is_overdue = true;
      if (is_offered) serve_next();
    }
  }

  void serve_next() {
    ++served_ticket;
    is_offered = someone_is_overdue = false;
    moved.notify_all();
  }

  std::mutex mutex;
  std::condition_variable moved;
  std::uint32_t next_ticket = 0;
  std::uint32_t served_ticket = 0;
  bool is_offered = false;
  bool someone_is_overdue = false;
};

Line driver_line;
std::atomic<bool> driver_needs_lock = true;
thread_local bool holds_driver = false;

void take_driver() {
  std::unique_lock lock(driver_line.mutex);
  driver_line.wait_for_turn(lock);
  holds_driver = true;
}

void give_up_driver() {
  const std::lock_guard lock(driver_line.mutex);
  holds_driver = false;
  driver_line.serve_next();
}

}  // namespace

DriverLock::DriverLock(bool shares_display) {
  if (shares_display && driver_needs_lock) take_driver();
}

DriverLock::~DriverLock() {
  if (holds_driver) give_up_driver();
}

bool DriverLock::is_held() { return holds_driver; }

void DriverLock::suit_to_driver(bool is_software) {
  constexpr int first_safe_mesa = 25;
  const char* mesa = std::strstr(reinterpret_cast<const char*>(glGetString(GL_VERSION)), "Mesa ");
  driver_needs_lock = is_software && mesa != nullptr && std::strtol(mesa + 5, nullptr, 10) < first_safe_mesa;
}

DriverLock::Lent::Lent() : held_(holds_driver) {
  if (held_) give_up_driver();
}

DriverLock::Lent::~Lent() {
  if (held_) take_driver();
}

DriverLock::Offered::Offered() {
  if (!std::exchange(holds_driver, false)) return;
  const std::lock_guard lock(driver_line.mutex);
  ticket_ = driver_line.served_ticket;
  driver_line.is_offered = true;
  if (driver_line.someone_is_overdue) driver_line.serve_next();
}

DriverLock::Offered::~Offered() {
  if (!ticket_) return;
  std::unique_lock lock(driver_line.mutex);
  if (driver_line.served_ticket == *ticket_) {
    driver_line.is_offered = false;
  } else {
    driver_line.wait_for_turn(lock);
  }
  holds_driver = true;
}

}  // namespace orrery::gl
