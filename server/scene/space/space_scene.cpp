#include "server/scene/space/space_scene.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include <nlohmann/json.hpp>

#include "server/astro/calendar.hpp"
#include "server/scene/space/commands.hpp"
#include "server/scene/space/drawing/painter.hpp"
#include "server/scene/space/links/links.hpp"
#include "server/scene/space/model/view_state.hpp"
#include "server/scene/space/navigation/fitting.hpp"
#include "server/scene/space/pace.hpp"
#include "server/scene/space/picking.hpp"
#include "server/scene/space/reports/description.hpp"
#include "server/scene/space/reports/eclipse_spot.hpp"
#include "server/scene/space/reports/measurement.hpp"
#include "server/scene/space/reports/status.hpp"
#include "server/scene/space/two_views/two_views.hpp"
#include "server/scene/space/viewpoint.hpp"
#include "server/sky/translations.hpp"

namespace orrery::scene::space {
namespace {

class SpaceView : public PairableView {
 public:
  SpaceView(const Painter& painter, ViewController controller)
      : painter_(painter), controller_(std::move(controller)) {}

  std::unique_ptr<View> clone() const override { return std::make_unique<SpaceView>(*this); }

  Outcome apply(const protocol::Input& input, const Context& context) override {
    // On a copy, so that a refusal changes nothing.
    ViewController next = controller_;
    next.set_context(context);
    Outcome outcome = std::visit([&](const auto& one) { return take(next, one); }, input);
    if (next.journeys() != controller_.journeys()) note_journey(next);
    controller_ = std::move(next);
    return outcome;
  }

  void advance(double elapsed_s, const Context& context) override {
    controller_.set_context(context);
    controller_.advance(elapsed_s);
  }

  void arrive_from(const View& earlier) override {
    if (const auto* other = dynamic_cast<const SpaceView*>(&earlier))
      controller_.arrive_from(other->controller_);
  }

  const Clock& clock() const override { return state().clock; }
  void keep_to(const Clock& clock) override {
    controller_.clock() = clock;
    controller_.clock_changed();
  }
  std::shared_ptr<const nlohmann::json> journey() const override { return journey_; }

  bool in_transit() const override { return controller_.in_transit(); }

  double seconds_until_moved(const picture::Viewport& viewport) const override {
    if (in_transit()) return 0;
    const Clock& clock = state().clock;
    if (clock.paused()) return std::numeric_limits<double>::infinity();
    const double moved_s = pace_of(library(), state(), viewport).half_pixel_s / std::abs(clock.rate());
    return std::max(std::min(moved_s, clock.seconds_until_end()), clock.seconds_until_jump());
  }

  bool opened_at_real_time() const override { return state().at_real_time; }

  picture::Picture picture(const picture::Viewport& viewport, picture::Detail detail) const override {
    return painter_.paint(controller_.shown(), viewport, detail);
  }

  Viewpoint viewpoint(const picture::Viewport& viewport) const override {
    return viewpoint_of(library(), controller_.shown(), viewport);
  }

  double subject_px(const picture::Viewport& viewport) const override {
    return subject_reach(library(), state().view) * viewport.height / 2;
  }

  std::string link(LinkTime time) const override { return link_of(controller_, time); }
  std::string utc() const override { return astro::iso_text(state().view.time.utc_days); }
  std::string description() const override {
    const ViewState& view = state().view;
    return describe(library(), view) + (view.diagrams.ruler ? " " + ruler_sentence(library(), view) : "");
  }

  nlohmann::json status() const override { return status_in({}); }

  nlohmann::json status_in(std::string_view language) const override {
    static constexpr std::array drag_modes{"auto", "orbit", "look"};
    nlohmann::json status = status_of(library(), state(), language);
    status["dragMode"] = drag_modes.at(static_cast<std::size_t>(controller_.drag_mode()));
    if (journey_) status["journey"] = *journey_;
    return status;
  }

 private:
  const assets::Library& library() const { return controller_.library(); }
  const LinkState& state() const { return controller_.state(); }

  static std::string link_of(const ViewController& controller, LinkTime time) {
    return write_space_link(controller.library(), controller.state(), time, controller.context());
  }

  void note_journey(const ViewController& next) {
    journey_ =
        std::make_shared<const nlohmann::json>(nlohmann::json{{"count", next.journeys()},
                                                              {"from", link(LinkTime::resumed)},
                                                              {"to", link_of(next, LinkTime::resumed)}});
  }

