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
  bool for_class = false;
  std::vector<Network> staff;
  std::string access_key;
  std::string class_key;
  std::string secret;  ///< Shared by all nodes.
  double max_request_rate = 1000;
};

/// What is known of running classes, each by its code.
struct RunningClasses {
  std::function<bool(std::string_view code)> has;
  std::function<bool(std::string_view code, std::string_view document)> shows;
};

/// Holds requests to a policy. Each check throws Refusal.
class Guard {
 public:
  static constexpr int wrong_keys_a_minute = 300;

  Guard(Policy policy, const session::HostClock& clock, RunningClasses classes);

  const Policy& policy() const { return policy_; }

  /// Fills in `address` and `origin`.
  void identify(Request& request) const;
  void check_rate(const Request& request);
  /// Refuses a public name that the server was not given: its owner could point it here and read the answers.
  void check_host(const Request& request) const;
  /// Refuses a page of another site.
  void check_origin(const Request& request) const;
  /// The same for an answer that is only read. Fills in `readable_by`.
  void check_reader(Request& request) const;
  /// Fills in `guest`.
  void check_access(Request& request, Access access);
  /// Refuses a guest any file, given by its hash, that their class does not show.
  void check_documents(const Request& request, const std::vector<std::string>& documents) const;
  void check_class_key(const Request& request, const std::optional<std::string>& key);

  bool has_cookie(const Request& request) const;
  /// True without an access key, or with the cookie or the ticket.
  bool is_let_in(const Request& request) const;
  /// Stands for the cookie, as `ticket=`, in a frame that is allowed none. Empty unless others may frame the
  /// page.
  const std::string& ticket() const { return ticket_; }
  /// The Set-Cookie line that stands for the access key in a browser.
  std::string access_cookie(const Request& request) const;
  /// The front page as others should link to it, with a slash at the end.
  std::string front_page(const Request& request) const;

 private:
  void check_staff(const Request& request) const;
  /// Makes one guess, unless too many from that client were wrong.
  bool guess(const Request& request, const std::function<bool()>& is_right);

  Policy policy_;
  const session::HostClock& clock_;
  RunningClasses classes_;
  std::string cookie_;
  std::string ticket_;
  RateLimit requests_;
  RateLimit wrong_keys_;
};

}  // namespace orrery::api
