#pragma once

#include "server/scene/globe/glide.hpp"
#include "server/scene/globe/state.hpp"

namespace orrery::scene::globe {

class GlobeView : public View {
 public:
  GlobeView(const State& state, bool opened_at_real_time)
      : state_(state), unrolled_(flat_goal()), opened_at_real_time_(opened_at_real_time) {}

  std::unique_ptr<View> clone() const override { return std::make_unique<GlobeView>(*this); }

  Outcome apply(const protocol::Input& input, const Context& context) override;
  void advance(double elapsed_s, const Context& context) override;
  void arrive_from(const View& earlier) override;

  bool in_transit() const override { return glide_.moving() || unrolled_ != flat_goal(); }
  double seconds_until_moved(const picture::Viewport& viewport) const override;
  bool opened_at_real_time() const override { return opened_at_real_time_; }

  picture::Picture picture(const picture::Viewport& viewport, picture::Detail detail) const override;
  Viewpoint viewpoint(const picture::Viewport& viewport) const override;
  double subject_px(const picture::Viewport& viewport) const override;
  std::string link(LinkTime time) const override;
  std::string utc() const override;
  std::string description() const override;
  nlohmann::json status() const override;

 private:
  double flat_goal() const { return state_.shows(Layer::flat) ? 1 : 0; }
  picture::GlobeShape shape(const picture::Viewport& viewport) const;
  Outcome command(const protocol::Command& command, const Context& context);
  void drag(const protocol::Drag& drag, const picture::Viewport& viewport);

  State state_;
  Glide glide_;
  double unrolled_;      ///< From 0 for the globe to 1 for the map, before easing.
  double spun_rad_ = 0;  ///< How far the spin has moved the middle.
  bool opened_at_real_time_;
};

}  // namespace orrery::scene::globe
