#include "server/scene/code_city/scene.hpp"

#include <fmt/core.h>

#include "protocol/error.hpp"
#include "protocol/text.hpp"
#include "server/scene/code_city/view.hpp"

namespace orrery::scene::code_city {
namespace {

class CityScene : public Scene {
 public:
  CityScene(std::shared_ptr<const city::Store> store, std::shared_ptr<const picture::Font> font)
      : store_(std::move(store)), font_(std::move(font)) {}

  std::string_view name() const override { return "city"; }
  std::span<const CommandRow> commands() const override { return command_rows; }
  std::span<const LayerRow> layers() const override { return layer_rows; }

  std::unique_ptr<View> open(const protocol::Link& link, const Context& context) const override {
    if (link.target != name()) {
      throw protocol::Error("unknown_target",
                            fmt::format("There is no {}. Write city;sel=ID to choose a part of the city.",
                                        protocol::in_quotes(link.target)));
    }
    return std::make_unique<CityView>(link, *store_, font_, context);
  }

 private:
  std::shared_ptr<const city::Store> store_;
  std::shared_ptr<const picture::Font> font_;
};

}  // namespace

std::unique_ptr<const Scene> make_scene(std::shared_ptr<const city::Store> store,
                                        std::shared_ptr<const picture::Font> font) {
  return std::make_unique<CityScene>(std::move(store), std::move(font));
}

}  // namespace orrery::scene::code_city
