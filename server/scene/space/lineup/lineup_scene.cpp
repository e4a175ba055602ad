#include "server/scene/space/lineup/lineup_scene.hpp"

#include <algorithm>
#include <limits>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "protocol/error.hpp"
#include "server/astro/calendar.hpp"
#include "server/scene/space/lineup/row.hpp"
#include "server/sky/search/lookup.hpp"
#include "server/sky/translations.hpp"

namespace orrery::scene::space {
namespace {

constexpr auto lineup_commands = std::to_array<CommandRow>({
    {"zoomIn", "+|=", "Zoom in", "Line-up"},
    {"zoomOut", "-|_", "Zoom out", "Line-up"},
    {"back", "ArrowLeft|ArrowUp", "Towards the first", "Line-up"},
    {"onward", "ArrowRight|ArrowDown", "Towards the last", "Line-up"},
    {"showAll", "/", "Show them all", "Line-up"},
    {"table", "t", "Their figures", "Line-up", false, true},
    {"help", "?", "Help", "Line-up", false, true},
    {"of", "", "Line up these"},
    {"add", "", "Add to the line-up"},
    {"remove", "", "Remove from the line-up"},
    {"sort", "", "Sort the line-up"},
});

class LineupView : public View {
 public:
  LineupView(const assets::Library& library, const Painter& painter, Lineup lineup)
      : library_(library), painter_(painter), lineup_(std::move(lineup)) {}

  std::unique_ptr<View> clone() const override { return std::make_unique<LineupView>(*this); }

  Outcome apply(const protocol::Input& input, const Context& context) override {
    const picture::Viewport& viewport = context.viewport;
    if (const auto* command = std::get_if<protocol::Command>(&input)) return run(*command, viewport);
    if (const auto* key = std::get_if<protocol::Key>(&input)) {
      const auto command = command_for_key(*key, lineup_commands, lineup_layers);
      return command ? run(*command, viewport) : Outcome{.changed = false};
    }
    if (const auto* drag = std::get_if<protocol::Drag>(&input)) {
      slide({drag->dx, drag->dy}, viewport);
      return {};
    }
    if (const auto* zoom = std::get_if<protocol::Zoom>(&input)) {
      magnify(zoom->factor, zoom->at ? glm::dvec2(zoom->at->x, zoom->at->y) : middle_of(viewport), viewport);
      return {};
    }
    if (const auto* click = std::get_if<protocol::Click>(&input); click != nullptr && click->count > 1)
      return {.open = id_of(library_, row(viewport).member_at({click->at.x, click->at.y}))};
    return {.changed = false};
  }

  void advance(double /*elapsed_s*/, const Context& /*context*/) override {}
  bool in_transit() const override { return false; }
  double seconds_until_moved(const picture::Viewport& /*viewport*/) const override {
    return std::numeric_limits<double>::infinity();
  }
  bool opened_at_real_time() const override { return false; }

  picture::Picture picture(const picture::Viewport& viewport, picture::Detail detail) const override {
    return row(viewport).paint(painter_, detail);
  }
  Viewpoint viewpoint(const picture::Viewport& viewport) const override {
    return {.sky = {.centre = middle_of(viewport)}, .warps = false};
  }
  double subject_px(const picture::Viewport& viewport) const override {
    return std::max(viewport.width, viewport.height) / 2;
  }

  std::string link(LinkTime /*time*/) const override { return lineup_.link(library_); }
  std::string utc() const override { return astro::iso_text(lineup_utc_days); }

  std::string description() const override {
    std::vector<std::string> members;
    for (const Target& member : lineup_.in_order(library_)) {
      members.push_back(fmt::format("{}, {} wide", object_of(library_, member)->name_in_sentence(),
                                    figure_columns().front().words(library_, member)));
    }
    return fmt::format("To one scale: {}.", fmt::join(members, "; "));
  }

  nlohmann::json status() const override { return status_in({}); }

  nlohmann::json status_in(std::string_view language) const override {
    nlohmann::json status{{"sort", lineup_.sort_text()}, {"zoomed", lineup_.zoom > 1}};
    for (std::size_t index = 0; index < lineup_layers.size(); ++index)
      status["layers"][lineup_layers.at(index).id] = (lineup_.layers >> index & 1U) != 0;
    for (const FigureColumn& column : figure_columns())
      status["columns"].push_back({{"id", column.id}, {"label", column.label}});
    for (const Target& member : lineup_.in_order(library_)) {
      nlohmann::json entry{{"id", id_of(library_, member)},
                           {"name", sky::name_of(library_, member, language)}};
      for (const FigureColumn& column : figure_columns()) {
        if (const auto value = column.value(library_, member))
          entry["figures"][column.id] = {{"value", *value}, {"words", column.words(library_, member)}};
      }
      status["members"].push_back(std::move(entry));
    }
    return status;
  }

