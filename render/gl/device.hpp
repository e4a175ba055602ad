#pragma once

#include <string>

#include "render/gl/device_choice.hpp"

namespace orrery::gl {

/// An OpenGL 3.3 context with no display, current on the thread that made it.
class Device {
 public:
  /// With a `sibling`, which must outlive it, it is a further context of that device and shares its textures.
  Device(DeviceWish wish, const Device* sibling);
  ~Device() { close(); }
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;

  const std::string& name() const { return name_; }

 private:
  void choose(DeviceWish wish);
  bool open(void* display);
  bool make_context(void* shared_with);
  void close();

  bool owns_display_;
  void* display_ = nullptr;
  void* context_ = nullptr;
  std::string name_;
};

}  // namespace orrery::gl
