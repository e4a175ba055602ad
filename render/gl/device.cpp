#include "render/gl/device.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <stdexcept>
#include <utility>
#include <vector>

#define EGL_NO_X11
#include <epoxy/egl.h>
#include <epoxy/gl.h>

#include "render/gl/shader_cache.hpp"

namespace orrery::gl {
namespace {

/// Every listed device, then Mesa's surfaceless platform. The default display would look for X11.
std::vector<EGLDisplay> list_displays(const EGLint* attributes = nullptr) {
  std::vector<EGLDisplay> displays;
  const auto has = [](const char* extension) { return epoxy_has_egl_extension(EGL_NO_DISPLAY, extension); };
  if (has("EGL_EXT_platform_device")) {
    std::array<EGLDeviceEXT, 16> devices{};
    EGLint count = 0;
    eglQueryDevicesEXT(devices.size(), devices.data(), &count);
    for (int i = 0; i < count; ++i) {
      displays.push_back(eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, devices[i], attributes));
    }
  }
  if (has("EGL_MESA_platform_surfaceless")) {
    displays.push_back(eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, nullptr, attributes));
  }
  return displays;
}

}  // namespace

Device::Device(DeviceWish wish, int solos) {
  try {
    choose(wish);
    if (solos > 0 && is_software(name_)) open_solo_displays(solos);
    secure_shader_cache();
  } catch (...) {
    close();
    throw;
  }
}

Device::Device(const Device& sibling, std::optional<int> solo)
    : owns_display_(false),
      display_(solo ? sibling.solo_displays_.at(*solo) : sibling.display_),
      name_(sibling.name_) {
  if (make_context(solo ? EGL_NO_CONTEXT : sibling.context_)) return;
  close();
  throw std::runtime_error(name_ + " gives no second context.");
}

void Device::choose(DeviceWish wish) {
  std::vector<DeviceAttempt> attempts;
  for (EGLDisplay display : list_displays()) {
    attempts.emplace_back([this, display]() -> std::optional<std::string> {
      if (!open(display)) return std::nullopt;
      return reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    });
  }
  name_ = choose_device(attempts, wish);
  if (epoxy_gl_version() < 43 && !epoxy_has_gl_extension("GL_ARB_texture_view")) {
    throw GpuFault(name_ + " has neither OpenGL 4.3 nor GL_ARB_texture_view.");
  }
}

/// llvmpipe has a pool of threads for each display, and reads its size when that is opened. EGL has one
/// display for each way of asking, and an empty list of attributes is another way than none.
void Device::open_solo_displays(int most) {
  // NOLINTBEGIN(concurrency-mt-unsafe): see the constructor's contract
  const char* const given = std::getenv("LP_NUM_THREADS");
  const std::optional<std::string> pool = given != nullptr ? std::optional<std::string>(given) : std::nullopt;
  setenv("LP_NUM_THREADS", "0", 1);
  constexpr EGLint empty_list = EGL_NONE;
  for (const EGLint* attributes : {static_cast<const EGLint*>(nullptr), &empty_list}) {
    for (EGLDisplay display : list_displays(attributes)) {
      if (solos() == most || display == display_ || std::ranges::count(solo_displays_, display) > 0) continue;
      Device trial;
      if (!trial.open(display) || name_ != reinterpret_cast<const char*>(glGetString(GL_RENDERER))) continue;
      trial.owns_display_ = false;
      solo_displays_.push_back(display);
    }
  }
  pool ? setenv("LP_NUM_THREADS", pool->c_str(), 1) : unsetenv("LP_NUM_THREADS");
  // NOLINTEND(concurrency-mt-unsafe)
  eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_);
}

bool Device::open(void* display) {
  close();
  if (display == EGL_NO_DISPLAY || eglInitialize(display, nullptr, nullptr) == EGL_FALSE) return false;
  display_ = display;
  return make_context(EGL_NO_CONTEXT);
}

bool Device::make_context(void* shared_with) {
  constexpr std::array<EGLint, 7> core_3_3{EGL_CONTEXT_MAJOR_VERSION,
                                           3,
                                           EGL_CONTEXT_MINOR_VERSION,
                                           3,
                                           EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                           EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                           EGL_NONE};
  eglBindAPI(EGL_OPENGL_API);
  context_ = eglCreateContext(display_, EGL_NO_CONFIG_KHR, shared_with, core_3_3.data());
  return context_ != EGL_NO_CONTEXT &&
         eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_TRUE;
}

void Device::close() {
  if (display_ == nullptr) return;
  eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  if (context_ != EGL_NO_CONTEXT) eglDestroyContext(display_, context_);
  // Also ends the threads of a software device that was only tried.
  if (owns_display_) eglTerminate(display_);
  for (EGLDisplay solo : std::exchange(solo_displays_, {})) eglTerminate(solo);
  display_ = context_ = nullptr;
}

}  // namespace orrery::gl
