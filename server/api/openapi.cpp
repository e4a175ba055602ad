#include "server/api/openapi.hpp"

#include "server/api/site.hpp"

namespace orrery::api {

void add_openapi_route(Site& site) {
  const Response description = text_response(
#include "openapi.inc"
      , "application/json", "no-cache");
  site.add({.path = "/openapi.json", .any_origin = true, .handler = at_once([description](const Request&) {
                                                           return Response(description);
                                                         })});
}

}  // namespace orrery::api
