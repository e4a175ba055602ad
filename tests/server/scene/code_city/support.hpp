#pragma once

#include <memory>
#include <string>
#include <vector>

#include "render/picture/picture.hpp"
#include "server/city/store.hpp"
#include "server/scene/code_city/scene.hpp"
#include "tests/opened_by.hpp"
#include "tests/server/city/samples.hpp"

namespace orrery::scene::code_city {

/// A scene with the sample files uploaded.
class CityTest : public testing::Test {
 protected:
  std::unique_ptr<View> open_text(const std::string& city, const std::string& keys = "") {
    return opened_by(*scene, "city;city=" + store->add(city)->hash + keys, context);
  }
  std::unique_ptr<View> open(const std::string& keys = "") {
    return open_text(city::samples::shop, ";nav=" + store->add(city::samples::shop_navigator)->hash + keys);
  }

  picture::Picture shown(const View& view) const {
    return view.picture(context.viewport, picture::Detail::still);
  }
  picture::Blocks blocks(const View& view) const {
    return std::get<picture::Blocks>(shown(view).drawings[0]);
  }
  std::vector<std::string> texts(const View& view) const {
    std::vector<std::string> all;
    for (const picture::Label& label : shown(view).labels) all.emplace_back(label.text);
    return all;
  }
  protocol::Point place_of(const View& view, const glm::dvec3& point) const {
    const glm::dvec2 at = *shown(view).camera.project(point - blocks(view).eye);
    return {at.x, at.y};
  }

  static constexpr glm::dvec3 roof_of_a{8, 10.35, 8};
  static constexpr glm::dvec3 on_app{20, 0.35, 25};

  std::shared_ptr<city::Store> store = std::make_shared<city::Store>(city::StoreOptions{});
  std::unique_ptr<const Scene> scene =
      make_scene(store, std::make_shared<picture::Font>("data/fonts/Inter-Regular.otf"));
  Context context;
};

}  // namespace orrery::scene::code_city
