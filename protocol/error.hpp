#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace orrery::protocol {

/// A refusal of something that a user sent or wrote. `what()` names the cause in words fit to show them.
class Error : public std::runtime_error {
 public:
  /// `code` is a stable id such as "bad_link" or "unknown_target"; docs/protocol.md lists them.
  Error(std::string code, const std::string& message) : std::runtime_error(message), code_(std::move(code)) {}

  const std::string& code() const { return code_; }

 private:
  std::string code_;
};

}  // namespace orrery::protocol
