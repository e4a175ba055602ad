#include "server/scene/code_city/view.hpp"

#include <limits>

#include <fmt/chrono.h>
#include <nlohmann/json.hpp>

#include "protocol/error.hpp"
#include "protocol/text.hpp"
#include "render/picture/block_lod.hpp"
#include "server/city/json_value.hpp"
#include "server/city/theme.hpp"
#include "server/scene/code_city/names.hpp"
#include "server/scene/common/easing.hpp"
#include "server/scene/common/label_placer.hpp"

namespace orrery::scene::code_city {

CityView::CityView(const protocol::Link& link, const city::Store& store,
                   std::shared_ptr<const picture::Font> font, const Context& context)
    : sources_(link, store),
      model_(sources_.model()),
      font_(std::move(font)),
      opened_unix_s_(context.unix_s),
      clock_(link, model_ ? static_cast<std::uint32_t>(model_->city().history.ticks.size()) : 0,
             context.unix_s),
      by_owner_(protocol::read_switch("owners", link.key("owners").value_or("0"))),
      placed_(model_ || link.position),
      layers_(read_layers(link, layer_rows)),
      selected_(sources_.id_named(link.key("sel").value_or(""), link.text)) {
  if (const auto on = link.key("landscape"); on && protocol::read_switch("landscape", *on)) {
    layers_ &= ~off_in_landscape;
  }
  if (const auto on = link.key("overview"); on && protocol::read_switch("overview", *on) && !link.position) {
    layers_ &= ~off_in_landscape;
  }
  if (const auto name = link.key("cycle")) {
    cycle_ = city::CycleRank::read(protocol::link_name(*name));
    if (!cycle_)
      protocol::refuse_link_value("cycle", *name, "a level and a rank, such as module-1 or type-3");
  }
  keep_moment();
  orbit_ = read_orbit(link, model_ ? home_orbit(*model_, context.viewport) : Orbit{});
  if (const auto framed = link.position ? std::nullopt : framing(orbit_, context.viewport))
    orbit_ = read_orbit(link, *framed);
}

void CityView::keep_moment() {
  if (!model_ || model_->city().history.ticks.empty()) return;
  city::Moment moment{clock_.tick(), by_owner_,
                      static_cast<float>(std::max(std::abs(clock_.speed()) / ReplayClock::usual_rate, 1.0))};
  if (flight_ && flight_->from_tick) {
    moment.tick = static_cast<std::uint32_t>(std::lround(std::lerp(
        static_cast<double>(*flight_->from_tick), static_cast<double>(moment.tick), flight_->progress)));
  }
  if (moment_ && moment_->moment == moment) return;
  moment_ = std::make_shared<MomentCache>(moment);
  reset_appearance();
}

std::string CityView::utc() const {
  const double tick_s = moment_ ? model_->city().history.ticks[moment_->moment.tick].unix_s : 0;
  return fmt::format("{:%FT%TZ}",
                     fmt::gmtime(static_cast<std::time_t>(tick_s != 0 ? tick_s : opened_unix_s_)));
}

const city::Cycle* CityView::find_cycle(const std::optional<city::CycleRank>& cycle) const {
  const city::Navigator* navigator = sources_.navigator();
  return cycle && navigator != nullptr ? navigator->find(*cycle) : nullptr;
}

std::optional<std::string> CityView::fault() const {
  if (auto lack = sources_.lack()) return lack;
  if (!model_ && sources_.navigator() == nullptr) return std::nullopt;
  if (!selected_.empty() && !sources_.knows(selected_))
    return fmt::format("This city has no {}.", protocol::in_quotes(selected_));
  if (cycle_ && find_cycle(cycle_) == nullptr)
    return fmt::format("This city has no cycle {}.", cycle_->name());
  return clock_.fault();
}

void CityView::require_whole() const {
  if (const auto message = fault()) throw protocol::Error("unknown_target", *message);
}

Choice CityView::choice() const {
  return {layers_,
          model_->city().find(selected_),
          hovered_,
          sources_.navigator(),
          find_cycle(cycle_),
          moment_ ? std::optional(moment_->moment) : std::nullopt};
}

std::optional<Orbit> CityView::framing(const Orbit& from, const picture::Viewport& viewport) const {
  if (!model_) return std::nullopt;
  return Framer{*model_, choice(), panels_, viewport}.framing(from);
}

Orbit CityView::present_orbit() const {
  return flight_ ? between(flight_->from, orbit_, eased(flight_->progress)) : orbit_;
}

void CityView::arrive_from(const View& earlier) {
  const auto* other = dynamic_cast<const CityView*>(&earlier);
  if (other == nullptr || !model_ || other->model_ != model_) return;
  flight_ = Flight{other->present_orbit()};
  if (other->moment_) flight_->from_tick = other->moment_->moment.tick;
  keep_moment();
}

double CityView::seconds_until_moved(const picture::Viewport& /*viewport*/) const {
  return in_transit() ? 0 : clock_.seconds_until_next_tick();
}

picture::Picture CityView::picture(const picture::Viewport& viewport, picture::Detail detail) const {
  const Orbit orbit = present_orbit();
  picture::Picture picture{viewport, detail, orbit.camera(viewport), city::theme::background};
  picture.font = font_;
  if (!model_) {
    const char* words = sources_.lack() ? "This city is not on the server" : "No city is open";
    const WantedLabel notice{
        .text = words, .at = picture.camera.centre, .size = 17, .colour = {city::theme::quiet_text, 1}};
    place_labels({&notice, 1}, picture);
    return picture;
  }
  const Choice chosen = choice();
  const auto& [appearance, legend] = appearance_->parts(shown(), chosen);
  const auto shapes = moment_ ? std::shared_ptr<const picture::BlockModel>(moment_, &shown().shapes())
                              : std::shared_ptr<const picture::BlockModel>(model_, &model_->shapes());
  picture::Blocks blocks{shapes, {appearance_, &appearance}, orbit.eye(), orbit.distance / 400};
  blocks.lod = picture::affordable_lod(blocks, picture.camera, viewport, detail);
  picture.drawings.emplace_back(std::move(blocks));
  const float bottom =
      chosen.shows(Layer::legend) ? draw_legend(legend, picture) : static_cast<float>(viewport.height);
  add_names(shown(), chosen, appearance, orbit.eye(), bottom, picture);
  return picture;
}

Viewpoint CityView::viewpoint(const picture::Viewport& viewport) const {
  // Steeper than the top of the picture, so that all of it has ground behind it.
  constexpr double least_elevation_rad = 0.55;
  const Orbit orbit = present_orbit();
  const picture::Camera camera = orbit.camera(viewport);
  const glm::dvec3 centre = orbit.level_point(camera.centre, viewport);
  const StandIn::Plane ground{centre, leant_towards({0, 1, 0}, -camera.forward(), least_elevation_rad)};
  return {camera, StandIn{.camera = camera, .eye = orbit.eye(), .plane = ground}};
}

double CityView::subject_px(const picture::Viewport& viewport) const {
  if (!model_ || choice().selected != city::none) return viewport.height / 3;
  const Orbit orbit = present_orbit();
  const double half_side = std::hypot(model_->city().bounds.width, model_->city().bounds.depth) / 2;
  const double reach_px = orbit.camera(viewport).focal * half_side / orbit.distance;
  // One that overflows the picture has no sides to keep.
  return reach_px < 0.7 * viewport.width ? reach_px : viewport.height / 3;
}

std::string CityView::link(LinkTime /*time*/) const {
  protocol::Link link{.target = "city"};
  sources_.write(link);
  return with_this_view(std::move(link));
}

std::string CityView::with_this_view(protocol::Link link) const {
  if (placed_) write_orbit(link, orbit_);
  if (!selected_.empty()) link.keys.emplace_back("sel", protocol::escape_link_text(selected_));
  if (cycle_) link.keys.emplace_back("cycle", cycle_->name());
  if (by_owner_) link.keys.emplace_back("owners", "1");
  clock_.write(link);
  write_layers(link, layer_rows, layers_);
  return protocol::write_link(link);
}

std::string CityView::description() const {
  if (!model_) return sources_.lack().value_or("No city is open.");
  const city::City& city = model_->city();
  std::vector<std::string> sentences{fmt::format(
      "The code city of {}: {} buildings in {} districts, with {} dependencies.",
      city::cut_to(city.name, 200), protocol::with_thousands(city.buildings().size()),
      protocol::with_thousands(city.district_count), protocol::with_thousands(city.arrows.size()))};
  if (moment_) sentences.push_back(tick_in_words(city.history, moment_->moment.tick) + ".");
  if (const std::uint32_t selected = choice().selected; selected != city::none) {
    sentences.push_back(fmt::format("{} is selected.", city::cut_to(city.elements[selected].name, 200)));
  }
  if (const city::Cycle* cycle = find_cycle(cycle_))
    sentences.push_back(fmt::format("A cycle of {} is marked.", cycle->members.size()));
  return fmt::format("{}", fmt::join(sentences, " "));
}

nlohmann::json CityView::status() const {
  nlohmann::json status;
  sources_.describe(status);
  for (std::size_t i = 0; i < layer_rows.size(); ++i)
    status["layers"][std::string(layer_rows[i].id)] = (layers_ >> i & 1U) != 0;
  if (sources_.knows(selected_)) {
    const std::uint32_t element = model_ ? choice().selected : city::none;
    const city::Navigator* navigator = sources_.navigator();
    const std::uint32_t node = navigator != nullptr ? navigator->find(selected_) : city::none;
    status["selection"] = {
        {"id", selected_},
        {"name", element != city::none ? model_->city().elements[element].name : navigator->nodes[node].name},
        {"inCity", element != city::none}};
    if (node != city::none) status["selection"]["node"] = node;
  }
  if (moment_) {
    status["replay"] = clock_.status();
    if (!model_->city().owners.empty()) status["replay"]["owners"] = by_owner_;
  }
  if (find_cycle(cycle_) != nullptr) status["cycle"] = cycle_->name();
  // The page deals with a missing file itself: it may be able to send it again.
  if (const auto message = fault(); message && !sources_.lack()) status["notice"] = *message;
  return status;
}

}  // namespace orrery::scene::code_city
