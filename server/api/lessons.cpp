#include "server/api/lessons.hpp"

#include <algorithm>
#include <tuple>
#include <vector>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "protocol/link.hpp"
#include "server/api/background.hpp"
#include "server/api/site.hpp"
#include "server/api/step_clock.hpp"
#include "server/api/text.hpp"
#include "server/api/view_query.hpp"
#include "server/assets/files.hpp"

namespace orrery::api {
namespace {

protocol::Lesson checked_lesson(std::string_view bytes, const scene::Opener* scenes, double unix_s) {
  return protocol::read_lesson(bytes, [&](const std::string& link) {
    if (scenes != nullptr) scenes->open(link, {.unix_s = unix_s});
  });
}

/// Such a step names files of someone's source code.
bool has_city_step(const protocol::Lesson& lesson) {
  return std::ranges::any_of(lesson.steps,
                             [](const auto& step) { return is_city_link(protocol::read_link(step.link)); });
}

void keep_cities_from_guests(const Request& request, const protocol::Lesson& lesson) {
  if (request.guest && has_city_step(lesson)) {
    throw Refusal(403, "not_in_class",
                  "That lesson shows a code city, which needs this server's access key.");
  }
}

/// Units first, each in its order, and then the rest by name.
nlohmann::json lessons_json(const Lessons& lessons) {
  std::vector<const Lessons::value_type*> listed;
  for (const auto& entry : lessons) listed.push_back(&entry);
  std::ranges::stable_sort(listed, {}, [](const auto* entry) {
    return std::tuple(entry->second.unit.empty(), std::string_view(entry->second.unit), entry->second.order);
  });
  auto rows = nlohmann::json::array();
  for (const auto* entry : listed) {
    const auto& [name, lesson] = *entry;
    rows.push_back(
        {{"name", name},
         {"title", lesson.title},
         {"description", lesson.description},
         {"steps", lesson.steps.size()},
         {"questions",
          std::ranges::count_if(lesson.steps, [](const auto& step) { return step.question.has_value(); })},
         {"ages", lesson.ages},
         {"standard", lesson.standard},
         {"unit", lesson.unit}});
  }
  return {{"lessons", std::move(rows)}};
}

}  // namespace

const Lessons::value_type& lesson_named(const Lessons& lessons, const std::string& name) {
  const auto found = std::ranges::find(lessons, lowered(name), &Lessons::value_type::first);
  if (found == lessons.end())
    throw protocol::Error("unknown_lesson", fmt::format("There is no lesson {}.", in_quotes(name)));
  return *found;
}

Lessons load_lessons(const std::filesystem::path& folder, const scene::Opener* scenes, double unix_s) {
  Lessons lessons;
  if (!std::filesystem::is_directory(folder)) return lessons;
  for (const std::filesystem::path& file : std::filesystem::directory_iterator(folder)) {
    // macOS leaves a "._NAME.json" beside each file on a memory stick.
    if (lowered(file.extension().string()) != ".json" || file.filename().string().starts_with('.')) continue;
    const std::string bytes = assets::read_file(file, 1);
    try {
      const std::string name = protocol::link_name(file.stem().string());
      if (!lessons.emplace(name, checked_lesson(bytes, scenes, unix_s)).second) {
        throw protocol::Error("bad_lesson",
                              fmt::format("Another file there also makes the name {}.", in_quotes(name)));
      }
    } catch (const protocol::Error& error) {
      throw protocol::Error("bad_lesson", fmt::format("{}: {}", file.string(), error.what()));
    }
  }
  return lessons;
}

void add_lesson_routes(Site& site, Lessons lessons, const scene::Opener& scenes,
                       const session::HostClock& clock) {
  const auto shelf = std::make_shared<const Lessons>(std::move(lessons));
  const auto list = [shelf](const Request&) { return json_response(lessons_json(*shelf), "no-cache"); };
  const auto one = [shelf](const Request& request) {
    const protocol::Lesson& lesson = lesson_named(*shelf, request.name).second;
    keep_cities_from_guests(request, lesson);
    return json_response(protocol::lesson_json(lesson), "no-cache");
  };
  const auto shows_city = [shelf](const Request& request) {
    const auto found = shelf->find(lowered(request.name));
    return found != shelf->end() && has_city_step(found->second);
  };
  const auto play = [shelf](const Request& request) {
    // That page sets the cookie, so the key is asked for only once.
    const std::optional<std::string> key = request.parameter("key");
    return redirect(303, "../lesson?name=" + url_escaped(lesson_named(*shelf, request.name).first) +
                             (key ? "&key=" + url_escaped(*key) : ""));
  };
  site.add({.path = "/api/lessons", .any_origin = true, .handler = at_once(list)});
  site.add(
      {.path = "/api/lessons/{name}", .any_origin = true, .shows_city = shows_city, .handler = at_once(one)});
  site.add({.path = "/lessons/{name}", .handler = at_once(play)});

  site.add({.path = "/api/step-clock", .handler = at_once(step_clock)});

  const auto read = [&scenes, &clock](const Request& request) {
    // First, since a link's errors tell what a city holds.
    if (request.guest) keep_cities_from_guests(request, protocol::read_lesson(request.body));
    return json_response(protocol::lesson_json(checked_lesson(request.body, &scenes, clock.unix_s())));
  };
  // Opening 200 links would hold up everyone's frames.
  site.add({.method = "POST",
            .path = "/api/lessons",
            .max_body_bytes = protocol::Lesson::max_bytes,
            .most_at_once = 64,
            .handler = Background("lessons").handler(read)});
}

}  // namespace orrery::api
