#include "protocol/message_fields.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "protocol/error.hpp"

namespace orrery::protocol {

const nlohmann::json& MessageFields::value(std::string_view name) const {
  static const nlohmann::json absent;
  const auto found = object_.find(name);
  return found == object_.end() ? absent : *found;
}

bool MessageFields::has(std::string_view name) const { return !value(name).is_null(); }

void MessageFields::refuse(std::string_view name, std::string_view wanted) const {
  throw Error("bad_message", fmt::format("In {}, \"{}\" {}must be {}.", owner_, name,
                                         has(name) ? "" : "is missing; it ", wanted));
}

double MessageFields::number(std::string_view name, double least, double most) const {
  const nlohmann::json& given = value(name);
  const double number = given.is_number() ? given.get<double>() : NAN;
  if (number >= least && number <= most) return number;
  refuse(name, fmt::format("a number from {} to {}", least, most));
}

std::uint32_t MessageFields::whole(std::string_view name, std::uint32_t least, std::uint32_t most) const {
  const double given = number(name, least, most);
  if (given != std::floor(given)) refuse(name, "a whole number");
  return static_cast<std::uint32_t>(given);
}

std::optional<std::uint32_t> MessageFields::optional_whole(std::string_view name, std::uint32_t least,
                                                           std::uint32_t most) const {
  return has(name) ? std::optional(whole(name, least, most)) : std::nullopt;
}

bool MessageFields::flag(std::string_view name) const {
  if (!value(name).is_boolean()) refuse(name, "true or false");
  return value(name).get<bool>();
}

std::optional<bool> MessageFields::optional_flag(std::string_view name) const {
  return has(name) ? std::optional(flag(name)) : std::nullopt;
}

std::string MessageFields::text(std::string_view name, std::size_t max_characters) const {
  if (!value(name).is_string()) refuse(name, "a string");
  const auto& given = value(name).get_ref<const std::string&>();
  const auto starts_character = [](char byte) { return (byte & 0xC0) != 0x80; };
  if (static_cast<std::size_t>(std::ranges::count_if(given, starts_character)) > max_characters) {
    refuse(name, fmt::format("at most {} characters long", max_characters));
  }
  return given;
}

std::optional<std::string> MessageFields::optional_text(std::string_view name,
                                                        std::size_t max_characters) const {
  return has(name) ? std::optional(text(name, max_characters)) : std::nullopt;
}

std::vector<std::string> MessageFields::texts(std::string_view name) const {
  const nlohmann::json& given = value(name);
  if (!given.is_array() ||
      !std::all_of(given.begin(), given.end(), std::mem_fn(&nlohmann::json::is_string))) {
    refuse(name, "a list of strings");
  }
  return given.get<std::vector<std::string>>();
}

MessageFields MessageFields::object(std::string_view name) const {
  if (!value(name).is_object()) refuse(name, "an object");
  return {value(name), fmt::format("{}.{}", owner_, name)};
}

}  // namespace orrery::protocol
