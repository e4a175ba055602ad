#include "server/scene/space/two_views/two_views.hpp"

#include <algorithm>
#include <array>
#include <future>

#include <boost/asio/packaged_task.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/thread_pool.hpp>
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "protocol/error.hpp"
#include "server/astro/calendar.hpp"
#include "server/astro/units.hpp"
#include "server/scene/common/controls.hpp"
#include "server/scene/space/two_views/panes.hpp"

namespace orrery::scene::space {
namespace {

using ViewPair = std::array<std::unique_ptr<PairableView>, 2>;

Context pane_context(const Context& frame, const PaneBox& box) {
  return {.viewport = box.viewport, .unix_s = frame.unix_s, .fits_subject = frame.fits_subject};
}

/// Null for input that has no place.
protocol::Point* place_of(protocol::Input& input) {
  const auto if_any = [](std::optional<protocol::Point>& at) { return at ? &*at : nullptr; };
  if (auto* drag = std::get_if<protocol::Drag>(&input)) return if_any(drag->at);
  if (auto* zoom = std::get_if<protocol::Zoom>(&input)) return if_any(zoom->at);
  if (auto* hover = std::get_if<protocol::Hover>(&input)) return if_any(hover->at);
  auto* click = std::get_if<protocol::Click>(&input);
  return click != nullptr ? &click->at : nullptr;
}

class TwoViews : public View {
 public:
  TwoViews(Pairing pairing, ViewPair views) : pairing_(pairing), views_(std::move(views)) {}

  std::unique_ptr<View> clone() const override {
    const auto copy_of = [](const PairableView& view) {
      return std::unique_ptr<PairableView>(dynamic_cast<PairableView*>(view.clone().release()));
    };
    auto copy = std::make_unique<TwoViews>(pairing_, ViewPair{copy_of(first()), copy_of(second())});
    copy->journey_ = journey_;
    return copy;
  }

  Outcome apply(const protocol::Input& input, const Context& context) override {
    if (const auto* command = std::get_if<protocol::Command>(&input)) {
      if (const auto link = rearranged(*command)) return {.open = link};
    }
    const auto boxes = pane_boxes(pairing_, context.viewport);
    protocol::Input own = input;
    std::size_t view = 0;
    if (protocol::Point* at = place_of(own)) {
      view = view_under({at->x, at->y}, std::get_if<protocol::Drag>(&input), boxes[1]);
      at->x -= boxes.at(view).corner.x;
      at->y -= boxes.at(view).corner.y;
    }
    Context own_context = pane_context(context, boxes.at(view));
    if (std::holds_alternative<protocol::Click>(input) || std::holds_alternative<protocol::Hover>(input))
      own_context.shown = shown_part(context.shown, view);

    const auto earlier_journey = first().journey();
    Outcome outcome = views_.at(view)->apply(own, own_context);
    views_[1]->keep_to(first().clock());
    if (first().journey() != earlier_journey) note_journey();
    return outcome;
  }

  void advance(double elapsed_s, const Context& context) override {
    const auto boxes = pane_boxes(pairing_, context.viewport);
    for (const std::size_t view : {0, 1})
      views_.at(view)->advance(elapsed_s, pane_context(context, boxes.at(view)));
    views_[1]->keep_to(first().clock());
  }

  void arrive_from(const View& earlier) override {
    const auto* other = dynamic_cast<const TwoViews*>(&earlier);
    if (other == nullptr || other->pairing_ != pairing_) return;
    for (const std::size_t view : {0, 1}) views_.at(view)->arrive_from(*other->views_.at(view));
  }

  bool in_transit() const override { return first().in_transit() || second().in_transit(); }

  double seconds_until_moved(const picture::Viewport& viewport) const override {
    const auto boxes = pane_boxes(pairing_, viewport);
    return std::min(first().seconds_until_moved(boxes[0].viewport),
                    second().seconds_until_moved(boxes[1].viewport));
  }

  bool opened_at_real_time() const override { return first().opened_at_real_time(); }

  picture::Picture picture(const picture::Viewport& viewport, picture::Detail detail) const override {
    const auto boxes = pane_boxes(pairing_, viewport);
    // It lasts, because a thread that ends would strand its share of the pictures' pool of memory.
    thread_local boost::asio::thread_pool helper(1);
    std::future<picture::Picture> other =
        boost::asio::post(helper, std::packaged_task<picture::Picture()>(
                                      [view = std::shared_ptr<const View>(second().clone()), box = boxes[1],
                                       detail] { return view->picture(box.viewport, detail); }));
    picture::Picture own = first().picture(boxes[0].viewport, detail);
    return joined_picture(pairing_, viewport, std::move(own), other.get());
  }

