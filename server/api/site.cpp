#include "server/api/site.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "server/api/notice_pages.hpp"
#include "server/api/text.hpp"
#include "server/api/view_query.hpp"
#include "server/logging/log.hpp"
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
    if (name == "key" || name == "ticket") continue;
    query += (query.empty() ? "?" : "&") + url_escaped(name) + "=" + url_escaped(value);
  }
  return query;
}

/// True when a problem should be a page: for a person at an address meant for people, or without the key.
bool wants_page(const Request& request, const Response& response) {
  if (response.header("Content-Type") != "application/problem+json" || !is_navigation(request)) return false;
  const bool is_for_programs =
      request.path.starts_with("/api/") || (request.route != nullptr && request.route->any_origin);
  return response.status == 401 || !is_for_programs;
}

}  // namespace

Site::Site(Policy policy, const session::HostClock& clock, RunningClasses classes)
    : clock_(clock),
      guard_(std::move(policy), clock, std::move(classes)),
      content_policy_(content_policy(guard_.policy().frame_ancestors)) {
  const auto not_a_socket = [](const Request&) {
    return problem(426, "upgrade_needed", "This route takes only WebSockets.", {{"Upgrade", "websocket"}});
  };
  add({.path = std::string(socket_path), .access = Access::key_holder, .handler = at_once(not_a_socket)});
  add({.path = std::string(notice_style_path),
       .access = Access::anyone,
       .any_host = true,
       .handler = at_once([](const Request&) { return notice_style(); })});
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
    take_slot(request);
    return std::nullopt;
  } catch (const Refusal& refusal) {
    if (refusal.status() != 404 && refusal.status() != 405) {
      note_refusal(request.address, refusal.code(), refusal.what());
    }
    return problem(refusal);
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
  if (candidates.empty()) {
    const std::string_view bare = std::string_view(request.path).substr(0, request.path.size() - 1);
    if (request.path.ends_with('/') && bare.size() > 1 && is_read(request) &&
        !routes_at(routes_, bare).empty() && (is_navigation(request) || session::read_code(bare.substr(1)))) {
      const std::string name = url_escaped(bare.substr(bare.rfind('/') + 1));
      return redirect(
          308,
          "../" + name + request.target.substr(std::min(request.target.find('?'), request.target.size())));
    }
    throw Refusal(404, "unknown_route", "Nothing is at " + in_quotes(request.path) + ".");
  }
  std::vector<std::string_view> methods;
  for (const Route* candidate : candidates) {
    methods.emplace_back(candidate->method == "GET" ? std::string_view("GET, HEAD") : candidate->method);
    if (candidate->method == (is_read(request) ? "GET" : request.method)) request.route = candidate;
    if (request.method == "OPTIONS" && candidate->any_origin) {
      request.route = candidate;
      request.readable_by = "*";
      return Response{
          .status = 204,
          .headers = {{"Access-Control-Allow-Methods", "GET, HEAD"},
                      {"Access-Control-Allow-Headers", "Authorization, If-None-Match, If-Range, Range"},
                      {"Access-Control-Max-Age", "86400"}}};
    }
  }
  if (request.route == nullptr) {
    const std::string allowed = fmt::format("{}", fmt::join(methods, ", "));
    throw Refusal(405, "wrong_method", fmt::format("{} takes only {}.", in_quotes(request.path), allowed),
                  {{"Allow", allowed}});
  }
  if (request.route->any_origin) request.readable_by = "*";
  request.name = name_in(request.path, request.route->path).value_or("");
  return std::nullopt;
}

std::optional<Response> Site::let_in(Request& request) {
  // A proxy's probes must get through whatever it calls this node, and however busy its clients are.
  if (request.path == "/healthz" || request.path == "/readyz") return std::nullopt;
  guard_.check_rate(request);
  if (!request.route->any_host) guard_.check_host(request);
  const bool is_socket = request.path == socket_path;
  if (is_socket || !is_read(request)) guard_.check_origin(request);

  // The hub judges whoever comes for a class, since a pupil may have to wait there for a missing one.
  if (is_socket && session::read_code(request.parameter("room").value_or(""))) {
    request.guest = !guard_.is_let_in(request);
    return std::nullopt;
  }
  guard_.check_access(request, request.route->access);
  if (request.route->takes_link) request.link = link_in(request);
  if (is_city_link(request.link) || (request.route->shows_city && request.route->shows_city(request))) {
    guard_.check_reader(request);
  }
  return trade_key(request);
}

/// Takes the key out of the address bar, where it would end up in shared links, and gives a cookie for it. A
/// frame may be allowed no cookie, so a ticket stays in the address until the cookie is seen to come back.
std::optional<Response> Site::trade_key(const Request& request) const {
  if (guard_.policy().access_key.empty() || request.route->access != Access::key_holder) return std::nullopt;
  if (!is_navigation(request)) return std::nullopt;
  const std::string query = query_without_key(request);
  const std::string address = last_segment(request) + query;
  if (!request.parameter("key")) {
    if (request.parameter("ticket") && guard_.has_cookie(request)) return redirect(303, address);
    return std::nullopt;
  }
  const std::string& ticket = guard_.ticket();
  Response response =
      redirect(303, ticket.empty() ? address : address + (query.empty() ? "?" : "&") + "ticket=" + ticket);
  response.headers.emplace_back("Set-Cookie", guard_.access_cookie(request));
  return response;
}

void Site::take_slot(Request& request) {
  const int most = request.route->most_at_once;
  if (most == 0) return;
  const auto& slot = slots_.try_emplace(request.route, std::make_shared<const int>()).first->second;
  if (slot.use_count() > most) {
    throw Refusal(503, "busy",
                  fmt::format("The server takes {} such requests at once. Try again soon.", most),
                  {{"Retry-After", "2"}});
  }
  request.slot = slot;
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
  if (wants_page(request, response)) show_as_page(request, response);
  add_header("X-Content-Type-Options", "nosniff");
  if (response.header("Content-Type").starts_with("text/html") || response.status == 304) {
    add_header("Content-Security-Policy", content_policy_);
    add_header("Referrer-Policy", "same-origin");
  }
  if (!request.readable_by.empty()) {
    add_header("Access-Control-Allow-Origin", request.readable_by);
    add_header("Access-Control-Expose-Headers", "Content-Range, ETag, Retry-After");
  }
  const bool is_open = request.readable_by == "*";
  add_header("Cross-Origin-Resource-Policy", is_open ? "cross-origin" : "same-origin");
  if (!is_open && request.route != nullptr && request.route->any_origin) add_header("Vary", "Origin");
  if (!guard_.policy().access_key.empty()) {
    for (auto& [name, value] : response.headers) {
      if (name == "Cache-Control" && value != "no-store") value.insert(0, "private, ");
    }
  }

  // The route's path, since the request's own may hold a class's code.
  const std::string path = request.route != nullptr ? request.route->path : "none";
  ++traffic_.requests[{path, response.status}];
  if (request.method != "HEAD") traffic_.body_bytes_sent += response.content().size();
  if (logging::is_logged(logging::Level::debug)) {
    logging::log(logging::Level::debug, "request",
                 {{"address", request.address},
                  {"method", request.method},
                  {"route", path},
                  {"status", std::to_string(response.status)}});
  }
}

void Site::note_refusal(std::string_view address, std::string_view code, std::string_view detail) {
  if (!notes_.allows(std::string(code), clock_.now_s())) return;
  logging::log(logging::Level::warning, "refused",
               {{"address", address}, {"code", code}, {"detail", detail}});
}

}  // namespace orrery::api
