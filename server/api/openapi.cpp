#include "server/api/openapi.hpp"

#include <array>

#include <nlohmann/json.hpp>

#include "server/api/site.hpp"

namespace orrery::api {

void add_openapi_route(Site& site) {
  static constexpr std::array parts{
#include "openapi.inc"
  };
  auto whole = nlohmann::json::object();
  for (const char* part : parts) whole.update(nlohmann::json::parse(part), true);
  const Response description = json_response(whole, "no-cache");
  site.add({.path = "/openapi.json", .any_origin = true, .handler = at_once([description](const Request&) {
                                                           return Response(description);
                                                         })});
}

}  // namespace orrery::api
