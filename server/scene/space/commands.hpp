#pragma once

#include <span>

#include "server/scene/space/navigation/view_controller.hpp"

namespace orrery::scene::space {

/// A row with no group needs a value, so it has no line in the help.
std::span<const CommandRow> command_rows();

/// Carries out a command or switches a layer. Throws protocol::Error.
Outcome run_command(ViewController& controller, const protocol::Command& command);

}  // namespace orrery::scene::space
