#include "render/gl/driver_lock.hpp"

#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <cstring>

#include <epoxy/gl.h>

namespace orrery::gl {
namespace {

std::atomic<bool> driver_needs_lock = true;
std::atomic<std::uint32_t> next_ticket = 0;
std::atomic<std::uint32_t> served_ticket = 0;
thread_local bool holds_driver = false;

void take_driver() {
  const std::uint32_t own = next_ticket++;
  for (std::uint32_t served = served_ticket; served != own; served = served_ticket)
    served_ticket.wait(served);
  holds_driver = true;
}

void give_up_driver() {
  holds_driver = false;
  ++served_ticket;
  served_ticket.notify_all();
}

}  // namespace

DriverLock::DriverLock(bool shares_display) {
  if (shares_display && driver_needs_lock) take_driver();
}

DriverLock::~DriverLock() {
  if (holds_driver) give_up_driver();
}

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

}  // namespace orrery::gl
