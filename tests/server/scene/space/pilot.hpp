#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <string>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "protocol/error.hpp"
#include "protocol/link.hpp"
#include "render/picture/picture.hpp"
#include "server/scene/space/space_scene.hpp"
#include "tests/opened_by.hpp"
#include "tests/server/assets/support.hpp"
#include "tests/server/assets/truth.hpp"

namespace orrery::scene::space {

inline constexpr double noon_21_march_2025_unix_s = 1742558400;

inline const Scene& scene_under_test() {
  static const auto scene = make_scene({std::shared_ptr<void>(), &assets::library()});
  return *scene;
}

using truth::degrees_between;

/// Drives a view as a viewer does, and reads only what a viewer gets.
struct Pilot {
  Context context;
  std::unique_ptr<View> view;

  explicit Pilot(std::string_view link, const picture::Viewport& viewport = {},
                 double unix_s = noon_21_march_2025_unix_s)
      : context{viewport, unix_s}, view(opened_by(scene_under_test(), link, context)) {}

  /// As a page opens it, rather than a snapshot.
  static Pilot on_screen(std::string_view link, const picture::Viewport& viewport,
                         double unix_s = noon_21_march_2025_unix_s) {
    Pilot pilot(link, viewport, unix_s);
    pilot.context.fits_subject = true;
    pilot.view = opened_by(scene_under_test(), link, pilot.context);
    return pilot;
  }

  /// Whoever points has seen the picture.
  Outcome send(const protocol::Input& input) {
    if (std::holds_alternative<protocol::Click>(input) || std::holds_alternative<protocol::Hover>(input)) {
      context.shown = std::make_shared<const picture::Picture>(picture());
    }
    return view->apply(input, context);
  }
  Outcome command(const std::string& id, decltype(protocol::Command::value) value = {}) {
    return send(protocol::Command{id, std::move(value)});
  }
  /// Types each character.
  void press(std::string_view keys) {
    for (const char key : keys) {
      for (const bool down : {true, false}) send(protocol::Key{{key}, down});
    }
  }
  void drag(const glm::dvec2& from, const glm::dvec2& to, protocol::DragMode mode = {}, bool alt = false) {
    send(protocol::Drag{to.x - from.x, to.y - from.y, mode, alt, protocol::Point{to.x, to.y}});
  }
  void wait(double seconds) {
    context.unix_s += seconds;
    view->advance(seconds, context);
  }

  picture::Picture picture() const { return view->picture(context.viewport, picture::Detail::motion); }
  picture::Camera camera() const { return picture().camera; }
  std::string link() const { return view->link(LinkTime::fixed); }
  protocol::Coordinates place() const {
    return protocol::read_coordinates(*protocol::read_link(link()).position);
  }
  std::string value(std::string_view key) const {
    return std::string(protocol::read_link(link()).key(key).value_or(""));
  }
  nlohmann::json status(const char* pointer) const {
    return view->status().value(nlohmann::json::json_pointer(pointer), nlohmann::json());
  }
  std::string target() const { return status("/target/id"); }

  picture::Object object(const std::string& id) const {
    const auto objects = picture().objects;
    const auto found = std::ranges::find(objects, id, &picture::Object::id);
    if (found == objects.end()) throw std::runtime_error(id + " is not in the picture of " + link());
    return *found;
  }
  double pixels_off_centre(const std::string& id) const {
    return glm::distance(object(id).at, camera().centre);
  }
  double degrees_off_centre(const std::string& id) const {
    return degrees_between(camera().ray(object(id).at), camera().forward());
  }
};

/// The most that anything in view has moved from one picture to the other, corners of the sky included.
inline double pixels_apart(const picture::Picture& a, const picture::Picture& b) {
  double most = 0;
  for (const glm::dvec2& corner :
       {glm::dvec2(0), 2.0 * a.camera.centre, glm::dvec2(0, 2 * a.camera.centre.y)}) {
    most = std::max(most, glm::distance(b.camera.project(a.camera.ray(corner)).value(), corner));
  }
  for (const picture::Object& one : a.objects) {
    const auto other = std::ranges::find(b.objects, one.id, &picture::Object::id);
    if (other == b.objects.end() || !a.camera.sees(one.at)) continue;
    most = std::max(most, glm::distance(one.at, other->at));
    if (one.radius < 2 * a.camera.centre.y) most = std::max(most, std::abs(one.radius - other->radius));
  }
  return most;
}

inline auto refused_naming(const std::string& words, const std::string& code) {
  return testing::Throws<protocol::Error>(
      testing::AllOf(testing::Property(&protocol::Error::code, code),
                     testing::Property(&protocol::Error::what, testing::HasSubstr(words))));
}

}  // namespace orrery::scene::space
