#pragma once

#include <string>

namespace orrery::gl {

/// An OpenGL 3.3 context with no display, current on the thread that made it.
class Device {
 public:
  explicit Device(bool require_gpu);
  ~Device() { close(); }
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;

  const std::string& name() const { return name_; }

 private:
  bool open(void* display);
  void close();

  void* display_ = nullptr;
  void* context_ = nullptr;
  std::string name_;
};

}  // namespace orrery::gl
