#include "server/api/site.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "server/api/log.hpp"
#include "server/api/text.hpp"
#include "server/session/signer.hpp"

namespace orrery::api {
namespace {

constexpr std::string_view placeholder = "{name}";

std::string content_policy(const std::vector<std::string>& frame_ancestors) {
  // The page fetches a city from wherever ?src= says, and plays video from a MediaSource's blob.
  return fmt::format(
      "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; media-src blob:; "
      "connect-src 'self' http: https: ws: wss:; base-uri 'none'; form-action 'self'; frame-ancestors "
      "'self'{}{}",
      frame_ancestors.empty() ? "" : " ", fmt::join(frame_ancestors, " "));
}

/// What stands for the pattern's placeholder, if the path fits it.
std::optional<std::string_view> name_in(std::string_view path, std::string_view pattern) {
  if (!pattern.ends_with(placeholder)) return std::nullopt;
  pattern.remove_suffix(placeholder.size());
  if (!path.starts_with(pattern)) return std::nullopt;
  path.remove_prefix(pattern.size());
  if (path.empty() || path.find('/') != std::string_view::npos) return std::nullopt;
  return path;
}

std::vector<const Route*> routes_at(const std::deque<Route>& routes, std::string_view path) {
  std::vector<const Route*> exact;
  std::vector<const Route*> patterned;
  for (const Route& route : routes) {
    if (name_in(path, route.path)) {
      patterned.push_back(&route);
    } else if (route.path == path) {
      exact.push_back(&route);
    }
  }
  return exact.empty() ? patterned : exact;
}

bool is_read(const Request& request) { return request.method == "GET" || request.method == "HEAD"; }

bool is_navigation(const Request& request) {
  return is_read(request) && request.header("accept").find("text/html") != std::string::npos;
}

std::string last_segment(const Request& request) {
  return "./" + url_escaped(request.path.substr(request.path.rfind('/') + 1));
}

std::string query_without_key(const Request& request) {
  std::string query;
  for (const auto& [name, value] : request.query) {
    if (name != "key") query += (query.empty() ? "?" : "&") + url_escaped(name) + "=" + url_escaped(value);
  }
  return query;
}

/// The form asks again for the same address with the key added; the browser keeps the link after '#'.
Response key_form(const Request& request, const Refusal& refusal) {
  std::string kept;
  for (const auto& [name, value] : request.query) {
    if (name == "key") continue;
    kept +=
        fmt::format(R"(<input type="hidden" name="{}" value="{}">)", html_escaped(name), html_escaped(value));
  }
  Response response =
      text_response(fmt::format(R"(<!doctype html><html lang="en"><meta charset="utf-8"><title>Orrery</title>
<meta name="viewport" content="width=device-width, initial-scale=1"><meta name="color-scheme" content="dark">
<main><h1>Orrery</h1><p>{}</p><form>{}
<label>Access key <input name="key" type="password" required autofocus></label> <button>Open</button></form>
<p>Pupils need no key: <a href="join">join a class</a>.</p></main></html>
)",
                                request.parameter("key") ? "That is not this server's access key."
                                                         : "This server is private.",
                                kept),
                    "text/html; charset=utf-8");
  response.status = refusal.status();
  response.headers.insert(response.headers.end(), refusal.headers().begin(), refusal.headers().end());
  return response;
}

}  // namespace

Site::Site(Policy policy, const session::Clock& clock, std::function<bool(std::string_view)> has_class)
    : clock_(clock),
      guard_(std::move(policy), clock, std::move(has_class)),
      content_policy_(content_policy(guard_.policy().frame_ancestors)) {
  const auto not_a_socket = [](const Request&) {
    return problem(426, "upgrade_needed", "This route takes only WebSockets.", {{"Upgrade", "websocket"}});
  };
  add({.path = std::string(socket_path), .access = Access::key_holder, .handler = at_once(not_a_socket)});
}

void Site::add(Route route) {
  // A series that exists from the start lets Prometheus see the first failure as a rise.
  traffic_.requests.try_emplace({route.path, 500}, 0);
  routes_.push_back(std::move(route));
}

std::optional<Response> Site::admit(Request& request) {
  try {
    guard_.identify(request);
    read_target(request);
    if (auto early = route(request)) return early;
    if (auto early = let_in(request)) return early;
    if (request.route->check) request.route->check(request);
    take_place(request);
    return std::nullopt;
  } catch (const Refusal& refusal) {
    if (refusal.status() != 404 && refusal.status() != 405) {
      note_refusal(request.address, refusal.code(), refusal.what());
    }
    return refusal.status() == 401 && is_navigation(request) ? key_form(request, refusal) : problem(refusal);
  } catch (const std::exception& error) {
    return problem(error);
  }
}

