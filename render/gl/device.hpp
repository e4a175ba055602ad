#pragma once

#include <optional>
#include <string>
#include <vector>

#include "render/gl/device_choice.hpp"

namespace orrery::gl {

/// An OpenGL 3.3 context with no display, current on the thread that made it.
class Device {
 public:
  /// In software it also opens up to `solos` further displays. It sets the environment for that, so no other
  /// thread may be at work.
  Device(DeviceWish wish, int solos);
  /// A further context of a device, which must outlive it. It shares that one's textures and threads, unless
  /// it has a `solo` display: then it shares nothing, and rasterises on its own thread.
  Device(const Device& sibling, std::optional<int> solo);
  ~Device() { close(); }
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;

  const std::string& name() const { return name_; }
  int solos() const { return static_cast<int>(solo_displays_.size()); }

 private:
  Device() = default;
  void choose(DeviceWish wish);
  void open_solo_displays(int most);
  bool open(void* display);
  bool make_context(void* shared_with);
  void close();

  bool owns_display_ = true;
  std::vector<void*> solo_displays_;
  void* display_ = nullptr;
  void* context_ = nullptr;
  std::string name_;
};

}  // namespace orrery::gl
