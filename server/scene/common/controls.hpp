#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "protocol/link.hpp"
#include "server/scene/common/scene.hpp"

/// What every scene does with its tables of commands and layers. Wrong values throw protocol::Error.
namespace orrery::scene {

/// The command or layer that a key stands for. A held command's value is whether the key is down.
std::optional<protocol::Command> command_for_key(const protocol::Key& key,
                                                 std::span<const CommandRow> commands,
                                                 std::span<const LayerRow> layers);

/// The command's true or false, or without a value the opposite of `present`.
bool switched(const protocol::Command& command, bool present);
double number_of(const protocol::Command& command, double least, double most);
const std::string& text_of(const protocol::Command& command);
inline bool has_value(const protocol::Command& command) { return command.value.index() != 0; }

/// Bit i stands for row i.
using LayerBits = std::uint64_t;

LayerBits default_layers(std::span<const LayerRow> rows);
LayerBits layers_in(LayerGroup group, std::span<const LayerRow> rows);
/// A letter in `s=` flips its layer's default, and a layer with no letter is the key `id=0` or `id=1`.
LayerBits read_layers(const protocol::Link& link, std::span<const LayerRow> rows);
/// `other_letters` join those of the layers in `s=`.
void write_layers(protocol::Link& link, std::span<const LayerRow> rows, LayerBits shown,
                  std::string_view other_letters = {});

}  // namespace orrery::scene
