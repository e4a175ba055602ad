// The controller's part for a phone that is held up to the sky.
#include <cmath>

#include "protocol/error.hpp"
#include "server/scene/common/turning.hpp"
#include "server/scene/space/model/view_state.hpp"
#include "server/scene/space/navigation/view_controller.hpp"

namespace orrery::scene::space {
namespace {

glm::dmat3 pose_turn(const std::array<double, 4>& q) {
  const glm::dquat turn(q[3], q[0], q[1], q[2]);
  if (!std::isnormal(glm::dot(turn, turn))) {
    throw protocol::Error("bad_message", "A pose's quaternions must have a length near 1.");
  }
  return glm::mat3_cast(glm::normalize(turn));
}

}  // namespace

void ViewController::enter_sky_view(const ViewState& ground) {
  ViewState& view = state_.view = ground;
  view.sky_window = true;
  view.projection = picture::Projection::perspective;
  view.chart = false;
  view.diagrams.hold = Hold::usual;
  view.fov_rad = 60 * astro::degree;  // About what a phone's own camera shows.
  for (const Layer layer : {Layer::figures, Layer::star_names, Layer::names}) {
    view.layers.set(static_cast<std::size_t>(layer));
  }
  state_.tracking = state_.following = false;
  state_.notice.clear();
  state_.clock = Clock::present(context_.unix_s);
  flight_.reset();
  hidden_annotations_.reset();
  posed_ = false;
  clock_changed();
}

void ViewController::leave_sky_view() {
  if (!state_.view.sky_window) return;
  state_.view.sky_window = false;
  posed_ = false;
  // A drag keeps the horizon's tilt, so the phone's last tilt would stay for good.
  ViewState level = state_.view;
  level.icrf_from_eye =
      facing(forward_of(level.icrf_from_eye), Ground(library(), level).icrf_from_enu(level.offset_m)[2]);
  fly_to(level, Flight::Kind::turn);
}

void ViewController::set_pose(const protocol::Pose& pose) {
  const glm::dmat3 enu_from_phone = pose_turn(pose.calibration) * pose_turn(pose.enu_from_eye);
  posed_ = true;
  ViewState& view = state_.view;
  view.icrf_from_eye = Ground(library(), view).icrf_from_enu(view.offset_m) * enu_from_phone;
  state_.tracking = false;
  flight_.reset();
}

}  // namespace orrery::scene::space
