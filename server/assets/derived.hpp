#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <typeindex>

namespace orrery::assets {

/// One value of each type, made when it is first asked for. Safe on any thread. A copy starts empty, since
/// the values refer to their source.
class Derived {
 public:
  Derived() = default;
  Derived(const Derived& /*other*/) {}

  template <typename Value, typename Source>
  const Value& from(const Source& source) const {
    std::unique_lock lock(mutex_);
    Slot& slot = slots_[typeid(Value)];
    lock.unlock();
    std::call_once(slot.made, [&] { slot.value = std::make_shared<const Value>(source); });
    return *static_cast<const Value*>(slot.value.get());
  }

 private:
  struct Slot {
    std::once_flag made;
    std::shared_ptr<const void> value;
  };

  mutable std::mutex mutex_;
  mutable std::map<std::type_index, Slot> slots_;
};

}  // namespace orrery::assets
