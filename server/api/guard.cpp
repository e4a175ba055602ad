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

bool has_cookie(const Request& request, std::string_view wanted) {
  std::string cookies = request.header("cookie");
  std::ranges::replace(cookies, ',', ';');
  return std::ranges::any_of(parts_of(cookies, ';'), [&](std::string_view cookie) {
    return cookie.starts_with(cookie_prefix) && same_secret(cookie, wanted);
  });
}

}  // namespace

Guard::Guard(Policy policy, const session::Clock& clock, std::function<bool(std::string_view)> has_class)
    : policy_(std::move(policy)),
      clock_(clock),
      has_class_(std::move(has_class)),
      cookie_(std::string(cookie_prefix) + digest(digest(policy_.secret) + digest(policy_.access_key))),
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

void Guard::check_access(const Request& request, Access access) {
  if (policy_.access_key.empty() || access == Access::anyone) return;
  // The cookie cannot be guessed, so a pupil who tries keys does not lock the school's teachers out.
  if (has_cookie(request, cookie_)) return;
  const std::optional<std::string> key = offered_key(request);
  const std::optional<std::string> code = access == Access::class_member
                                              ? session::read_code(request.parameter("room").value_or(""))
                                              : std::nullopt;
  const auto is_right = [&] {
    return (key && same_secret(trimmed(*key), policy_.access_key)) || (code && has_class_(*code));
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
  return fmt::format("{}; Max-Age={}; HttpOnly; SameSite=Lax{}", cookie_, 30 * 86400,
                     request.origin.starts_with("https:") ? "; Secure" : "");
}

std::string Guard::front_page(const Request& request) const {
  return policy_.public_url ? policy_.public_url->folder() : request.origin + policy_.base_path + "/";
}

}  // namespace orrery::api
