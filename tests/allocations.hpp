#pragma once

#include <cstdlib>
#include <new>

#include <malloc.h>

// Replaces `new` to count its calls. Only one file of a test program may include this.
// NOLINTBEGIN(misc-definitions-in-headers)

namespace orrery {

inline thread_local std::size_t allocations = 0;

template <typename Action>
std::size_t allocations_in(Action action) {
  const std::size_t before = allocations;
  action();
  return allocations - before;
}

}  // namespace orrery

// Not inlined, or the compiler would take free() for the wrong partner of new.
[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  ++orrery::allocations;
  return std::malloc(size);
}
[[gnu::noinline]] void* operator new(std::size_t size) { return operator new(size, std::nothrow); }
[[gnu::noinline]] void* operator new(std::size_t size, std::align_val_t alignment) {
  ++orrery::allocations;
  return memalign(static_cast<std::size_t>(alignment), size);
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept {
  std::free(memory);
}
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/,
                                       std::align_val_t /*alignment*/) noexcept {
  std::free(memory);
}

// NOLINTEND(misc-definitions-in-headers)