  Viewpoint viewpoint(const picture::Viewport& viewport) const override {
    return {.sky = {.centre = {viewport.width / 2, viewport.height / 2}}, .warps = false};
  }

  double subject_px(const picture::Viewport& viewport) const override {
    return std::max(viewport.width, viewport.height) / 2;
  }

  std::string link(LinkTime time) const override {
    return join_links(first().link(time), pairing_, second().link(time));
  }
  std::string utc() const override { return first().utc(); }
  std::string description() const override {
    return fmt::format("Two views. First: {} Second: {}", first().description(), second().description());
  }

  nlohmann::json status() const override { return status_in({}); }

  nlohmann::json status_in(std::string_view language) const override {
    nlohmann::json status = first().status_in(language);
    status["views"] = name_of(pairing_);
    if (journey_) status["journey"] = *journey_;
    return status;
  }

 private:
  struct Stroke {
    glm::dvec2 end;
    std::size_t view;
  };

  const PairableView& first() const { return *views_[0]; }
  const PairableView& second() const { return *views_[1]; }

  /// The link that a command about the views themselves leads to.
  std::optional<std::string> rearranged(const protocol::Command& command) const {
    constexpr LinkTime time = LinkTime::resumed;
    if (command.id == "swapViews") return join_links(second().link(time), pairing_, first().link(time));
    if (command.id != "views") return std::nullopt;
    const auto pairing = pairing_named(text_of(command));
    return pairing ? join_links(first().link(time), *pairing, second().link(time)) : first().link(time);
  }

  /// A drag stays with the view that it began in.
  std::size_t view_under(const glm::dvec2& at, const protocol::Drag* drag, const PaneBox& second_box) {
    if (drag == nullptr) return second_box.holds(at) ? 1 : 0;
    const glm::dvec2 from = at - glm::dvec2(drag->dx, drag->dy);
    const bool continues = stroke_ && glm::distance(stroke_->end, from) < 0.01;
    stroke_ = {at, continues ? stroke_->view : static_cast<std::size_t>(second_box.holds(from))};
    return stroke_->view;
  }

  /// The same object for as long as the picture is, so that its picker is kept.
  std::shared_ptr<const picture::Picture> shown_part(const std::shared_ptr<const picture::Picture>& shown,
                                                     std::size_t view) {
    if (shown != shown_) shown_parts_ = {};
    shown_ = shown;
    auto& part = shown_parts_.at(view);
    if (shown && !part)
      part = std::make_shared<const picture::Picture>(part_of_picture(pairing_, *shown, view));
    return part;
  }

  void note_journey() {
    nlohmann::json journey = *first().journey();
    const std::string staying = second().link(LinkTime::resumed);
    for (const char* end : {"from", "to"})
      journey[end] = join_links(journey[end].get<std::string>(), pairing_, staying);
    journey_ = std::make_shared<const nlohmann::json>(std::move(journey));
  }

  Pairing pairing_;
  ViewPair views_;
  std::optional<Stroke> stroke_;
  std::shared_ptr<const picture::Picture> shown_;
  std::array<std::shared_ptr<const picture::Picture>, 2> shown_parts_;
  std::shared_ptr<const nlohmann::json> journey_;
};

}  // namespace

std::unique_ptr<View> open_views(const protocol::Link& link, const Context& context,
                                 const OneViewOpener& open_one) {
  auto second = second_link_in(link);
  if (!second) return open_one(link, context);
  const auto boxes = pane_boxes(second->pairing, context.viewport);
  ViewPair views{open_one(link, pane_context(context, boxes[0]))};

  // The first view alone says when "tonight" is, and to the second that is the present.
  Context second_context = pane_context(context, boxes[1]);
  const bool at_real_time = views[0]->opened_at_real_time();
  if (at_real_time)
    second_context.unix_s = (views[0]->clock().utc_days() - astro::utc_days_from_unix(0)) * astro::day_s;
  second->link.keys.emplace_back("t", at_real_time ? "now" : *link.key("t"));
  try {
    views[1] = open_one(second->link, second_context);
  } catch (const protocol::Error& error) {
    throw protocol::Error(error.code(), fmt::format("In the second view: {}", error.what()));
  }
  views[1]->keep_to(views[0]->clock());
  return std::make_unique<TwoViews>(second->pairing, std::move(views));
}

}  // namespace orrery::scene::space
