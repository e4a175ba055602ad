#include "server/api/ground.hpp"

#include <cmath>
#include <memory>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "protocol/link.hpp"
#include "server/api/site.hpp"
#include "server/api/text.hpp"
#include "server/pipeline/thread_pool.hpp"
#include "server/sky/object.hpp"
#include "server/sky/search/lookup.hpp"
#include "server/terrain/land.hpp"

namespace orrery::api {
namespace {

Response ground_response(const assets::Library& library, const Request& request) {
  const auto text = [&](const char* name) {
    return std::string(trimmed(request.parameter(name).value_or("")));
  };
  for (const char* name : {"lat", "lng"}) {
    if (text(name).empty())
      throw protocol::Error("bad_query", fmt::format("/api/ground needs {}= in its query.", name));
  }
  const sky::Target target = sky::target_named(library, text("body").empty() ? "earth" : text("body"));
  if (!target.body() || !sky::has_ground(library, target))
    throw protocol::Error("bad_query",
                          fmt::format("{} is not a body with ground.", sky::name_of(library, target)));
  const auto degrees = [&](const char* name, double most) {
    const double value = protocol::read_numbers(name, text(name), 1).front();
    if (std::abs(value) > most)
      throw protocol::Error("bad_query", fmt::format("{} must be from -{} to {} degrees.", name, most, most));
    return value;
  };
  const double latitude_deg = degrees("lat", 90);
  const double longitude_deg = degrees("lng", 360);
  const terrain::Land* land = terrain::land_of(library, target.index);
  const double height_m = land != nullptr ? land->height_m(latitude_deg, longitude_deg) : 0;
  return json_response({{"heightM", std::round(height_m * 100) / 100 + 0.0}});
}

}  // namespace

void add_ground_route(Site& site, const assets::Library& library) {
  // It may wait for a tile from the web.
  const auto thread = std::make_shared<pipeline::ThreadPool>(1, "ground");
  const auto handler = [&library, thread](Request& request, const Reply& reply) {
    thread->post([&library, held = std::make_shared<Request>(std::move(request)), reply]() mutable {
      Response response = attempt([&] { return ground_response(library, *held); });
      held.reset();
      reply(std::move(response));
    });
  };
  site.add({.path = "/api/ground", .any_origin = true, .most_at_once = 300, .handler = handler});
}

}  // namespace orrery::api
