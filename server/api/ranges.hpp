#pragma once

#include "server/api/exchange.hpp"

namespace orrery::api {

/// A whole answer that has an ETag, or what the request asks for in its place: 304, one range of its bytes,
/// or 416. As RFC 9110 allows, a Range that is malformed or has several parts gets the whole.
Response narrowed(const Request& request, Response whole);

}  // namespace orrery::api
