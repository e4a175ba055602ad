#include "server/scene/common/controls.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "protocol/error.hpp"

namespace orrery::scene {
namespace {

[[noreturn]] void refuse_value(const protocol::Command& command, std::string_view wanted) {
  throw protocol::Error("bad_command", fmt::format("The value of {} must be {}.", command.id, wanted));
}

bool lists_key(std::string_view keys, std::string_view key) {
  return !key.empty() && key.find('|') == std::string_view::npos &&
         fmt::format("|{}|", keys).find(fmt::format("|{}|", key)) != std::string::npos;
}

template <typename Test>
LayerBits layers_where(std::span<const LayerRow> rows, Test test) {
  LayerBits bits = 0;
  for (std::size_t i = 0; i < rows.size(); ++i) bits |= static_cast<LayerBits>(test(rows[i])) << i;
  return bits;
}

}  // namespace

std::optional<protocol::Command> command_for_key(const protocol::Key& key,
                                                 std::span<const CommandRow> commands,
                                                 std::span<const LayerRow> layers) {
  for (const CommandRow& row : commands) {
    if (row.client || !lists_key(row.keys, key.key)) continue;
    if (row.held) return protocol::Command{std::string(row.id), key.down};
    if (key.down) return protocol::Command{std::string(row.id)};
  }
  for (const LayerRow& row : layers) {
    if (key.down && lists_key(row.key, key.key)) return protocol::Command{std::string(row.id)};
  }
  return std::nullopt;
}

bool switched(const protocol::Command& command, bool present) {
  if (!has_value(command)) return !present;
  if (const auto* value = std::get_if<bool>(&command.value)) return *value;
  refuse_value(command, "true or false");
}

double number_of(const protocol::Command& command, double least, double most) {
  const auto* value = std::get_if<double>(&command.value);
  if (value && *value >= least && *value <= most) return *value;
  refuse_value(command, fmt::format("a number from {} to {}", least, most));
}

const std::string& text_of(const protocol::Command& command) {
  if (const auto* value = std::get_if<std::string>(&command.value)) return *value;
  refuse_value(command, "text");
}

LayerBits default_layers(std::span<const LayerRow> rows) {
  return layers_where(rows, [](const LayerRow& row) { return row.on_by_default; });
}

LayerBits layers_in(LayerGroup group, std::span<const LayerRow> rows) {
  return layers_where(rows, [&](const LayerRow& row) { return row.group == group; });
}

LayerBits read_layers(const protocol::Link& link, std::span<const LayerRow> rows) {
  return layers_where(rows, [&](const LayerRow& row) {
    if (row.letter != 0) return row.on_by_default != link.has_letter(row.letter);
    const auto value = link.key(row.id);
    return value ? protocol::read_switch(row.id, *value) : row.on_by_default;
  });
}

void write_layers(protocol::Link& link, std::span<const LayerRow> rows, LayerBits shown,
                  std::string_view other_letters) {
  std::string letters;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const bool on = (shown >> i & 1U) != 0;
    if (on == rows[i].on_by_default) continue;
    if (rows[i].letter != 0) {
      letters += rows[i].letter;
    } else {
      link.keys.emplace_back(rows[i].id, on ? "1" : "0");
    }
  }
  letters += other_letters;
  if (!letters.empty()) link.keys.emplace_back("s", letters);
}

}  // namespace orrery::scene
