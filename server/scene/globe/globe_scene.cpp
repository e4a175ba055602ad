#include "server/scene/globe/globe_scene.hpp"

#include "server/scene/globe/commands.hpp"
#include "server/scene/globe/globe_view.hpp"
#include "server/scene/globe/links.hpp"

namespace orrery::scene::globe {
namespace {

class GlobeScene : public Scene {
 public:
  explicit GlobeScene(std::shared_ptr<const assets::Library> library) : atlas_(std::move(library)) {}

  std::string_view name() const override { return "globe"; }
  std::span<const CommandRow> commands() const override { return command_rows(); }
  std::span<const LayerRow> layers() const override { return layer_rows; }

  std::unique_ptr<View> open(const protocol::Link& link, const Context& context) const override {
    return std::make_unique<GlobeView>(read_state(link, atlas_, context.unix_s), is_timeless(link));
  }

 private:
  Atlas atlas_;
};

}  // namespace

std::unique_ptr<const Scene> make_scene(std::shared_ptr<const assets::Library> library) {
  return std::make_unique<const GlobeScene>(std::move(library));
}

}  // namespace orrery::scene::globe