 private:
  static glm::dvec2 middle_of(const picture::Viewport& viewport) {
    return {viewport.width / 2, viewport.height / 2};
  }
  LineupRow row(const picture::Viewport& viewport) const { return {library_, lineup_, viewport}; }

  void slide(const glm::dvec2& by, const picture::Viewport& viewport) {
    const LineupRow now = row(viewport);
    lineup_.middle = now.place_at(now.along(middle_of(viewport) - by));
  }

  /// What is under the point stays there.
  void magnify(double factor, const glm::dvec2& at, const picture::Viewport& viewport) {
    const LineupRow before = row(viewport);
    const double place = before.place_at(before.along(at));
    lineup_.zoom = std::clamp(lineup_.zoom * factor, 1.0, Lineup::most_zoom);
    lineup_.middle = row(viewport).middle_for(place, before.along(at));
  }

  Outcome run(const protocol::Command& command, const picture::Viewport& viewport) {
    const std::string& id = command.id;
    if (const auto* layer = std::ranges::find(lineup_layers, id, &LayerRow::id);
        layer != lineup_layers.end()) {
      const LayerBits bit = LayerBits{1} << (layer - lineup_layers.begin());
      lineup_.layers =
          switched(command, (lineup_.layers & bit) != 0) ? lineup_.layers | bit : lineup_.layers & ~bit;
    } else if (id == "zoomIn" || id == "zoomOut") {
      magnify(id == "zoomIn" ? 1.5 : 1 / 1.5, middle_of(viewport), viewport);
    } else if (id == "back" || id == "onward") {
      slide(middle_of(viewport) * (id == "back" ? 0.3 : -0.3), viewport);
    } else if (id == "table" || id == "help") {
      return {.changed = false};
    } else {
      try {
        lineup_ = rearranged(command);
      } catch (const protocol::Error& error) {
        throw protocol::Error(error.code() == "bad_link" ? "bad_command" : error.code(), error.what());
      }
    }
    return {};
  }

  Lineup rearranged(const protocol::Command& command) const {
    Lineup next = lineup_;
    next.zoom = 1;
    if (command.id == "of") next.members.clear();
    if (command.id == "of" || command.id == "add") {
      next.add(library_, text_of(command));
    } else if (command.id == "remove") {
      std::erase(next.members, sky::target_named(library_, text_of(command)));
      if (next.members.empty()) throw protocol::Error("bad_command", "A line-up keeps its last member.");
    } else if (command.id == "sort") {
      next.sort_by(text_of(command));
    } else if (command.id != "showAll") {
      throw protocol::Error("bad_command", fmt::format(R"(There is no command "{}".)", command.id));
    }
    return next;
  }

  const assets::Library& library_;
  const Painter& painter_;
  Lineup lineup_;
};

class LineupScene : public Scene {
 public:
  LineupScene(std::shared_ptr<const assets::Library> library, std::shared_ptr<const Painter> painter)
      : library_(std::move(library)), painter_(std::move(painter)) {}

  std::string_view name() const override { return "lineup"; }
  std::span<const CommandRow> commands() const override { return lineup_commands; }
  std::span<const LayerRow> layers() const override { return lineup_layers; }

  std::optional<std::string> name_in(std::string_view language, picture::Handle handle) const override {
    return sky::name_of(*library_, Target::unpacked(handle), language);
  }

  std::unique_ptr<View> open(const protocol::Link& link, const Context& /*context*/) const override {
    return std::make_unique<LineupView>(*library_, *painter_, Lineup::from_link(*library_, link));
  }

 private:
  std::shared_ptr<const assets::Library> library_;
  std::shared_ptr<const Painter> painter_;
};

}  // namespace

std::unique_ptr<const Scene> make_lineup_scene(std::shared_ptr<const assets::Library> library,
                                               std::shared_ptr<const Painter> painter) {
  return std::make_unique<LineupScene>(std::move(library), std::move(painter));
}

}  // namespace orrery::scene::space
