#include "server/session/preparation.hpp"

#include <utility>

#include "server/session/room.hpp"

namespace orrery::session {

scene::Opened open_link(const scene::Opener& scenes, std::string_view link,
                        const protocol::Link::Fields& defaults, const scene::Context& context) {
  protocol::Link read = protocol::read_link(link);
  read.keys.insert(read.keys.begin(), defaults.begin(), defaults.end());
  return scenes.open(read, context);
}

std::shared_ptr<Preparation> Preparation::opening(const std::string& link,
                                                  const protocol::Link::Fields& defaults,
                                                  const scene::Context& context,
                                                  const scene::Opener& scenes) {
  if (link.empty()) return nullptr;
  auto preparation = std::make_shared<Preparation>();
  preparation->link_ = link;
  preparation->context_ = context;
  preparation->work_ = [&scenes, defaults](Preparation& self) {
    self.opened_ = open_link(scenes, self.link_, defaults, self.context_);
  };
  return preparation;
}

std::shared_ptr<Preparation> Preparation::of(const protocol::Message& message, const Viewer& sender,
                                             const Services& services) {
  if (const auto* hello = std::get_if<protocol::Hello>(&message)) {
    const bool follows = hello->pass && !(hello->pupil_record && hello->pupil_record->exploring);
    const scene::Context context{full_viewport(hello->screen, most_pixels), services.clock.unix_s(), true};
    const std::string& link = hello->class_record.view.empty() ? hello->view : hello->class_record.view;
    return follows ? nullptr : opening(link, hello->defaults, context, services.scenes);
  }
  const Room* room = sender.room;
  if (room == nullptr) return nullptr;
  if (const auto* step = std::get_if<protocol::Step>(std::get_if<protocol::ClassMessage>(&message));
      step && step->view && sender.teaches)
    return opening(step->view->view, {}, room->context(), services.scenes);

  const auto* steering = std::get_if<protocol::SteeringMessage>(&message);
  if (steering == nullptr || &sender != room->controller()) return nullptr;
  if (const auto* open = std::get_if<protocol::Open>(&steering->action))
    return opening(open->view, {}, room->context(), services.scenes);

  // A command that names a thing or a time is tried on a copy, which leaves what it needs at hand.
  const auto* command = std::get_if<protocol::Command>(&std::get<protocol::Input>(steering->action));
  if (command == nullptr || !(std::holds_alternative<std::string>(command->value) ||
                              std::holds_alternative<double>(command->value)))
    return nullptr;
  auto preparation = std::make_shared<Preparation>();
  preparation->context_ = room->context();
  preparation->opened_.view = room->copy_of_view();
  preparation->work_ = [command = *command](Preparation& self) {
    self.opened_.view->apply(command, self.context_);
  };
  return preparation;
}

void Preparation::run() {
  try {
    work_(*this);
    // What the room asks first.
    static_cast<void>(opened_.view->status());
    static_cast<void>(opened_.view->seconds_until_moved(context_.viewport));
    static_cast<void>(opened_.view->subject_px(context_.viewport));
  } catch (const std::exception&) {
    opened_ = {};
  }
}

scene::Opened Preparation::take(std::string_view link, const picture::Viewport& viewport) {
  const bool is_it = !link.empty() && link == link_ && viewport.width == context_.viewport.width &&
                     viewport.height == context_.viewport.height;
  return is_it ? std::exchange(opened_, {}) : scene::Opened{};
}

}  // namespace orrery::session