  std::optional<Target> under(const protocol::Point& at, const Context& context) {
    if (!picker_ || !picker_->is_for(context))
      picker_ = std::make_shared<const Picker>(library(), controller_.shown(), context);
    return picker_->pick({at.x, at.y});
  }

  static Outcome take(ViewController& controller, const protocol::Drag& drag) {
    controller.drag(drag);
    return {};
  }

  static Outcome take(ViewController& controller, const protocol::Zoom& zoom) {
    controller.zoom(zoom.factor, zoom.at);
    return {};
  }

  static Outcome take(ViewController& controller, const protocol::Key& key) {
    const auto command = command_for_key(key, command_rows(), layer_rows);
    return command ? run_command(controller, *command) : Outcome{.changed = false};
  }

  static Outcome take(ViewController& controller, const protocol::ReleaseKeys& /*release*/) {
    const bool moved = controller.in_transit();
    controller.release();
    return {.changed = moved};
  }

  static Outcome take(ViewController& controller, const protocol::Command& command) {
    return run_command(controller, command);
  }

  static Outcome take(ViewController& controller, const protocol::Pose& pose) {
    if (!controller.state().view.sky_window) return {.changed = false};
    controller.set_pose(pose);
    return {};
  }

  Outcome take(ViewController& controller, const protocol::Click& click) {
    if (auto spot = eclipse_spot_at(library(), controller.shown(), controller.context().viewport, click.at);
        spot && click.count < 2)
      return {.reply = std::move(spot), .changed = false};
    const auto picked = under(click.at, controller.context());
    if (!picked) return {.changed = false};
    const ViewState& view = controller.state().view;
    const bool from_outside = glm::length(view.offset_m) > 3000 * astro::light_year_m;
    if (*picked == sun_target && from_outside) {
      controller.go_home();
    } else if (click.count < 2) {
      controller.choose(*picked);
    } else if (!view.landed || *picked != view.anchor) {
      controller.go(*picked);
    }
    return {};
  }

  Outcome take(const ViewController& controller, const protocol::Hover& hover) {
    nlohmann::json reply{{"type", "hover"}};
    if (const auto picked = hover.at ? under(*hover.at, controller.context()) : std::nullopt) {
      reply["id"] = id_of(library(), *picked);
      reply["name"] = sky::full_name_of(library(), *picked, controller.context().viewport.language);
      reply["kind"] = object_of(library(), *picked)->type();
    }
    return {.reply = reply.dump(), .changed = false};
  }

  const Painter& painter_;
  ViewController controller_;
  std::shared_ptr<const Picker> picker_;
  std::shared_ptr<const nlohmann::json> journey_;  ///< The last one, for the page's history.
};

class SpaceScene : public Scene {
 public:
  SpaceScene(std::shared_ptr<const assets::Library> library, std::shared_ptr<const Painter> painter)
      : library_(std::move(library)), painter_(std::move(painter)) {}

  std::string_view name() const override { return "space"; }
  std::span<const CommandRow> commands() const override { return command_rows(); }
  std::span<const LayerRow> layers() const override { return layer_rows; }

  std::optional<std::string> name_in(std::string_view language, picture::Handle handle) const override {
    const Target target = Target::unpacked(handle);
    if (!sky::is_ever_translated(*library_, target)) return std::nullopt;
    return sky::name_of(*library_, target, language);
  }

  std::unique_ptr<View> open(const protocol::Link& link, const Context& context) const override {
    return open_views(link, context, [&](const protocol::Link& one, const Context& its) {
      ViewController controller(*library_, read_space_link(*library_, one, its));
      controller.set_context(its);
      return std::make_unique<SpaceView>(*painter_, std::move(controller));
    });
  }

 private:
  std::shared_ptr<const assets::Library> library_;
  std::shared_ptr<const Painter> painter_;
};

}  // namespace

std::unique_ptr<const Scene> make_scene(std::shared_ptr<const assets::Library> library,
                                        std::shared_ptr<const Painter> painter) {
  if (!painter) painter = std::make_shared<const Painter>(library);
  return std::make_unique<SpaceScene>(std::move(library), std::move(painter));
}

}  // namespace orrery::scene::space
