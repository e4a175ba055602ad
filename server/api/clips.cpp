#include "server/api/clips.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "server/api/clip_orders.hpp"
#include "server/api/site.hpp"
#include "server/api/text.hpp"
#include "server/api/view_query.hpp"

namespace orrery::api {
namespace {

clip::Script script_in(const Request& request, const Lessons& lessons, const clip::Limits& limits) {
  clip::Settings settings;
  for (const auto& [name, value] : request.query) settings[name] = value;
  if (request.method == "POST") return clip::script_of(protocol::read_lesson(request.body), settings, limits);
  const std::string name = request.parameter("lesson").value_or("");
  if (name.empty()) return clip::script_of(request.link, settings, limits);
  if (!request.link.text.empty())
    throw protocol::Error("bad_clip", "Ask for a view or a lesson, and not both.");
  return clip::script_of(lesson_named(lessons, name).second, settings, limits);
}

/// Equal for requests that give the same clip, however they spell it.
std::string key_of(const clip::Script& script, std::string_view language, std::size_t revision) {
  const encode::FilmFormat& format = script.format;
  std::string text = fmt::format("{} {} {} {} {} {} {} {}", revision, language, format.width, format.height,
                                 format.fps, script.is_lesson, script.shows_clock, script.fits);
  for (const clip::Shot& shot : script.shots) {
    text += fmt::format(" {} {}", shot.frames, shot.rate ? fmt::format("{}", *shot.rate) : "own");
    for (const std::string* words : {&shot.link.text, &shot.title, &shot.caption})
      text += fmt::format(" {}:{}", words->size(), *words);
  }
  return digest(text);
}

bool films_city(const clip::Script& script) {
  return std::ranges::any_of(script.shots, [](const clip::Shot& shot) { return is_city_link(shot.link); });
}

}  // namespace

void add_clip_routes(Site& site, Lessons lessons, const ClipServices& services, const ClipOptions& options) {
  const auto shelf = std::make_shared<const Lessons>(std::move(lessons));
  const auto orders = std::make_shared<ClipOrders>(services, options);
  const auto handler = [shelf, orders, services, options](Request& request, const Reply& reply) {
    if (options.most_waiting == 0) throw Refusal(403, "no_clips", "This server makes no videos.");
    ClipOrders::Wish wish{.script = script_in(request, *shelf, options.limits),
                          .language = services.scenes.language_for(language_in(request))};
    wish.key = key_of(wish.script, wish.language, services.revision());
    wish.is_city = films_city(wish.script);
    if (wish.is_city && request.guest) {
      throw Refusal(403, "not_in_class", "A video of a code city needs this server's access key.");
    }
    const int wait_s = request.whole_parameter("wait", -1, 0, 50, "bad_query");
    request.body = {};
    orders->take(std::move(wish), std::move(request), reply,
                 wait_s < 0 ? std::nullopt : std::optional<double>(wait_s));
  };
  const auto shows_city = [shelf, options](const Request& request) {
    return films_city(script_in(request, *shelf, options.limits));
  };
  site.add({.path = "/clip.mp4",
            .any_origin = true,
            .shows_city = shows_city,
            .takes_link = true,
            .handler = handler});
  site.add({.method = "POST",
            .path = "/clip.mp4",
            .max_body_bytes = protocol::Lesson::max_bytes,
            .most_at_once = 64,
            .handler = handler});
}

}  // namespace orrery::api
