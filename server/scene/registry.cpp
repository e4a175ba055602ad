#include "server/scene/registry.hpp"

#include <algorithm>
#include <string>

#include "protocol/link.hpp"
#include "render/picture/font.hpp"
#include "server/assets/library.hpp"
#include "server/city/store.hpp"
#include "server/scene/code_city/scene.hpp"
#include "server/scene/globe/globe_scene.hpp"
#include "server/scene/space/drawing/painter.hpp"
#include "server/scene/space/lineup/lineup_scene.hpp"
#include "server/scene/space/space_scene.hpp"
#include "server/sky/translations.hpp"

namespace orrery::scene {

Registry::Registry(const std::shared_ptr<const assets::Library>& library,
                   std::shared_ptr<const city::Store> cities, std::string first_link)
    : library_(library), first_link_(std::move(first_link)) {
  if (!cities) cities = std::make_shared<city::Store>(city::StoreOptions{});
  rows_.push_back(
      {"city", code_city::make_scene(std::move(cities), std::make_shared<picture::Font>(library->font))});
  rows_.push_back({"globe", globe::make_scene(library)});
  const auto painter = std::make_shared<const space::Painter>(library);
  rows_.push_back({"lineup", space::make_lineup_scene(library, painter)});
  rows_.push_back({"", space::make_scene(library, painter)});
}

std::string_view Registry::language_for(std::string_view tag) const {
  return sky::language_for(*library_, tag);
}

Opened Registry::open(const protocol::Link& link, const Context& context) const {
  const std::string_view first_name = std::string_view(link.target).substr(0, link.target.find('/'));
  const Scene& scene = *std::ranges::find(rows_.begin(), rows_.end() - 1, first_name, &Row::prefix)->scene;
  return {&scene, scene.open(link, context)};
}

}  // namespace orrery::scene
