#include "server/session/cameras.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

#include <fmt/format.h>
#include <glm/gtc/quaternion.hpp>

namespace orrery::session {
namespace {

/// So many digits hold an angle to a twentieth of a pixel.
int digits_for(const picture::Camera& camera) {
  return std::clamp(static_cast<int>(std::ceil(std::log10(camera.focal) + 1.7)), 4, 15);
}

std::string triple_text(const glm::dvec3& v, int digits) {
  return fmt::format("[{:.{}g},{:.{}g},{:.{}g}]", v.x, digits, v.y, digits, v.z, digits);
}

std::string lens_fields(const picture::Camera& camera) {
  const glm::dquat turn = glm::quat_cast(camera.world_from_eye);
  return fmt::format(R"("focal":{0:.7g},"turn":[{1:.{5}f},{2:.{5}f},{3:.{5}f},{4:.{5}f}])", camera.focal,
                     turn.x, turn.y, turn.z, turn.w, digits_for(camera));
}

std::string stand_in_text(const scene::StandIn& near) {
  // Near the ground, the eye's place matters as much as its height is small.
  const double gap = near.ball    ? 1 - 1 / glm::length(near.eye / near.ball->radii)
                     : near.plane ? glm::distance(near.eye, near.plane->centre) / glm::length(near.eye)
                                  : 1;
  const int digits =
      std::min(digits_for(near.camera) + 1 - static_cast<int>(std::log10(std::clamp(gap, 1e-9, 1.0))), 16);
  std::string text = fmt::format(R"({{"id":"{:x}",{},"eye":{})", near.id, lens_fields(near.camera),
                                 triple_text(near.eye, digits));
  if (near.ball) {
    fmt::format_to(std::back_inserter(text), R"(,"radii":{},"halo":{:.4g})",
                   triple_text(near.ball->radii, digits), near.ball->halo);
  }
  if (near.plane) {
    fmt::format_to(std::back_inserter(text), R"(,"plane":{{"centre":{},"normal":{},"span":[{:.4g},{:.4g}]}})",
                   triple_text(near.plane->centre, digits), triple_text(near.plane->normal, 5),
                   near.plane->inner, near.plane->outer);
  }
  return text + "}";
}

}  // namespace

std::string camera_fields(const scene::Viewpoint& viewpoint, const Stamp& stamp) {
  std::string text =
      fmt::format(R"("moment":{},"cut":{},"size":[{:g},{:g}],{})", stamp.moment, stamp.cut,
                  2 * viewpoint.sky.centre.x, 2 * viewpoint.sky.centre.y, lens_fields(viewpoint.sky));
  if (!viewpoint.warps) text += R"(,"warps":false)";
  if (viewpoint.near) text += R"(,"near":)" + stand_in_text(*viewpoint.near);
  if (const auto& map = viewpoint.map) {
    fmt::format_to(std::back_inserter(text),
                   R"(,"map":{{"centre":[{:g},{:g}],"halfWidth":{:g},"longitude":{:.5f}}})", map->centre.x,
                   map->centre.y, map->half_width, map->longitude_rad);
  }
  return text;
}

Bytes camera_notice(const scene::Viewpoint& viewpoint, const Stamp& stamp) {
  return std::make_shared<const std::string>(
      fmt::format(R"({{"type":"camera","seq":{},{}}})", stamp.seq, camera_fields(viewpoint, stamp)));
}

std::vector<Viewer*> CameraFeed::readers() const {
  // In a larger class they would cost more than the frames do, which carry their own.
  constexpr std::size_t most_followers = 64;
  const auto reads = [](const Viewer* viewer) {
    return viewer != nullptr && viewer->features.camera && viewer->visible;
  };
  std::vector<Viewer*> readers;
  if (viewers_.size() <= most_followers) {
    std::ranges::copy_if(viewers_, std::back_inserter(readers), reads);
  } else if (reads(controller_)) {
    readers.push_back(controller_);
  }
  return readers;
}

void CameraFeed::moved(Viewer* controller) {
  controller_ = controller;
  if (timer_.is_set() || readers().empty()) return;
  services_.clock.now_s() >= next_s_ ? send() : timer_.set(next_s_);
}

void CameraFeed::send() {
  constexpr double interval_s = 1.0 / 60;
  // A late one lets the next come early, so that uneven input is not held back.
  const double now_s = services_.clock.now_s();
  next_s_ = std::max(next_s_, now_s - interval_s) + interval_s;
  const Bytes notice = make_();
  if (!notice) return;
  for (Viewer* viewer : readers()) viewer->send(notice, "camera");
}

}  // namespace orrery::session