std::optional<Response> Site::route(Request& request) {
  // A proxy may take the base path off or leave it on.
  const std::string& base = guard_.policy().base_path;
  if (!base.empty() && request.path == base) {
    return redirect(308, last_segment(request) + "/" + query_without_key(request));
  }
  if (!base.empty() && request.path.starts_with(base + "/")) request.path.erase(0, base.size());

  const std::vector<const Route*> candidates = routes_at(routes_, request.path);
  if (candidates.empty())
    throw Refusal(404, "unknown_route", "Nothing is at " + in_quotes(request.path) + ".");
  std::vector<std::string_view> methods;
  for (const Route* candidate : candidates) {
    methods.emplace_back(candidate->method == "GET" ? std::string_view("GET, HEAD") : candidate->method);
    if (candidate->method == (is_read(request) ? "GET" : request.method)) request.route = candidate;
    if (request.method == "OPTIONS" && candidate->any_origin) {
      request.route = candidate;
      return Response{.status = 204,
                      .headers = {{"Access-Control-Allow-Methods", "GET, HEAD"},
                                  {"Access-Control-Allow-Headers", "Authorization, If-None-Match"},
                                  {"Access-Control-Max-Age", "86400"}}};
    }
  }
  if (request.route == nullptr) {
    const std::string allowed = fmt::format("{}", fmt::join(methods, ", "));
    throw Refusal(405, "wrong_method", fmt::format("{} takes only {}.", in_quotes(request.path), allowed),
                  {{"Allow", allowed}});
  }
  request.name = name_in(request.path, request.route->path).value_or("");
  return std::nullopt;
}

std::optional<Response> Site::let_in(Request& request) {
  // A proxy's probes must get through whatever it calls this node, and however busy its clients are.
  if (request.path == "/healthz" || request.path == "/readyz") return std::nullopt;
  guard_.check_rate(request);
  guard_.check_host(request);
  const bool is_socket = request.path == socket_path;
  if (is_socket || !is_read(request)) guard_.check_origin(request);

  // The hub judges whoever comes for a class, since a pupil may have to wait there for a missing one.
  if (is_socket && session::read_code(request.parameter("room").value_or(""))) return std::nullopt;
  guard_.check_access(request, request.route->access);

  if (guard_.policy().access_key.empty() || request.route->access != Access::key_holder) return std::nullopt;
  if (!is_navigation(request) || !request.parameter("key")) return std::nullopt;
  // Takes the key out of the address bar, where it would end up in shared links.
  Response response = redirect(303, last_segment(request) + query_without_key(request));
  response.headers.emplace_back("Set-Cookie", guard_.access_cookie(request));
  return response;
}

void Site::take_place(Request& request) {
  const int most = request.route->most_at_once;
  if (most == 0) return;
  const auto& place = places_.try_emplace(request.route, std::make_shared<const int>()).first->second;
  if (place.use_count() > most) {
    throw Refusal(503, "busy",
                  fmt::format("The server takes {} such requests at once. Try again soon.", most),
                  {{"Retry-After", "2"}});
  }
  request.place = place;
}

void Site::answer(Request request, const Reply& reply) {
  try {
    request.route->handler(request, reply);
  } catch (const std::exception& error) {
    reply(problem(error));
  }
}

void Site::finish(const Request& request, Response& response) {
  const auto add_header = [&](const char* name, std::string value) {
    response.headers.emplace_back(name, std::move(value));
  };
  add_header("X-Content-Type-Options", "nosniff");
  if (response.header("Content-Type").starts_with("text/html") || response.status == 304) {
    add_header("Content-Security-Policy", content_policy_);
    add_header("Referrer-Policy", "same-origin");
  }
  if (request.route != nullptr && request.route->any_origin) {
    add_header("Access-Control-Allow-Origin", "*");
    add_header("Access-Control-Expose-Headers", "ETag, Retry-After");
    add_header("Cross-Origin-Resource-Policy", "cross-origin");
  }
  if (!guard_.policy().access_key.empty()) {
    for (auto& [name, value] : response.headers) {
      if (name == "Cache-Control" && value != "no-store") value.insert(0, "private, ");
    }
  }

  // The route's path, since the request's own may hold a class's code.
  const std::string path = request.route != nullptr ? request.route->path : "none";
  ++traffic_.requests[{path, response.status}];
  if (response.body && request.method != "HEAD") traffic_.body_bytes_sent += response.body->size();
  if (is_logged(Level::debug)) {
    log(Level::debug, "request",
        {{"address", request.address},
         {"method", request.method},
         {"route", path},
         {"status", std::to_string(response.status)}});
  }
}

void Site::note_refusal(std::string_view address, std::string_view code, std::string_view detail) {
  if (!notes_.allows(std::string(code), clock_.now_s())) return;
  log(Level::warning, "refused", {{"address", address}, {"code", code}, {"detail", detail}});
}

}  // namespace orrery::api
