#include "server/scene/space/commands.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "protocol/error.hpp"
#include "server/astro/calendar.hpp"
#include "server/scene/space/links/diagram_keys.hpp"
#include "server/scene/space/links/links.hpp"
#include "server/scene/space/links/paired_links.hpp"
#include "server/scene/space/model/cultures.hpp"
#include "server/scene/space/model/landscapes.hpp"
#include "server/scene/space/model/projection.hpp"
#include "server/scene/space/model/view_state.hpp"
#include "server/scene/space/navigation/framing.hpp"
#include "server/scene/space/navigation/riding.hpp"
#include "server/scene/space/reports/bearings.hpp"
#include "server/scene/space/reports/nearby.hpp"
#include "server/sky/nightfall.hpp"
#include "server/sky/search/lookup.hpp"

namespace orrery::scene::space {
namespace {

using protocol::Command;

struct Call {
  ViewController& controller;
  const Command& command;
  Outcome& outcome;

  const assets::Library& library() const { return controller.library(); }
  const LinkState& state() const { return controller.state(); }
  const ViewState& view() const { return controller.state().view; }
  Clock& clock() const { return controller.clock(); }
  double unix_s() const { return controller.context().unix_s; }
  /// The one that the command names, or else the present one. For a point, it is the body.
  Target target() const {
    if (!has_value(command)) return view().target;
    const std::string_view id = text_of(command);
    return sky::target_named(library(), id.substr(0, id.find('@')));
  }
  /// Of an id such as "sun/earth@48.86,2.29".
  std::optional<protocol::Coordinates> point() const {
    const auto* id = std::get_if<std::string>(&command.value);
    if (!id || id->find('@') == std::string::npos) return std::nullopt;
    return protocol::read_coordinates(std::string_view(*id).substr(id->find('@') + 1));
  }
};

void turn_to(const Call& call, const Target& target) {
  call.controller.choose(target);
  // From its own ground a body is straight down, which nobody wants to face.
  if (!is_on_ground(call.library(), call.view()) || target != call.view().anchor) call.controller.face();
}

void choose_target(const Call& call) {
  if (!has_value(call.command)) throw protocol::Error("bad_command", "The value of target must be text.");
  turn_to(call, call.target());
}

void go_to(const Call& call) {
  if (const auto point = call.point())
    return call.controller.go(anchor_of(call.library(), call.target()), *point);
  call.controller.go(call.target());
}

/// The digits count the children of the body that the camera is at; after `u` or `h`, those of the target.
template <int Number>
void target_child(const Call& call) {
  Target body = call.view().anchor;
  for (std::optional above = body; above; above = object_of(call.library(), *above)->parent()) {
    if (*above == call.view().target) body = *above;
  }
  const std::vector<Target> children = object_of(call.library(), body)->children();
  if (Number <= std::ssize(children)) turn_to(call, children[Number - 1]);
}

void target_parent(const Call& call) {
  if (const auto parent = object_of(call.library(), call.view().target)->parent()) turn_to(call, *parent);
}

template <Held Action>
void hold_key(const Call& call) {
  const bool tap = !has_value(call.command);
  call.controller.hold(Action, switched(call.command, false));
  if (tap) call.controller.hold(Action, false);
}

void change_drag_mode(const Call& call) {
  using enum protocol::DragMode;
  const protocol::DragMode mode = call.controller.drag_mode();
  const std::string_view after_look = mode == look ? "orbit" : "auto";
  const std::string_view next = mode == automatic ? "look" : after_look;
  const std::string_view name = has_value(call.command) ? text_of(call.command) : next;
  if (name != "auto" && name != "look" && name != "orbit") {
    throw protocol::Error("bad_command", "The value of dragMode must be auto, look or orbit.");
  }
  const protocol::DragMode chosen = name == "look" ? look : orbit;
  call.controller.set_drag_mode(name == "auto" ? automatic : chosen);
  call.outcome.changed = false;
}

void run_at(const Call& call, double rate) {
  call.clock().set_paused(false, call.unix_s());
  call.clock().set_rate(rate, call.unix_s());
}

void set_clock_time(const Call& call) {
  double days = 0;
  if (const auto* text = std::get_if<std::string>(&call.command.value)) {
    days = read_time(*text, call.unix_s());
    if (protocol::link_name(*text) == "tonight") {
      ViewState now = call.view();
      ride_to(call.library(), now, days, call.state().following);
      days = sky::tonight_utc_days(call.library(), now);
    }
    if (days == read_time("now", call.unix_s())) {
      call.clock() = Clock::present(call.unix_s());
      return;
    }
  } else {
    days = number_of(call.command, -astro::furthest_utc_days, astro::furthest_utc_days);
  }
  call.clock().set_time(days, call.unix_s());
}

/// On the ground, a step that names no time zone keeps the place's own hour.
void step_clock(const Call& call) {
  std::string step = text_of(call.command);
  const std::string_view zone = time_zone_of(call.library(), call.view());
  if (!zone.empty() && step.find(' ') == std::string::npos) step += fmt::format(" {}", zone);
  call.clock().step(step, call.unix_s());
}

void change_sky_view(const Call& call) {
  const assets::Library& library = call.library();
  ViewState view = call.view();
  view.scale = 1;
  const auto* text = std::get_if<std::string>(&call.command.value);
  if (!text && !switched(call.command, view.sky_window)) {
    call.controller.leave_sky_view();
    return;
  }
  if (text && text->find(',') != std::string::npos) {
    const auto point = call.point();
    const protocol::Coordinates place = point ? *point : protocol::read_coordinates(*text);
    view.target = view.anchor = point ? anchor_of(call.library(), call.target()) : sky::earth_target(library);
    call.controller.enter_sky_view(standing(library, view, place.latitude_deg, place.longitude_deg));
    return;
  }
  if (text) {
    view.target = call.target();
    view = framed(library, view, 1);
  }
  if (!has_ground(library, view.anchor)) {
    throw protocol::Error("bad_command", "The sky view needs a place on a planet or a moon.");
  }
  call.controller.enter_sky_view(text && view.landed ? view : standing_below(library, view));
}

void tell_bearings(const Call& call) {
  call.outcome.reply =
      nlohmann::json{{"type", "bearings"}, {"objects", bearings_of(call.library(), call.view())}}.dump();
  call.outcome.changed = false;
}

/// A value that a link would be refused for makes a bad command.
template <typename Action>
void as_command(const Action& action) {
  try {
    action();
  } catch (const protocol::Error& error) {
    throw protocol::Error(error.code() == "bad_link" ? "bad_command" : error.code(), error.what());
  }
}

void set_diagram(const Call& call) {
  ViewState view = call.view();
  const DiagramKey& key = *std::ranges::find(diagram_keys(), call.command.id, &DiagramKey::id);
  as_command([&] { read_diagram(call.library(), key, text_of(call.command), view); });
  call.controller.set_diagrams(view.diagrams);
}

void set_clock_jump(const Call& call) {
  as_command([&] { call.clock().set_jump(text_of(call.command), call.unix_s()); });
}

/// The second view starts as a copy of this one.
void add_second_view(const Call& call) {
  const auto pairing = pairing_named(text_of(call.command));
  call.outcome.changed = false;
  if (!pairing) return;
  const std::string link =
      write_space_link(call.library(), call.state(), LinkTime::resumed, call.controller.context());
  call.outcome.open = join_links(link, *pairing, link);
}

struct SpaceCommand {
  CommandRow row;
  void (*run)(const Call& c) = nullptr;
};

constexpr double field_step = 1.25;

// clang-format off
constexpr auto space_commands = std::to_array<SpaceCommand>({
    {{"go", "g", "Go to the target", "Travel"}, go_to},
    {{"land", "L", "Land on the target", "Travel"}, [](const Call& c) { c.controller.land(); }},
    {{"takeOff", "T", "Take off", "Travel"}, [](const Call& c) { c.controller.take_off(); }},
    {{"home", "Home|H", "Home", "Travel"}, [](const Call& c) { c.controller.go_home(); }},
    {{"overview", "O", "See the whole solar system", "Travel"}, [](const Call& c) { c.controller.show_system(); }},
    {{"schematic", "S", "Schematic or true scale", "Travel"},
     [](const Call& c) { c.controller.set_scale(switched(c.command, c.view().scale < 1) ? 0 : 1); }},

    {{"face", "c", "Face the target", "Target"}, [](const Call& c) { c.controller.face(); }},
    {{"closeUp", "z", "See the target as through a telescope", "Target"},
     [](const Call& c) { c.controller.close_up(c.target()); }},
    {{"track", "t", "Keep facing the target", "Target"},
     [](const Call& c) { c.controller.track(switched(c.command, c.state().tracking)); }},
    {{"follow", "f", "Follow the target round its orbit", "Target"},
     [](const Call& c) { c.controller.follow(switched(c.command, c.state().following)); }},
    {{"targetSun", "h", "Target the Sun", "Target"}, [](const Call& c) { turn_to(c, sun_target); }},
    {{"targetParent", "u", "Target what it goes round", "Target"}, target_parent},
    {{"target0", "0", "Target the body you are at", "Target"}, [](const Call& c) { turn_to(c, c.view().anchor); }},
    {{"target1", "1", "Its 1st planet or moon", "Target"}, target_child<1>},
    {{"target2", "2", "Its 2nd", "Target"}, target_child<2>},
    {{"target3", "3", "Its 3rd", "Target"}, target_child<3>},
    {{"target4", "4", "Its 4th", "Target"}, target_child<4>},
    {{"target5", "5", "Its 5th", "Target"}, target_child<5>},
    {{"target6", "6", "Its 6th", "Target"}, target_child<6>},
    {{"target7", "7", "Its 7th", "Target"}, target_child<7>},
    {{"target8", "8", "Its 8th", "Target"}, target_child<8>},
    {{"target9", "9", "Its 9th", "Target"}, target_child<9>},

    {{"dragMode", "m", "Drag mode: auto, look or orbit", "Camera"}, change_drag_mode},
    {{"zoomIn", "+|=", "Zoom in", "Camera", true}, hold_key<Held::zoom_in>},
    {{"zoomOut", "-|_", "Zoom out", "Camera", true}, hold_key<Held::zoom_out>},
    {{"turnLeft", "[", "Turn left", "Camera", true}, hold_key<Held::turn_left>},
    {{"turnRight", "]", "Turn right", "Camera", true}, hold_key<Held::turn_right>},
    {{"pitchUp", "ArrowUp", "Look up", "Camera", true}, hold_key<Held::pitch_up>},
    {{"pitchDown", "ArrowDown", "Look down", "Camera", true}, hold_key<Held::pitch_down>},
    {{"rollLeft", "ArrowLeft", "Roll left", "Camera", true}, hold_key<Held::roll_left>},
    {{"rollRight", "ArrowRight", "Roll right", "Camera", true}, hold_key<Held::roll_right>},
    {{"narrow", ",", "Narrow the field", "Camera"},
     [](const Call& c) { c.controller.set_field(c.view().fov_rad / field_step); }},
    {{"widen", ".", "Widen the field", "Camera"},
     [](const Call& c) { c.controller.set_field(c.view().fov_rad * field_step); }},
    {{"resetField", "/", "Reset the field", "Camera"}, [](const Call& c) { c.controller.set_field(default_fov_rad); }},

    {{"pause", " ", "Pause or run", "Time"},
     [](const Call& c) { c.clock().set_paused(switched(c.command, c.clock().paused()), c.unix_s()); }},
    {{"faster", "l", "Twice as fast", "Time"}, [](const Call& c) { c.clock().set_rate(c.clock().rate() * 2, c.unix_s()); }},
    {{"slower", "k", "Half as fast", "Time"}, [](const Call& c) { c.clock().set_rate(c.clock().rate() / 2, c.unix_s()); }},
    {{"reverse", "j", "Reverse", "Time"}, [](const Call& c) { c.clock().set_rate(-c.clock().rate(), c.unix_s()); }},
    {{"realTime", "\\", "Real time", "Time"}, [](const Call& c) { run_at(c, 1); }},
    {{"now", "n", "Now", "Time"},
     [](const Call& c) { c.clock() = Clock::present(c.unix_s()); }},

    {{"annotations", "V", "Hide or restore all lines and names", "Show"},
     [](const Call& c) { c.controller.toggle_annotations(); }},
    {{"search", "", "Search", "Show", false, true}},
    {{"crosshair", "x", "Name what is under the pointer", "Show", false, true}},
    {{"diagrams", "D", "Diagrams", "Show", false, true}},
    {{"help", "?", "Help", "Show", false, true}},

    {{"target", "", "Choose a target"}, choose_target},
    {{"lookAt", "", "Look at a target from here"}, [](const Call& c) { c.controller.look_at(c.target()); }},
    {{"rate", "", "Set the clock's rate"},
     [](const Call& c) { run_at(c, number_of(c.command, -Clock::fastest_rate, Clock::fastest_rate)); }},
    {{"time", "", "Set the date"}, set_clock_time},
    {{"step", "", "Step the date"}, step_clock},
    {{"scale", "", "Reality scale"},
     [](const Call& c) { c.controller.set_scale(std::round(number_of(c.command, 0, 1) * 1e4) / 1e4); }},
    {{"bortle", "", "Light pollution"},
     [](const Call& c) { c.controller.set_bortle(static_cast<int>(std::lround(number_of(c.command, 1, 9)))); }},
    {{"culture", "", "Sky culture"},
     [](const Call& c) { c.controller.set_culture(culture_named(c.library(), text_of(c.command), "bad_command")); }},
    {{"projection", "", "Projection"},
     [](const Call& c) { c.controller.set_projection(projection_named(text_of(c.command), "bad_command")); }},
    {{"dome", "", "A dome, and its tilt"},
     [](const Call& c) { c.controller.set_dome(number_of(c.command, 0, 90) * astro::degree); }},
    {{"chart", "", "Black on white"},
     [](const Call& c) { c.controller.set_chart(switched(c.command, c.view().chart)); }},
    {{"every", "", "Run the clock in jumps"}, set_clock_jump},
    {{"hold", "", "Hold still as time runs"}, set_diagram},
    {{"trail", "", "The target's trail"}, set_diagram},
    {{"starTrails", "", "Star trails"}, set_diagram},
    {{"sunPath", "", "The Sun's path"}, set_diagram},
    {{"ruler", "", "Ruler"}, set_diagram},
    {{"views", "", "One view or two"}, add_second_view},
    {{"swapViews", "", "Swap the two views"}},
    {{"landscape", "", "Horizon photograph"},
     [](const Call& c) { c.controller.set_landscape(landscape_named(c.library(), text_of(c.command), "bad_command")); }},
    {{"skyView", "", "Sky view"}, change_sky_view},
    {{"bearings", "", "Where the bright objects are"}, tell_bearings},
});
// clang-format on

}  // namespace

std::span<const CommandRow> command_rows() {
  static constexpr auto rows = [] {
    std::array<CommandRow, space_commands.size()> all;
    std::ranges::transform(space_commands, all.begin(), &SpaceCommand::row);
    return all;
  }();
  return rows;
}

Outcome run_command(ViewController& controller, const Command& command) {
  Outcome outcome;
  if (const auto* layer = std::ranges::find(layer_rows, command.id, &LayerRow::id);
      layer != layer_rows.end()) {
    const auto row = static_cast<std::size_t>(layer - layer_rows.begin());
    controller.set_layer(row, switched(command, controller.state().view.layers[row]));
    return {.changed = layer->group != LayerGroup::panels};
  }
  const auto* found =
      std::ranges::find(space_commands, command.id, [](const SpaceCommand& one) { return one.row.id; });
  if (found == space_commands.end()) {
    throw protocol::Error("bad_command", fmt::format(R"(There is no command "{}".)", command.id));
  }
  if (!found->run) return {.changed = false};
  found->run({controller, command, outcome});
  controller.clock_changed();
  return outcome;
}

}  // namespace orrery::scene::space
