#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json_fwd.hpp>

namespace orrery::protocol {

/// The fields of one message. Null counts as absent. Whatever reads throws Error "bad_message".
class MessageFields {
 public:
  MessageFields(const nlohmann::json& object, std::string owner)
      : object_(object), owner_(std::move(owner)) {}

  bool has(std::string_view name) const;
  /// Null when absent.
  const nlohmann::json& value(std::string_view name) const;

  double number(std::string_view name, double least, double most) const;
  std::uint32_t whole(std::string_view name, std::uint32_t least = 0, std::uint32_t most = UINT32_MAX) const;
  std::optional<std::uint32_t> optional_whole(std::string_view name, std::uint32_t least = 0,
                                              std::uint32_t most = UINT32_MAX) const;
  bool flag(std::string_view name) const;
  std::optional<bool> optional_flag(std::string_view name) const;
  std::string text(std::string_view name, std::size_t max_characters = SIZE_MAX) const;
  std::optional<std::string> optional_text(std::string_view name,
                                           std::size_t max_characters = SIZE_MAX) const;
  std::vector<std::string> texts(std::string_view name) const;
  MessageFields object(std::string_view name) const;

  /// Throws: `name` must be `wanted`.
  [[noreturn]] void refuse(std::string_view name, std::string_view wanted) const;

 private:
  const nlohmann::json& object_;
  std::string owner_;
};

}  // namespace orrery::protocol
