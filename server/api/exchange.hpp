#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "protocol/error.hpp"
#include "protocol/link.hpp"

/// Requests and answers as plain data.
namespace orrery::api {

using Bytes = std::shared_ptr<const std::string>;
using Pairs = std::vector<std::pair<std::string, std::string>>;

struct Route;

struct Request {
  std::string method = "GET";
  std::string target = "/";
  Pairs headers;     ///< Names in lower case.
  std::string peer;  ///< The address at the other end of the socket.
  std::string body;
  /// Optional, and for the network thread: whether the client has hung up while it waited.
  std::function<bool()> is_abandoned;

  // Site::admit() fills in the rest.
  std::string path;     ///< Decoded, and without the base path.
  Pairs query;          ///< Decoded.
  std::string address;  ///< The client's own, from behind any trusted proxy.
  std::string origin;   ///< The server as the client sees it: "https://sky.example:8443".
  const Route* route = nullptr;
  bool guest = false;       ///< The server has an access key, and only a class's code let this one in.
  std::string readable_by;  ///< The other origin that may read the answer, "*" for any, or empty.
  protocol::Link link;      ///< For a route that takes one.
  std::string name;         ///< What stands for `{name}` in the route's path.
  /// Its slot among the route's `most_at_once`, which is free again when the last copy is gone.
  std::shared_ptr<const void> slot;

  /// Repeated lines are joined by commas.
  std::string header(std::string_view lower_case_name) const;
  /// The last of that name.
  std::optional<std::string> parameter(std::string_view parameter_name) const;
  /// Throws protocol::Error with `code` unless it is absent, empty or a whole number in the range.
  int whole_parameter(std::string_view parameter_name, int fallback, int least, int most,
                      const char* code) const;
};

struct Response {
  int status = 200;
  Pairs headers;
  Bytes body;  ///< It may be null. It is written without a copy, and left out for HEAD.
  std::optional<std::string_view> part;  ///< Of the body, to be sent in its place.

  std::string header(std::string_view name) const;
  std::string_view content() const;
};

/// Call it once, from any thread.
using Reply = std::function<void(Response)>;

/// An error with its own status. A plain protocol::Error is 404 if its code starts with "unknown_", and
/// otherwise 400.
class Refusal : public protocol::Error {
 public:
  Refusal(int status, std::string code, const std::string& detail, Pairs headers = {})
      : Error(std::move(code), detail), status_(status), headers_(std::move(headers)) {}

  int status() const { return status_; }
  const Pairs& headers() const { return headers_; }

 private:
  int status_;
  Pairs headers_;
};

Response text_response(std::string body, std::string type, std::string cache_control = "no-store");
Response json_response(const nlohmann::json& body, std::string cache_control = "no-store");
/// `location` should be relative, so that it holds under a sub-path.
Response redirect(int status, std::string location);
Response problem(int status, std::string_view code, std::string_view detail, const Pairs& headers = {});
/// The answer for whatever a handler threw. Anything but a protocol::Error is logged, and is a 500.
Response problem(const std::exception& error);
/// What `make` returns, or the problem that it throws: for work that ends after its handler has returned.
Response attempt(const std::function<Response()>& make);

/// A quoted digest, for an ETag.
std::string entity_tag(std::string_view content);
/// True when If-None-Match names that tag.
bool already_has(const Request& request, std::string_view tag);

std::string_view reason_phrase(int status);

}  // namespace orrery::api
