#include "server/api/guard.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "server/api/text.hpp"
#include "server/session/signer.hpp"

namespace orrery::api {
namespace {

constexpr double request_burst_s = 10;
constexpr std::string_view cookie_prefix = "orrery_access=";

Pairs retry_after(double wait_s) { return {{"Retry-After", fmt::format("{}", std::ceil(wait_s))}}; }

/// True for what no stranger can register in the public DNS.
bool is_private_name(std::string_view host) {
  static constexpr auto endings =
      std::to_array<std::string_view>({".localhost", ".local", ".internal", ".lan", ".home.arpa", ".test"});
  return host.find('.') == std::string_view::npos || read_network(host) ||
         std::ranges::any_of(endings, [&](std::string_view ending) { return host.ends_with(ending); });
}

/// A pattern is a name, "*.name" or "*".
bool host_matches(std::string_view pattern, std::string_view host) {
  return pattern.starts_with('*') ? host.ends_with(pattern.substr(1)) : host == pattern;
}

/// Some proxies add the client's port.
std::optional<Network> forwarded_address(std::string_view hop) {
  if (const auto bare = read_network(hop)) return bare;
  return read_network(hop.substr(0, hop.rfind(':')));
}

std::string first_value(const std::string& header) {
  const auto values = parts_of(header, ',');
  return values.empty() ? "" : std::string(values.front());
}

std::optional<std::string> offered_key(const Request& request) {
  constexpr std::string_view scheme = "bearer ";
  const std::string authorization = request.header("authorization");
  if (lowered(authorization).starts_with(scheme)) return authorization.substr(scheme.size());
  return request.parameter("key");
}

}  // namespace

Guard::Guard(Policy policy, const session::HostClock& clock, RunningClasses classes)
    : policy_(std::move(policy)),
      clock_(clock),
      classes_(std::move(classes)),
      cookie_(std::string(cookie_prefix) + digest(digest(policy_.secret) + digest(policy_.access_key))),
      ticket_(policy_.frame_ancestors.empty() ? "" : digest(cookie_).substr(0, 32)),
      requests_(policy_.max_request_rate, policy_.max_request_rate * request_burst_s),
      wrong_keys_(wrong_keys_a_minute / 60.0, wrong_keys_a_minute) {}

void Guard::identify(Request& request) const {
  request.address = request.peer;
  std::string scheme = "http";
  std::string host = request.header("host");
  if (is_among(policy_.trusted_proxies, request.peer)) {
    // Each proxy appends whom it heard from. Whatever stands left of the first stranger is that stranger's
    // word.
    const std::string chain = request.header("x-forwarded-for");
    for (auto hops = parts_of(chain, ','); !hops.empty(); hops.pop_back()) {
      const std::optional<Network> hop = forwarded_address(hops.back());
      if (!hop) break;
      request.address = hop->text();
      if (!is_among(policy_.trusted_proxies, request.address)) break;
    }
    if (lowered(first_value(request.header("x-forwarded-proto"))) == "https") scheme = "https";
    if (auto named = first_value(request.header("x-forwarded-host")); !named.empty()) host = std::move(named);
  }
  // A proxy's health check may name no host. A browser always does.
  const auto address = read_web_address(scheme + "://" + (host.empty() ? "localhost" : host));
  if (!address || !address->path.empty()) {
    throw Refusal(400, "bad_request", fmt::format("The Host header, {}, is not a host.", in_quotes(host)));
  }
  request.origin = address->origin();
}

void Guard::check_rate(const Request& request) {
  const std::string client = client_of(request.address);
  if (requests_.allows(client, clock_.now_s())) return;
  throw Refusal(429, "too_many_requests",
                fmt::format("This address has sent over {} requests a second.", policy_.max_request_rate),
                retry_after(requests_.wait_s(client, clock_.now_s())));
}

void Guard::check_host(const Request& request) const {
  std::string host = read_web_address(request.origin)->host;
  if (host.ends_with('.')) host.pop_back();
  if (is_private_name(host) || (policy_.public_url && policy_.public_url->host == host)) return;
  if (std::ranges::any_of(policy_.allowed_hosts,
                          [&](const auto& known) { return host_matches(known, host); })) {
    return;
  }
  throw Refusal(403, "foreign_host",
                fmt::format("This server was not told that it is {}. Start it with --public-url or "
                            "--allowed-hosts to allow that name.",
                            in_quotes(host)));
}

void Guard::check_origin(const Request& request) const {
  const std::string stated = request.header("origin");
  const auto is_allowed = [&](std::string_view origin) {
    return std::ranges::find(policy_.allowed_origins, origin) != policy_.allowed_origins.end();
  };
  if (stated.empty() || is_allowed("*")) return;
  if (const std::optional<WebAddress> page = read_web_address(stated)) {
    // A proxy that ends TLS need not say so, and a host's https page is no stranger to its http port.
    WebAddress own = *read_web_address(request.origin);
    if (page->scheme == "https") own.scheme = "https";
    if (page->origin() == read_web_address(own.origin())->origin() || is_allowed(page->origin())) return;
    if (policy_.public_url && page->origin() == policy_.public_url->origin()) return;
  }
  throw Refusal(
      403, "foreign_origin",
      fmt::format("A page from {} may not use the server at {}. If a proxy stands between, have it pass "
                  "on the whole Host header; otherwise see --allowed-origins.",
                  in_quotes(stated), in_quotes(request.origin)));
}

void Guard::check_reader(Request& request) const {
  request.readable_by.clear();
  if (std::ranges::find(policy_.allowed_origins, "*") != policy_.allowed_origins.end()) {
    request.readable_by = "*";
    return;
  }
  // An <img> names no origin, and the time that its answer takes would tell whether a file exists.
  if (request.header("sec-fetch-mode") == "no-cors" && request.header("sec-fetch-site").ends_with("-site")) {
    throw Refusal(403, "foreign_origin",
                  "A page of another site may not show a city. See --allowed-origins.");
  }
  check_origin(request);
  request.readable_by = request.header("origin");
}

bool Guard::has_cookie(const Request& request) const {
  std::string cookies = request.header("cookie");
  std::ranges::replace(cookies, ',', ';');
  return std::ranges::any_of(parts_of(cookies, ';'), [&](std::string_view cookie) {
    return cookie.starts_with(cookie_prefix) && same_secret(cookie, cookie_);
  });
}

bool Guard::is_let_in(const Request& request) const {
  return policy_.access_key.empty() || has_cookie(request) ||
         (!ticket_.empty() && same_secret(request.parameter("ticket").value_or(""), ticket_));
}

void Guard::check_staff(const Request& request) const {
  // A proxy that is not trusted would make everyone this machine.
  const bool is_relayed = !is_among(policy_.trusted_proxies, request.peer) &&
                          !(request.header("x-forwarded-for") + request.header("forwarded")).empty();
  if (is_among(policy_.staff, request.address) || (is_this_machine(request.address) && !is_relayed)) return;
  throw Refusal(
      403, "staff_only",
      fmt::format("On a server for a class, only the teacher's own machine may do this, at localhost. "
                  "To allow this device, start it with --staff {}.",
                  request.address));
}

void Guard::check_documents(const Request& request, const std::vector<std::string>& documents) const {
  if (!request.guest) return;
  const std::string code = *session::read_code(*request.parameter("room"));
  if (std::ranges::all_of(documents, [&](const auto& document) { return classes_.shows(code, document); })) {
    return;
  }
  throw Refusal(403, "not_shown_in_class", "A class's code opens only the city that the class shows.");
}

void Guard::check_access(Request& request, Access access) {
  if (access == Access::staff && policy_.for_class && policy_.access_key.empty()) check_staff(request);
  // The cookie cannot be guessed, so a pupil who tries keys does not lock the school's teachers out.
  if (access == Access::anyone || is_let_in(request)) return;
  const std::optional<std::string> key = offered_key(request);
  const std::optional<std::string> code = access == Access::class_member
                                              ? session::read_code(request.parameter("room").value_or(""))
                                              : std::nullopt;
  const auto is_right = [&] {
    request.guest = !key || !same_secret(trimmed(*key), policy_.access_key);
    return !request.guest || (code && classes_.has(*code));
  };
  if ((key || code) && guess(request, is_right)) return;
  throw Refusal(
      401, "access_key_needed",
      key ? "That is not this server's access key."
          : "This server is private. Send its access key as \"Authorization: Bearer KEY\" or as key=KEY.",
      {{"WWW-Authenticate", "Bearer"}});
}

void Guard::check_class_key(const Request& request, const std::optional<std::string>& key) {
  if (policy_.class_key.empty()) return;
  if (key && guess(request, [&] { return same_secret(trimmed(*key), policy_.class_key); })) return;
  throw Refusal(403, "class_key_needed",
                key ? "That is not this server's key for starting classes."
                    : "This server needs a key for starting classes.");
}

bool Guard::guess(const Request& request, const std::function<bool()>& is_right) {
  const std::string client = client_of(request.address);
  if (const double wait_s = wrong_keys_.wait_s(client, clock_.now_s()); wait_s > 0) {
    throw Refusal(429, "too_many_guesses", "This address has sent too many wrong keys or codes.",
                  retry_after(wait_s));
  }
  if (is_right()) return true;
  wrong_keys_.count(client, clock_.now_s());
  return false;
}

std::string Guard::access_cookie(const Request& request) const {
  // With no Path it belongs to the page's own folder, whatever sub-path a proxy has taken off.
  const char* reach = !request.origin.starts_with("https:") ? "SameSite=Lax"
                      : policy_.frame_ancestors.empty()     ? "SameSite=Lax; Secure"
                                                            : "SameSite=None; Secure; Partitioned";
  return fmt::format("{}; Max-Age={}; HttpOnly; {}", cookie_, 30 * 86400, reach);
}

std::string Guard::front_page(const Request& request) const {
  return policy_.public_url ? policy_.public_url->folder() : request.origin + policy_.base_path + "/";
}

}  // namespace orrery::api
