#pragma once

#include <span>
#include <string>
#include <string_view>

#include <epoxy/gl.h>
#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>

namespace orrery::gl {

/// One file of shaders/, compiled twice, with VERTEX and with FRAGMENT defined. It may `#include` others.
class Program {
 public:
  /// `defines` is GLSL to put first. `flat_uniforms` compiles it through with_flat_uniforms().
  /// Throws std::runtime_error with the compiler's log.
  Program(std::string_view shader, std::string_view defines, bool flat_uniforms);
  ~Program() { glDeleteProgram(name_); }
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;

  void use() const { glUseProgram(name_); }

  /// The program must be in use. A uniform that its variant lacks is ignored.
  void set(const char* uniform, int value) const;
  void set(const char* uniform, double value) const;
  void set(const char* uniform, const glm::vec2& value) const;
  void set(const char* uniform, const glm::vec3& value) const;
  void set(const char* uniform, const glm::vec4& value) const;
  void set(const char* uniform, const glm::mat3& value) const;
  void set(const char* uniform, const glm::mat4& value) const;
  void set(const char* uniform, std::span<const glm::vec4> values) const;

 private:
  GLint at(const char* uniform) const { return glGetUniformLocation(name_, uniform); }

  GLuint name_;
};

}  // namespace orrery::gl
