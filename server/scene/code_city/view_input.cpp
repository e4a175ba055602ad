#include <algorithm>
#include <numbers>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "protocol/error.hpp"
#include "protocol/text.hpp"
#include "server/city/cards.hpp"
#include "server/scene/code_city/view.hpp"

namespace orrery::scene::code_city {
namespace {

constexpr double city_flight_s = 1.1;

glm::dvec2 point_or_middle(const std::optional<protocol::Point>& at, const picture::Viewport& viewport) {
  const glm::dvec2 size{viewport.width, viewport.height};
  return at ? glm::clamp(glm::dvec2(at->x, at->y), -size, 2.0 * size) : size / 2.0;
}

constexpr unsigned held_bit(std::string_view id) {
  const auto* row = std::ranges::find(command_rows, id, &CommandRow::id);
  return row != command_rows.end() && row->held ? 1U << static_cast<unsigned>(row - command_rows.begin()) : 0;
}

}  // namespace

Outcome CityView::apply(const protocol::Input& input, const Context& context) {
  unix_s_ = context.unix_s;
  Outcome outcome = std::visit([&](const auto& one) { return take(one, context.viewport); }, input);
  keep_moment();
  return outcome;
}

void CityView::advance(double elapsed_s, const Context& context) {
  if (flight_) flight_->progress += elapsed_s / city_flight_s;
  if (flight_ && flight_->progress >= 1) flight_.reset();
  clock_.advance(elapsed_s, context.unix_s);
  keep_moment();
  if (held_ == 0 || !model_) return;
  const auto pull = [&](std::string_view more, std::string_view less) {
    return std::min(elapsed_s, 1.0) *
           (((held_ & held_bit(more)) != 0 ? 1 : 0) - ((held_ & held_bit(less)) != 0 ? 1 : 0));
  };
  orbit_.turn(1.1 * pull("right", "left"), 0.7 * pull("up", "down"));
  if (const double closer = pull("zoomIn", "zoomOut"); closer != 0)
    take(protocol::Zoom{std::pow(3.0, closer)}, context.viewport);
}

void CityView::fly_to(const Orbit& orbit) {
  flight_ = Flight{present_orbit()};
  orbit_ = orbit;
}

void CityView::stop_flight() {
  orbit_ = present_orbit();
  flight_.reset();
}

bool CityView::uncover_selection(const picture::Viewport& viewport) {
  const auto moved = model_ ? Framer{*model_, choice(), panels_, viewport}.uncovering(orbit_) : std::nullopt;
  if (moved) fly_to(*moved);
  return moved.has_value();
}

std::optional<picture::BlockModel::Hit> CityView::hit_at(const glm::dvec2& at,
                                                         const picture::Viewport& viewport) const {
  const Orbit orbit = present_orbit();
  const glm::dvec3 ray = orbit.camera(viewport).ray(at);
  // A selected building shows through whatever stands before it.
  if (const std::uint32_t selected = choice().selected; model_->city().is_building(selected)) {
    if (const auto hit = shown().shapes().hit_on(selected, orbit.eye(), ray)) return hit;
  }
  return shown().shapes().first_hit(orbit.eye(), ray, hidden_groups(layers_));
}

std::uint32_t CityView::element_at(const protocol::Point& at, const picture::Viewport& viewport) const {
  const auto hit = model_ ? hit_at(point_or_middle(at, viewport), viewport) : std::nullopt;
  return hit && hit->block < model_->city().elements.size() ? hit->block : city::none;
}

Outcome CityView::take(const protocol::Drag& drag, const picture::Viewport& viewport) {
  if (!model_) return {.changed = false};
  stop_flight();
  if (std::exchange(hovered_, city::none) != city::none) reset_appearance();
  const glm::dvec2 step = glm::clamp(glm::dvec2(drag.dx, drag.dy), -1e5, 1e5);
  if (drag.mode == protocol::DragMode::pan) {
    const glm::dvec2 to = point_or_middle(drag.at, viewport);
    orbit_.pan(to - step, to, viewport);
    orbit_.keep_near(*model_);
  } else {
    const double rad_per_px = std::numbers::pi / std::max(viewport.height, viewport.width / 2);
    orbit_.turn(-step.x * rad_per_px, step.y * rad_per_px);
  }
  return {};
}

Outcome CityView::take(const protocol::Zoom& zoom, const picture::Viewport& viewport) {
  if (!model_) return {.changed = false};
  stop_flight();
  const glm::dvec2 at = point_or_middle(zoom.at, viewport);
  const auto hit = hit_at(at, viewport);
  orbit_.zoom(
      std::clamp(zoom.factor, 1e-3, 1e3),
      hit ? orbit_.eye() + orbit_.camera(viewport).ray(at) * hit->distance : orbit_.level_point(at, viewport),
      *model_);
  return {};
}

Outcome CityView::take(const protocol::Key& key, const picture::Viewport& viewport) {
  const auto command = command_for_key(key, command_rows, layer_rows);
  return command ? take(*command, viewport) : Outcome{.changed = false};
}

Outcome CityView::take(const protocol::ReleaseKeys& /*release*/, const picture::Viewport& /*viewport*/) {
  return {.changed = std::exchange(held_, 0) != 0};
}

Outcome CityView::take(const protocol::Pose& /*pose*/, const picture::Viewport& /*viewport*/) {
  return {.changed = false};
}

Outcome CityView::take(const protocol::Click& click, const picture::Viewport& viewport) {
  if (!model_) return {.changed = false};
  const std::uint32_t element = element_at(click.at, viewport);
  const std::string_view id = element == city::none ? "" : model_->city().elements[element].id;
  if (id.empty() && selected_.empty()) cycle_.reset();
  selected_ = id == selected_ && click.count == 1 ? "" : id;
  hovered_ = city::none;
  reset_appearance();
  if (click.count > 1 && !id.empty()) fly_to(*framing(present_orbit(), viewport));
  uncover_selection(viewport);
  return {};
}

Outcome CityView::take(const protocol::Hover& hover, const picture::Viewport& viewport) {
  const std::uint32_t element = hover.at ? element_at(*hover.at, viewport) : city::none;
  nlohmann::json reply =
      element == city::none ? nlohmann::json::object() : city::summary_of(model_->city(), element);
  reply["type"] = "hover";
  const std::uint32_t building =
      element != city::none && model_->city().is_building(element) ? element : city::none;
  const bool changed = std::exchange(hovered_, building) != building;
  if (changed) reset_appearance();
  return {.reply = reply.dump(), .changed = changed};
}

Outcome CityView::take(const protocol::Command& command, const picture::Viewport& viewport) {
  if (command.id == "files") return {.open = protocol::write_link(link_to_files(text_of(command)))};
  if (command.id == "filesHere") return {.open = with_this_view(link_to_files(text_of(command)))};
  if (command.id == "covered") {
    const std::vector<ScreenRect> before = std::exchange(panels_, read_panels(text_of(command)));
    return {.changed = panels_ != before && uncover_selection(viewport)};
  }
  if (command.id == "owners") {
    by_owner_ = switched(command, by_owner_) && moment_;
    return {};
  }
  if (clock_.take(command, unix_s_) || take_camera_command(command, viewport)) return {};
  if (!take_choice_command(command, viewport)) {
    throw protocol::Error("bad_command",
                          fmt::format("The city has no command {}.", protocol::in_quotes(command.id)));
  }
  hovered_ = city::none;
  reset_appearance();
  return {};
}

bool CityView::take_camera_command(const protocol::Command& command, const picture::Viewport& viewport) {
  if (const unsigned bit = held_bit(command.id)) {
    const bool down = switched(command, (held_ & bit) != 0);
    if (down) stop_flight();
    held_ = down ? held_ | bit : held_ & ~bit;
  } else if (command.id == "home") {
    if (model_) fly_to(home_orbit(*model_, viewport));
  } else if (command.id == "frame") {
    if (const auto framed = framing(present_orbit(), viewport)) fly_to(*framed);
  } else {
    return false;
  }
  return true;
}

bool CityView::take_choice_command(const protocol::Command& command, const picture::Viewport& viewport) {
  const std::string& id = command.id;
  const auto switch_layers = [&](LayerBits bits, bool on) {
    layers_ = on ? layers_ | bits : layers_ & ~bits;
  };
  if (const auto* row = std::ranges::find(layer_rows, id, &LayerRow::id); row != layer_rows.end()) {
    const LayerBits layer = LayerBits{1} << static_cast<unsigned>(row - layer_rows.begin());
    switch_layers(layer, switched(command, (layers_ & layer) != 0));
  } else if (id == "landscape") {
    switch_layers(off_in_landscape, !switched(command, (layers_ & off_in_landscape) == 0));
  } else if (id == "select" || id == "go") {
    const std::string& element = text_of(command);
    if (!element.empty() && !sources_.knows(element)) {
      throw protocol::Error("unknown_target",
                            fmt::format("This city has no {}.", protocol::in_quotes(element)));
    }
    selected_ = element;
  } else if (id == "clear") {
    if (std::exchange(selected_, "").empty()) cycle_.reset();
  } else if (id == "parent") {
    const std::uint32_t selected = model_ ? choice().selected : city::none;
    const std::uint32_t parent =
        selected == city::none ? city::none : model_->city().elements[selected].district;
    if (parent != city::none) selected_ = model_->city().elements[parent].id;
  } else if (id == "cycle") {
    const std::string& name = text_of(command);
    const auto cycle = city::CycleRank::read(name);
    if (!name.empty() && find_cycle(cycle) == nullptr) {
      throw protocol::Error("unknown_target",
                            fmt::format("This city has no cycle {}.", protocol::in_quotes(name)));
    }
    cycle_ = cycle;
    if (cycle_) selected_.clear();
  } else {
    return false;
  }
  if (id == "go" || id == "parent" || (id == "cycle" && cycle_)) take_camera_command({"frame"}, viewport);
  if (id == "select") uncover_selection(viewport);
  return true;
}

}  // namespace orrery::scene::code_city
