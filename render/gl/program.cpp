#include "render/gl/program.hpp"

#include <array>
#include <map>
#include <stdexcept>
#include <tuple>

#include <fmt/core.h>

#include "render/gl/driver_lock.hpp"
#include "render/gl/flat_uniforms.hpp"

namespace orrery::gl {
namespace {

std::string source_of(std::string_view shader) {
  static const std::map<std::string_view, std::string_view> files{
#include "shaders.inc"
  };
  constexpr std::string_view directive = "#include \"";
  std::string text(files.at(shader));
  for (auto at = text.find(directive); at != std::string::npos; at = text.find(directive, at)) {
    const auto name_at = at + directive.size();
    const std::string name = text.substr(name_at, text.find('.', name_at) - name_at);
    text.replace(at, text.find('\n', at) - at, source_of(name));
  }
  return text;
}

}  // namespace

Program::Program(std::string_view shader, std::string_view defines, bool flat_uniforms)
    : name_(glCreateProgram()) {
  const DriverLock::Lent lent;
  const std::string body = source_of("common") + source_of(shader);
  const StageSources sources = flat_uniforms ? with_flat_uniforms(body) : StageSources{body, body};
  std::string log;
  std::array<char, 2048> line{};
  for (const auto& [stage, name, source] : {std::tuple{GL_VERTEX_SHADER, "VERTEX", &sources.vertex},
                                            std::tuple{GL_FRAGMENT_SHADER, "FRAGMENT", &sources.fragment}}) {
    const std::string head = fmt::format("#version 330 core\n#define {}\n{}", name, defines);
    const GLuint part = glCreateShader(stage);
    const std::array texts{head.c_str(), source->c_str()};
    glShaderSource(part, texts.size(), texts.data(), nullptr);
    glCompileShader(part);
    glGetShaderInfoLog(part, line.size(), nullptr, line.data());
    log += line.data();
    glAttachShader(name_, part);
    glDeleteShader(part);
  }
  glLinkProgram(name_);
  // That frees their parsed text, a megabyte or so for each.
  std::array<GLuint, 2> parts{};
  glGetAttachedShaders(name_, parts.size(), nullptr, parts.data());
  for (const GLuint part : parts) glDetachShader(name_, part);
  GLint linked = GL_FALSE;
  glGetProgramiv(name_, GL_LINK_STATUS, &linked);
  if (linked == GL_FALSE) {
    glGetProgramInfoLog(name_, line.size(), nullptr, line.data());
    glDeleteProgram(name_);
    throw std::runtime_error("shader " + std::string(shader) + ": " + log + line.data());
  }
}

void Program::set(const char* uniform, int value) const { glUniform1i(at(uniform), value); }
void Program::set(const char* uniform, double value) const {
  glUniform1f(at(uniform), static_cast<float>(value));
}
void Program::set(const char* uniform, const glm::vec2& value) const {
  glUniform2fv(at(uniform), 1, &value.x);
}
void Program::set(const char* uniform, const glm::vec3& value) const {
  glUniform3fv(at(uniform), 1, &value.x);
}
void Program::set(const char* uniform, const glm::vec4& value) const {
  glUniform4fv(at(uniform), 1, &value.x);
}
void Program::set(const char* uniform, const glm::mat3& value) const {
  glUniformMatrix3fv(at(uniform), 1, GL_FALSE, &value[0].x);
}
void Program::set(const char* uniform, const glm::mat4& value) const {
  glUniformMatrix4fv(at(uniform), 1, GL_FALSE, &value[0].x);
}
void Program::set(const char* uniform, std::span<const glm::vec4> values) const {
  if (!values.empty()) glUniform4fv(at(uniform), static_cast<GLsizei>(values.size()), &values[0].x);
}

}  // namespace orrery::gl
