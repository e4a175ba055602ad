// libFuzzer's way in. ORRERY_FUZZ_TARGET names the target; scripts/prove runs each.
#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <stdexcept>

#include "tests/fuzz/targets.hpp"

namespace {

const orrery::fuzz::Target& chosen_target() {
  const char* name = secure_getenv("ORRERY_FUZZ_TARGET");
  const auto all = orrery::fuzz::targets();
  const auto found = std::ranges::find(all, name == nullptr ? "" : name, &orrery::fuzz::Target::name);
  if (found == all.end())
    throw std::invalid_argument("ORRERY_FUZZ_TARGET must name a folder of tests/fuzz/seeds");
  return *found;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const auto run = chosen_target().run;
  run({reinterpret_cast<const char*>(data), size});
  return 0;
}
