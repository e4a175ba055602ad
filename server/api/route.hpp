#pragma once

#include <cstddef>
#include <functional>
#include <string>

#include "server/api/exchange.hpp"

namespace orrery::api {

/// Who may use a route when the server has an access key.
enum class Access : unsigned char {
  anyone,
  class_member,  ///< Whoever has the key, or names a running class in `room=`.
  key_holder,
  staff,  ///< The same, and on a `--class` server with no key, this machine and the `--staff` addresses.
};

/// Runs on the network thread, so it must be quick. It either throws, which is answered with a problem, or
/// sees to it that `reply` is called. It may move the request elsewhere.
using Handler = std::function<void(Request& request, const Reply& reply)>;

struct Route {
  std::string method = "GET";  ///< GET answers HEAD too.
  std::string path;            ///< It may end in "{name}", which stands for one segment.
  Access access = Access::class_member;
  bool any_origin = false;  ///< Pages of other sites may read the answer.
  /// Optional. True for a request whose answer tells of someone's source code, and so is closed to other
  /// sites.
  std::function<bool(const Request&)> shows_city;
  bool takes_link = false;  ///< In `view=`. That of a city counts as `shows_city`.
  bool any_host = false;    ///< It answers under a name that the server was not given.
  /// A longer body is refused from its Content-Length, before any of it is read.
  std::size_t max_body_bytes = 0;
  /// Requests that may be under way, from their head until Request::slot is let go; 0 for any number.
  int most_at_once = 0;
  /// Optional. Throws to refuse a request from its head alone, before its body is read.
  std::function<void(const Request&)> check;
  Handler handler;
};

inline Handler at_once(std::function<Response(const Request&)> answer) {
  return [answer = std::move(answer)](Request& request, const Reply& reply) { reply(answer(request)); };
}

}  // namespace orrery::api
