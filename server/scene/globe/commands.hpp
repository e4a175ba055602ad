#pragma once

#include <span>

#include "server/scene/globe/state.hpp"

namespace orrery::scene::globe {

std::span<const CommandRow> command_rows();

/// Carries out a row of either table. Throws protocol::Error, with the state unchanged.
Outcome carry_out(const protocol::Command& command, State& state, double unix_s);

/// Moves the viewer over the ground, and stops at the poles.
void turn_view(State& state, double north_rad, double east_rad);

}  // namespace orrery::scene::globe
