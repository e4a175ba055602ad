#pragma once

#include "render/picture/font.hpp"
#include "server/scene/code_city/appearance_cache.hpp"
#include "server/scene/code_city/framing.hpp"
#include "server/scene/code_city/replay_clock.hpp"
#include "server/scene/code_city/sources.hpp"
#include "server/scene/common/scene.hpp"

namespace orrery::scene::code_city {

class CityView : public View {
 public:
  CityView(const protocol::Link& link, const city::Store& store, std::shared_ptr<const picture::Font> font,
           const Context& context);

  std::unique_ptr<View> clone() const override { return std::make_unique<CityView>(*this); }
  Outcome apply(const protocol::Input& input, const Context& context) override;
  void advance(double elapsed_s, const Context& context) override;
  void arrive_from(const View& earlier) override;
  void require_whole() const override;
  std::vector<std::string> documents() const override { return sources_.hashes(); }

  bool in_transit() const override { return flight_.has_value() || held_ != 0; }
  double seconds_until_moved(const picture::Viewport& viewport) const override;
  bool opened_at_real_time() const override { return false; }

  picture::Picture picture(const picture::Viewport& viewport, picture::Detail detail) const override;
  Viewpoint viewpoint(const picture::Viewport& viewport) const override;
  double subject_px(const picture::Viewport& viewport) const override;
  std::string link(LinkTime time) const override;
  /// In a replay, that of the tick.
  std::string utc() const override;
  std::string description() const override;
  nlohmann::json status() const override;

 private:
  struct Flight {
    Orbit from;
    double progress = 0;
    std::optional<std::uint32_t> from_tick;  ///< History passes on the way.
  };

  // view_input.cpp
  Outcome take(const protocol::Drag& drag, const picture::Viewport& viewport);
  Outcome take(const protocol::Zoom& zoom, const picture::Viewport& viewport);
  Outcome take(const protocol::Key& key, const picture::Viewport& viewport);
  Outcome take(const protocol::ReleaseKeys& release, const picture::Viewport& viewport);
  Outcome take(const protocol::Click& click, const picture::Viewport& viewport);
  Outcome take(const protocol::Hover& hover, const picture::Viewport& viewport);
  Outcome take(const protocol::Command& command, const picture::Viewport& viewport);
  static Outcome take(const protocol::Pose& pose, const picture::Viewport& viewport);
  bool take_camera_command(const protocol::Command& command, const picture::Viewport& viewport);
  bool take_choice_command(const protocol::Command& command, const picture::Viewport& viewport);
  std::optional<picture::BlockModel::Hit> hit_at(const glm::dvec2& at,
                                                 const picture::Viewport& viewport) const;
  std::uint32_t element_at(const protocol::Point& at, const picture::Viewport& viewport) const;
  void fly_to(const Orbit& orbit);
  void stop_flight();
  /// Returns whether the selection was under a panel.
  bool uncover_selection(const picture::Viewport& viewport);

  const city::Cycle* find_cycle(const std::optional<city::CycleRank>& cycle) const;
  std::optional<std::string> fault() const;
  Choice choice() const;
  /// Adds the camera, the choice and the layers to a link that names the files.
  std::string with_this_view(protocol::Link link) const;
  /// Follows each change to the choice.
  void reset_appearance() { appearance_ = std::make_shared<AppearanceCache>(); }
  /// Follows each change to the tick or its colours.
  void keep_moment();
  /// The model as it is drawn: for a replay, at the tick.
  const city::Model& shown() const { return moment_ ? moment_->model(*model_) : *model_; }
  /// Where the camera is now; `orbit_` is where it is going.
  Orbit present_orbit() const;
  /// The selection or else the cycle, or nothing when the city has neither.
  std::optional<Orbit> framing(const Orbit& from, const picture::Viewport& viewport) const;

  Sources sources_;
  std::shared_ptr<const city::Model> model_;  ///< Null with a navigator alone.
  std::shared_ptr<const picture::Font> font_;
  double opened_unix_s_;
  double unix_s_ = 0;  ///< Of the input in hand.
  ReplayClock clock_;
  bool by_owner_;
  std::shared_ptr<const MomentCache> moment_;  ///< Null unless it is a replay.
  Orbit orbit_;
  bool placed_ = true;  ///< False while the link has no camera and the city is missing.
  std::optional<Flight> flight_;
  unsigned held_ = 0;  ///< Bit i is row i of the commands.
  LayerBits layers_ = 0;
  std::string selected_;  ///< An id.
  std::optional<city::CycleRank> cycle_;
  std::uint32_t hovered_ = city::none;
  std::vector<ScreenRect> panels_;  ///< Those of the page that steers. No link holds them.
  std::shared_ptr<const AppearanceCache> appearance_ = std::make_shared<AppearanceCache>();
};

}  // namespace orrery::scene::code_city
