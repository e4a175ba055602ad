#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace orrery::session {

/// Eight random capitals and digits, none of which looks like another.
std::string new_code();
/// A code as typed, in capitals and without spaces and dashes; nothing if no code could look like that.
std::optional<std::string> read_code(std::string_view typed);

/// Proves that this server, or one with the same secret, made a class or admitted a pupil to it.
class Signer {
 public:
  static constexpr double lifetime_s = 12 * 3600;

  explicit Signer(std::string secret) : secret_(std::move(secret)) {}

  std::string token(std::string_view code, double unix_s) const;
  bool accepts_token(std::string_view token, std::string_view code, double unix_s) const;

  std::string pass(std::string_view code, std::string_view pupil_id, double unix_s) const;
  /// The id of the pupil that a good pass was given to.
  std::optional<std::string> pupil_of(std::string_view pass, std::string_view code, double unix_s) const;

 private:
  std::string signature(std::string_view code, std::string_view claim) const;
  std::string proof(std::string_view code, std::string_view holder, double unix_s) const;
  std::optional<std::string> holder_of(std::string_view proof, std::string_view code, double unix_s) const;

  std::string secret_;
};

/// So many random bytes, in hexadecimal.
std::string random_hex(int bytes);

}  // namespace orrery::session
