#include "render/gl/device.hpp"

#include <array>
#include <stdexcept>
#include <vector>

#define EGL_NO_X11
#include <epoxy/egl.h>
#include <epoxy/gl.h>

#include "render/gl/shader_cache.hpp"

namespace orrery::gl {
namespace {

/// Every listed device, then Mesa's surfaceless platform. The default display would look for X11.
std::vector<EGLDisplay> list_displays() {
  std::vector<EGLDisplay> displays;
  const auto has = [](const char* extension) { return epoxy_has_egl_extension(EGL_NO_DISPLAY, extension); };
  if (has("EGL_EXT_platform_device")) {
    std::array<EGLDeviceEXT, 16> devices{};
    EGLint count = 0;
    eglQueryDevicesEXT(devices.size(), devices.data(), &count);
    for (int i = 0; i < count; ++i) {
      displays.push_back(eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, devices[i], nullptr));
    }
  }
  if (has("EGL_MESA_platform_surfaceless")) {
    displays.push_back(eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr));
  }
  return displays;
}

}  // namespace

Device::Device(DeviceWish wish, const Device* sibling) : owns_display_(sibling == nullptr) {
  try {
    if (sibling == nullptr) {
      choose(wish);
    } else {
      display_ = sibling->display_;
      name_ = sibling->name_;
      if (!make_context(sibling->context_)) throw std::runtime_error(name_ + " gives no second context.");
    }
  } catch (...) {
    close();
    throw;
  }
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
  secure_shader_cache();
  if (epoxy_gl_version() < 43 && !epoxy_has_gl_extension("GL_ARB_texture_view")) {
    throw GpuFault(name_ + " has neither OpenGL 4.3 nor GL_ARB_texture_view.");
  }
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
  display_ = context_ = nullptr;
}

}  // namespace orrery::gl
