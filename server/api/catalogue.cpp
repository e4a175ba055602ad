#include "server/api/catalogue.hpp"

#include <cmath>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "protocol/link.hpp"
#include "server/api/background.hpp"
#include "server/api/site.hpp"
#include "server/api/text.hpp"
#include "server/api/view_query.hpp"
#include "server/astro/calendar.hpp"
#include "server/scene/common/clock.hpp"
#include "server/sky/answers.hpp"
#include "server/sky/search/search.hpp"
#include "server/sky/translations.hpp"

namespace orrery::api {
namespace {

constexpr double j2000_jd = 2451545;
constexpr const char* for_a_while = "max-age=300";

astro::Instant instant_of(const Request& request, double unix_s) {
  const std::string t = request.parameter("t").value_or("");
  const std::string tdb = request.parameter("tdb").value_or("");
  if (tdb.empty()) return astro::Instant::from_utc(scene::read_time(t.empty() ? "now" : trimmed(t), unix_s));
  if (!t.empty()) throw protocol::Error("bad_query", "Give the time as t or as tdb, not both.");
  const std::optional<double> jd = protocol::as_number(trimmed(tdb));
  if (jd && std::abs(*jd - j2000_jd) <= astro::furthest_utc_days)
    return astro::Instant::from_tdb(*jd - j2000_jd);
  throw protocol::Error(
      "bad_query", fmt::format("tdb is {}, but it must be a Julian date from {} to {}.", in_quotes(tdb),
                               j2000_jd - astro::furthest_utc_days, j2000_jd + astro::furthest_utc_days));
}

std::string required_parameter(const Request& request, std::string_view name) {
  if (auto value = request.parameter(name)) return *value;
  throw protocol::Error("bad_query", fmt::format("{} needs {}= in its query.", request.path, name));
}

}  // namespace

void add_catalogue_routes(Site& site, const assets::Library& library, const session::HostClock& clock) {
  const Background background("catalogue");
  const auto add = [&](const char* path, std::function<Response(const Request&)> answer) {
    site.add({.path = path,
              .any_origin = true,
              .most_at_once = 2000,
              .handler = background.handler(std::move(answer))});
  };
  add("/api/search",
      [&library, index = std::make_shared<const sky::SearchIndex>(library)](const Request& request) {
        const int limit =
            request.whole_parameter("limit", sky::default_results, 1, sky::most_results, "bad_query");
        return json_response(sky::search_json(library, *index, request.parameter("q").value_or(""),
                                              request.parameter("within").value_or(""), limit,
                                              sky::language_for(library, language_in(request))),
                             for_a_while);
      });
  add("/api/facts", [&](const Request& request) {
    return json_response(sky::facts_json(library, required_parameter(request, "id"),
                                         instant_of(request, clock.unix_s()),
                                         sky::language_for(library, language_in(request))));
  });
  add("/api/bodies", [&](const Request&) { return json_response(sky::bodies_json(library), for_a_while); });
  add("/api/bodies/{name}", [&](const Request& request) {
    return json_response(sky::body_json(library, request.name, instant_of(request, clock.unix_s())));
  });
  add("/api/languages",
      [&](const Request&) { return json_response(sky::languages_json(library), for_a_while); });
  add("/api/about", [&](const Request&) { return json_response(sky::about_json(library), for_a_while); });
}

}  // namespace orrery::api
