#pragma once

#include <map>
#include <memory>
#include <utility>

#include <epoxy/gl.h>

namespace orrery::gl {

/// Owns one GL name. libepoxy's entry points are variables, hence the references.
template <auto& Generate, auto& Delete>
class Object {
 public:
  Object() { Generate(1, &name_); }
  ~Object() { Delete(1, &name_); }
  Object(Object&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
  Object& operator=(Object&& other) noexcept {
    std::swap(name_, other.name_);
    return *this;
  }

  operator GLuint() const { return name_; }

 private:
  GLuint name_ = 0;
};

using Buffer = Object<glGenBuffers, glDeleteBuffers>;
using Framebuffer = Object<glGenFramebuffers, glDeleteFramebuffers>;
using Renderbuffer = Object<glGenRenderbuffers, glDeleteRenderbuffers>;
using TextureObject = Object<glGenTextures, glDeleteTextures>;
using VertexArray = Object<glGenVertexArrays, glDeleteVertexArrays>;

/// What was uploaded for each asset, kept until the asset's last handle goes.
template <typename Upload>
class Uploads {
 public:
  template <typename Make>
  Upload& get(const std::shared_ptr<const void>& handle, Make make) {
    const auto found = uploads_.find(handle);
    return found != uploads_.end() ? found->second : uploads_.emplace(handle, make()).first->second;
  }

  void drop_unused() {
    std::erase_if(uploads_, [](const auto& entry) { return entry.first.expired(); });
  }

 private:
  std::map<std::weak_ptr<const void>, Upload, std::owner_less<>> uploads_;
};

}  // namespace orrery::gl
