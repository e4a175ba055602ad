#include "tests/fuzz/targets.hpp"

#include <array>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <stdexcept>

#include <nlohmann/json.hpp>
#include <unistd.h>

#include "protocol/error.hpp"
#include "protocol/lesson.hpp"
#include "protocol/link.hpp"
#include "protocol/messages.hpp"
#include "protocol/text.hpp"
#include "render/picture/picture.hpp"
#include "render/picture/sun_view.hpp"
#include "server/api/lesson_packing.hpp"
#include "server/assets/descriptor.hpp"
#include "server/assets/landscapes/plan.hpp"
#include "server/assets/library.hpp"
#include "server/assets/loaders.hpp"
#include "server/assets/satellites/element_sets.hpp"
#include "server/assets/shapes/obj.hpp"
#include "server/assets/small_bodies/dropped.hpp"
#include "server/assets/tile_image.hpp"
#include "server/astro/sgp4/propagator.hpp"
#include "server/city/cards.hpp"
#include "server/city/document.hpp"
#include "server/city/moment.hpp"
#include "server/city/pages.hpp"
#include "server/city/store.hpp"
#include "server/scene/registry.hpp"
#include "server/session/quiz.hpp"

namespace orrery::fuzz {
namespace {

const scene::Context context{.viewport = {.width = 160, .height = 90, .width_px = 160, .height_px = 90},
                             .unix_s = 1744469821};

const scene::Registry& scenes() {
  static const scene::Registry registry(
      assets::load_library("data"),
      std::make_shared<city::Store>(
          city::StoreOptions{"tests/fuzz/seeds/city/small.json", "tests/fuzz/seeds/navigator/small.json"}));
  return registry;
}

/// What the server writes it must read again, so here a refusal is a fault.
template <typename Read>
auto read_back(const std::string& written, const Read& read) {
  try {
    return read(written);
  } catch (const protocol::Error& error) {
    throw std::logic_error("wrote " + written + " and then refused it: " + error.what());
  }
}

/// dump() throws on text that is not UTF-8, which would also end a WebSocket.
void send(const nlohmann::json& message) { static_cast<void>(message.dump()); }

void show(scene::View& view) {
  view.advance(0.1, context);
  static_cast<void>(view.seconds_until_moved(context.viewport));
  static_cast<void>(view.picture(context.viewport, picture::Detail::motion));
  const std::string link = view.link(scene::LinkTime::fixed);
  send({view.status(), view.description(), view.utc(), link});
  read_back(link, [](const std::string& text) { return scenes().open(text, context); });
}

void use_link(std::string_view bytes) { show(*scenes().open(bytes, context).view); }

void fly_to(std::string_view link, std::unique_ptr<scene::View>& view) {
  auto next = scenes().open(link, context).view;
  next->arrive_from(*view);
  view = std::move(next);
}

/// One message a line, all to the same view.
void use_messages(std::string_view bytes) {
  auto view = scenes().open("", context).view;
  for (const std::string_view line : protocol::split(bytes, '\n')) {
    if (line.empty()) continue;
    const protocol::Message message = protocol::read_message(line);
    const auto* steering = std::get_if<protocol::SteeringMessage>(&message);
    if (steering == nullptr) continue;
    if (const auto* open = std::get_if<protocol::Open>(&steering->action)) {
      fly_to(open->view, view);
    } else if (const auto link = view->apply(std::get<protocol::Input>(steering->action), context).open) {
      fly_to(*link, view);
    }
    view->advance(0.5, context);
  }
  show(*view);
}

void use_city(std::string_view bytes) {
  const auto document = city::read_document(bytes, city::DocumentKind::city);
  const city::Model& model = *document->model;
  for (std::uint32_t element = 0; element < model.city().elements.size(); ++element) {
    send(city::card_of(model.city(), element));
  }
  if (const auto ticks = static_cast<std::uint32_t>(model.city().history.ticks.size()); ticks > 0)
    static_cast<void>(city::model_at(model, {ticks / 2}).shapes().first_hit({0, 50, 0}, {0.1, -1, 0.1}, 0));
  for (const auto* arrows : {&model.city().arrows, &model.city().district_arrows}) {
    for (const city::Arrow& arrow : *arrows) static_cast<void>(model.arc(arrow.from, arrow.to));
  }
}

void use_navigator(std::string_view bytes) {
  const auto document = city::read_document(bytes, city::DocumentKind::navigator);
  const city::Navigator& navigator = *document->navigator;
  send(city::children_page(navigator, city::none, city::Externals::shown, {}));
  send(city::search_page(navigator, "a", city::Externals::hidden, {}));
  send(city::coupling_page(navigator, {}, {}));
  for (std::uint32_t node = 0; node < navigator.nodes.size(); ++node) {
    send(city::node_details(navigator, node, city::Externals::shown, {}));
    send(city::rows_page(navigator, {.node = node, .role = "call"}, {}, {}));
  }
  for (const auto level : {city::Category::module, city::Category::type}) {
    send(city::cycles_page(navigator, level, {}));
    for (const city::Cycle& cycle : navigator.cycles.at(static_cast<std::size_t>(level))) {
      send({city::cycle_members_page(navigator, cycle, {}), city::cycle_links_page(navigator, cycle, {})});
    }
  }
}

void use_lesson(std::string_view bytes) {
  const protocol::Lesson lesson = protocol::read_lesson(bytes);
  const std::string saved = protocol::lesson_json(lesson).dump();
  if (read_back(saved, [](const std::string& text) { return protocol::read_lesson(text); }) != lesson) {
    throw std::logic_error("a saved lesson opens as another: " + saved);
  }
}

/// One message a line, to one class's question.
void use_questions(std::string_view bytes) {
  session::Quiz quiz;
  const auto as_sent = [](const session::Bytes& message) { return nlohmann::json::parse(*message); };
  for (const std::string_view line : protocol::parts_of(bytes, '\n')) {
    const protocol::Message message = protocol::read_message(line);
    const auto* in_class = std::get_if<protocol::ClassMessage>(&message);
    if (const auto* ask = std::get_if<protocol::Ask>(in_class)) quiz.ask(ask->asking);
    if (const auto* given = std::get_if<protocol::GiveAnswer>(in_class)) {
      const std::string pupil = std::to_string(line.size() % 5);
      quiz.take(pupil, "Sam", *given, 4);
      if (as_sent(quiz.receipt(pupil))["answer"] != protocol::answer_json(given->answer))
        throw std::logic_error("an answer is confirmed as another");
    }
    if (!quiz.notice()) continue;
    const nlohmann::json told = as_sent(quiz.notice());
    if (told.contains("answer") || told.contains("tolerance") || told.contains("explanation"))
      throw std::logic_error("pupils are told the key: " + told.dump());
  }
  while (quiz.has_news()) send(as_sent(quiz.next_report()));
}

void use_lesson_link(std::string_view bytes) {
  const protocol::Lesson lesson = api::unpack_lesson(protocol::trimmed(bytes));
  if (api::unpack_lesson(api::pack_lesson(lesson)) != lesson)
    throw std::logic_error("a lesson's link opens as another lesson");
}

void use_descriptor(std::string_view bytes) { assets::parse_descriptor(bytes, "body.json"); }

void use_obj(std::string_view bytes) {
  const picture::Mesh mesh = picture::subdivided(assets::parse_obj(bytes, "body.obj").mesh);
  static_cast<void>(picture::simplified(mesh, 100).steps_to({3, 0.1, 0.2}, {-1, 0, 0}));
  static_cast<void>(picture::SunView(mesh, {1, 0, 0}, 16));
}

/// A landscape.ini, and after a line of dashes its skyline.
void use_landscape(std::string_view bytes) {
  const std::size_t end = std::min(bytes.find("\n---\n"), bytes.size());
  const assets::LandscapePlan plan = assets::parse_landscape(bytes.substr(0, end), "school/landscape.ini");
  if (const auto* polygon = std::get_if<assets::LandscapePlan::Polygon>(&plan.layout))
    assets::parse_skyline(bytes.substr(std::min(end + 5, bytes.size())), *polygon);
}

/// For the readers that take a path: a folder with that one file, for as long as this lasts.
class SavedFile {
 public:
  SavedFile(std::string_view name, std::string_view bytes)
      : path_(std::filesystem::temp_directory_path() / ("orrery-fuzz-" + std::to_string(getpid())) / name) {
    std::filesystem::create_directories(path_.parent_path());
    std::ofstream(path_, std::ios::binary) << bytes;
  }
  SavedFile(const SavedFile&) = delete;
  SavedFile& operator=(const SavedFile&) = delete;
  ~SavedFile() { std::filesystem::remove_all(path_.parent_path()); }

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

void expect_finite(const glm::dvec3& position_m) {
  if (!std::isfinite(glm::length(position_m)))
    throw std::logic_error("an orbit that was taken leads nowhere");
}

void use_orbit_file(std::string_view bytes) {
  static const std::vector<assets::Body> bodies = assets::load_bodies("data", {});
  const auto found = assets::load_dropped(SavedFile("orbit.txt", bytes).path().parent_path(), bodies);
  if (found.empty()) throw protocol::Error("bad_data", "This is no file of orbits.");
  for (const assets::SmallBody& body : found) {
    for (const double tdb_days : {-20'000.0, 8457.0, 30'000.0})
      expect_finite(body.course.rough_position_m(tdb_days));
  }
}

void use_satellites(std::string_view bytes) {
  for (const assets::ElementSet& set : assets::read_element_sets(std::string(bytes), "satellites")) {
    const astro::sgp4::Propagator propagator(set.elements);
    for (const double minutes : {-43'200.0, 0.0, 45.0, 43'200.0}) {
      if (const auto state = propagator.state(minutes)) expect_finite(state->position_m);
    }
  }
}

void use_places(std::string_view bytes) {
  assets::load_places(SavedFile("places.csv", bytes).path(), nullptr);
}

void use_tile(std::string_view bytes) { assets::decode_tile(std::string(bytes), "tile", 16); }

template <void (*use)(std::string_view)>
bool is_taken(std::string_view bytes) {
  try {
    use(bytes);
    return true;
  } catch (const protocol::Error& error) {
    if (std::string_view(error.what()).empty()) throw std::logic_error("a refusal names no cause");
    return false;
  }
}

}  // namespace

std::span<const Target> targets() {
  static constexpr auto all = std::to_array<Target>({{"link", is_taken<use_link>},
                                                     {"message", is_taken<use_messages>},
                                                     {"city", is_taken<use_city>},
                                                     {"navigator", is_taken<use_navigator>},
                                                     {"lesson", is_taken<use_lesson>},
                                                     {"question", is_taken<use_questions>},
                                                     {"lesson-link", is_taken<use_lesson_link>},
                                                     {"obj", is_taken<use_obj>},
                                                     {"orbit-file", is_taken<use_orbit_file>},
                                                     {"satellites", is_taken<use_satellites>},
                                                     {"places", is_taken<use_places>},
                                                     {"tile", is_taken<use_tile>},
                                                     {"landscape", is_taken<use_landscape>},
                                                     {"descriptor", is_taken<use_descriptor>}});
  return all;
}

}  // namespace orrery::fuzz
