#include "server/scene/globe/commands.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "protocol/error.hpp"
#include "server/astro/units.hpp"

namespace orrery::scene::globe {
namespace {

constexpr double turn_step_rad = 2.5 * astro::degree;
constexpr double half_hour_rad = 7.5 * astro::degree;
constexpr double spin_step_deg_s = 5;
constexpr double steps_to_solstice = 6;

struct Call {
  const protocol::Command& command;
  State& state;
  double unix_s;
  Outcome outcome;
};

void change_spin(Call& call, double change_deg_s) {
  call.state.spin_deg_s =
      std::clamp(call.state.spin_deg_s + change_deg_s, -fastest_spin_deg_s, fastest_spin_deg_s);
}

void change_hour(Call& call, double later_rad) {
  call.state.moved_sun = call.state.sun();
  call.state.moved_sun->longitude_rad -= later_rad;
}

double tilt_of(const State& state) { return state.atlas->tilt_rad(*state.planet, state.clock.utc_days()); }

void change_season(Call& call, double northwards) {
  const double tilt = tilt_of(call.state);
  picture::GlobePoint sun = call.state.sun();
  // A link may put the Sun beyond the tropics; then it can only come back.
  sun.latitude_rad = std::clamp(sun.latitude_rad + northwards * tilt / steps_to_solstice,
                                std::min(-tilt, sun.latitude_rad), std::max(tilt, sun.latitude_rad));
  call.state.moved_sun = sun;
}

void show_now(Call& call) {
  call.state.clock = Clock::present(call.unix_s);
  call.state.moved_sun.reset();
  call.state.spin_deg_s = 0;
}

void flip_poles(Call& call) {
  State& state = call.state;
  state.middle.latitude_rad = (state.middle.latitude_rad > 89 * astro::degree ? -90 : 90) * astro::degree;
  state.show(Layer::flat, false);
}

void reset_view(Call& call) {
  call.state.middle.latitude_rad = 0;
  call.state.roll_rad = 0;
  call.state.zoom = 1;
}

/// The new planet has its own season, and is lit from the same side as the old one.
void swap_planet(Call& call, std::string_view slug) {
  State& state = call.state;
  const Planet& planet = state.atlas->planet(slug);
  if (&planet == state.planet) return;
  const double from_sun_rad = state.middle.longitude_rad - state.sun().longitude_rad;
  state.planet = &planet;
  if (state.moved_sun)
    state.moved_sun->latitude_rad = state.atlas->sun_over(planet, state.clock.utc_days()).latitude_rad;
  state.middle.longitude_rad = state.sun().longitude_rad + from_sun_rad;
}

struct Action {
  CommandRow row;
  void (*act)(Call&) = nullptr;
};

constexpr auto actions = std::to_array<Action>({
    {{"pause", " ", "Pause or run", "Spin"},
     [](Call& call) {
       call.state.clock.set_paused(switched(call.command, call.state.clock.paused()), call.unix_s);
     }},
    {{"faster", "+|=", "Spin more to the east", "Spin"},
     [](Call& call) { change_spin(call, spin_step_deg_s); }},
    {{"slower", "-", "Spin more to the west", "Spin"},
     [](Call& call) { change_spin(call, -spin_step_deg_s); }},
    {{"spin", "", "Spin", ""},
     [](Call& call) {
       call.state.spin_deg_s = number_of(call.command, -fastest_spin_deg_s, fastest_spin_deg_s);
     }},
    {{"up", "w", "Turn the view up", "View"}, [](Call& call) { turn_view(call.state, turn_step_rad, 0); }},
    {{"down", "s", "Turn the view down", "View"},
     [](Call& call) { turn_view(call.state, -turn_step_rad, 0); }},
    {{"left", "a", "Turn the view left", "View"},
     [](Call& call) { turn_view(call.state, 0, -turn_step_rad); }},
    {{"right", "d", "Turn the view right", "View"},
     [](Call& call) { turn_view(call.state, 0, turn_step_rad); }},
    {{"rollLeft", "q", "Roll anticlockwise", "View"},
     [](Call& call) { call.state.roll_rad += turn_step_rad; }},
    {{"rollRight", "e", "Roll clockwise", "View"}, [](Call& call) { call.state.roll_rad -= turn_step_rad; }},
    {{"poles", "p", "North or south pole", "View"}, flip_poles},
    {{"reset", "r", "Back to the equator", "View"}, reset_view},
    {{"earlier", "ArrowLeft", "Earlier in the day", "Day and night"},
     [](Call& call) { change_hour(call, -half_hour_rad); }},
    {{"later", "ArrowRight", "Later in the day", "Day and night"},
     [](Call& call) { change_hour(call, half_hour_rad); }},
    {{"summer", "ArrowUp", "Towards northern summer", "Day and night"},
     [](Call& call) { change_season(call, 1); }},
    {{"winter", "ArrowDown", "Towards northern winter", "Day and night"},
     [](Call& call) { change_season(call, -1); }},
    {{"now", "n", "As it is now", "Day and night"}, show_now},
    {{"earth", "1", "Earth", "Planet"}, [](Call& call) { swap_planet(call, "earth"); }},
    {{"mars", "2", "Mars", "Planet"}, [](Call& call) { swap_planet(call, "mars"); }},
    {{"moon", "3", "Moon", "Planet"}, [](Call& call) { swap_planet(call, "moon"); }},
    {{"leave", "Escape", "Leave the globe", "Show"},
     [](Call& call) { call.outcome.open = call.state.planet->body->id; }},
    {{"help", "?", "Help", "Show", false, true}, [](Call& call) { call.outcome.changed = false; }},
});

}  // namespace

std::span<const CommandRow> command_rows() {
  static constexpr auto rows = [] {
    std::array<CommandRow, actions.size()> copied{};
    std::ranges::transform(actions, copied.begin(), &Action::row);
    return copied;
  }();
  return rows;
}

Outcome carry_out(const protocol::Command& command, State& state, double unix_s) {
  if (const auto* row = std::ranges::find(layer_rows, command.id, &LayerRow::id); row != layer_rows.end()) {
    const auto layer = static_cast<Layer>(row - layer_rows.begin());
    state.show(layer, switched(command, state.shows(layer)));
    return {};
  }
  const auto* action =
      std::ranges::find_if(actions, [&](const Action& one) { return one.row.id == command.id; });
  if (action == actions.end()) {
    throw protocol::Error("bad_command", fmt::format("The globe has no command called \"{}\".", command.id));
  }
  Call call{command, state, unix_s, {}};
  action->act(call);
  return call.outcome;
}

void turn_view(State& state, double north_rad, double east_rad) {
  state.middle.latitude_rad =
      std::clamp(state.middle.latitude_rad + north_rad, -astro::pi / 2, astro::pi / 2);
  state.middle.longitude_rad = std::remainder(state.middle.longitude_rad + east_rad, 2 * astro::pi);
}

}  // namespace orrery::scene::globe
