#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/api/addresses.hpp"
#include "server/api/rate_limit.hpp"
#include "server/api/route.hpp"
#include "server/api/urls.hpp"
#include "server/session/host.hpp"

namespace orrery::api {

/// Who may use the server, and under which names. docs/cli.md has the options of the same names.
struct Policy {
  std::optional<WebAddress> public_url;
  std::string base_path;  ///< "/sky", or empty.
  std::vector<std::string> allowed_hosts;
  std::vector<std::string> allowed_origins;
  std::vector<std::string> frame_ancestors;
  std::vector<Network> trusted_proxies;
  std::string access_key;
  std::string class_key;
  std::string secret;  ///< Shared by all nodes.
  double max_request_rate = 1000;
};

/// Holds requests to a policy. Each check throws Refusal.
class Guard {
 public:
  static constexpr int wrong_keys_a_minute = 300;

  /// `has_class` tells whether a class with that code is running.
  Guard(Policy policy, const session::Clock& clock, std::function<bool(std::string_view)> has_class);

  const Policy& policy() const { return policy_; }

  /// Fills in `address` and `origin`.
  void identify(Request& request) const;
  void check_rate(const Request& request);
  /// Refuses a public name that the server was not given: its owner could point it here and read the answers.
  void check_host(const Request& request) const;
  /// Refuses a page of another site.
  void check_origin(const Request& request) const;
  void check_access(const Request& request, Access access);
  void check_class_key(const Request& request, const std::optional<std::string>& key);

  /// The Set-Cookie line that stands for the access key in a browser.
  std::string access_cookie(const Request& request) const;
  /// The front page as others should link to it, with a slash at the end.
  std::string front_page(const Request& request) const;

 private:
  /// Makes one guess, unless too many from that client were wrong.
  bool guess(const Request& request, const std::function<bool()>& is_right);

  Policy policy_;
  const session::Clock& clock_;
  std::function<bool(std::string_view)> has_class_;
  std::string cookie_;
  RateLimit requests_;
  RateLimit wrong_keys_;
};

}  // namespace orrery::api
