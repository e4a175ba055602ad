#include "server/api/exchange.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <ranges>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "server/api/text.hpp"
#include "server/logging/log.hpp"

namespace orrery::api {

std::string Request::header(std::string_view lower_case_name) const {
  std::string joined;
  for (const auto& [key, value] : headers) {
    if (key == lower_case_name) joined += joined.empty() ? value : "," + value;
  }
  return joined;
}

std::optional<std::string> Request::parameter(std::string_view parameter_name) const {
  const auto found = std::find_if(query.rbegin(), query.rend(),
                                  [&](const auto& pair) { return pair.first == parameter_name; });
  if (found == query.rend()) return std::nullopt;
  return found->second;
}

int Request::whole_parameter(std::string_view parameter_name, int fallback, int least, int most,
                             const char* code) const {
  const std::string given = parameter(parameter_name).value_or("");
  const std::string_view text = trimmed(given);
  if (text.empty()) return fallback;
  const std::optional<int> value = whole_number(text);
  if (value && *value >= least && *value <= most) return *value;
  throw protocol::Error(code, fmt::format("{} is {}, but it must be a whole number from {} to {}.",
                                          parameter_name, in_quotes(text), least, most));
}

std::string Response::header(std::string_view name) const {
  const auto found = std::ranges::find(headers, name, &Pairs::value_type::first);
  return found == headers.end() ? "" : found->second;
}

std::string_view Response::content() const {
  return part.value_or(body ? std::string_view(*body) : std::string_view());
}

Response text_response(std::string body, std::string type, std::string cache_control) {
  return {.headers = {{"Content-Type", std::move(type)}, {"Cache-Control", std::move(cache_control)}},
          .body = std::make_shared<const std::string>(std::move(body))};
}

Response json_response(const nlohmann::json& body, std::string cache_control) {
  // An error may quote bytes from the request that are not UTF-8.
  return text_response(body.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + '\n',
                       "application/json", std::move(cache_control));
}

Response redirect(int status, std::string location) {
  return {.status = status, .headers = {{"Location", std::move(location)}, {"Cache-Control", "no-store"}}};
}

Response problem(int status, std::string_view code, std::string_view detail, const Pairs& headers) {
  Response response = json_response(
      {{"status", status}, {"title", reason_phrase(status)}, {"code", code}, {"detail", detail}});
  response.status = status;
  response.headers.front().second = "application/problem+json";
  response.headers.insert(response.headers.end(), headers.begin(), headers.end());
  return response;
}

Response problem(const std::exception& error) {
  if (const auto* refusal = dynamic_cast<const Refusal*>(&error)) {
    return problem(refusal->status(), refusal->code(), refusal->what(), refusal->headers());
  }
  if (const auto* refused = dynamic_cast<const protocol::Error*>(&error)) {
    return problem(refused->code().starts_with("unknown_") ? 404 : 400, refused->code(), refused->what());
  }
  logging::log(logging::Level::error, "request failed", {{"cause", error.what()}});
  return problem(500, "internal_error", "The server failed. Its log has the cause.");
}

Response attempt(const std::function<Response()>& make) {
  try {
    return make();
  } catch (const std::exception& error) {
    return problem(error);
  }
}

std::string entity_tag(std::string_view content) { return '"' + digest(content).substr(0, 24) + '"'; }

bool already_has(const Request& request, std::string_view tag) {
  const std::string tags = request.header("if-none-match");
  // A proxy that compresses makes a tag weak.
  return std::ranges::any_of(parts_of(tags, ','), [&](std::string_view held) {
    return held == "*" || held.substr(held.starts_with("W/") ? 2 : 0) == tag;
  });
}

std::string_view reason_phrase(int status) {
  using Row = std::pair<int, std::string_view>;
  static constexpr auto rows = std::to_array<Row>({
      {200, "OK"},
      {201, "Created"},
      {202, "Accepted"},
      {204, "No Content"},
      {206, "Partial Content"},
      {303, "See Other"},
      {304, "Not Modified"},
      {308, "Permanent Redirect"},
      {400, "Bad Request"},
      {401, "Unauthorized"},
      {403, "Forbidden"},
      {404, "Not Found"},
      {405, "Method Not Allowed"},
      {408, "Request Timeout"},
      {409, "Conflict"},
      {411, "Length Required"},
      {413, "Content Too Large"},
      {416, "Range Not Satisfiable"},
      {426, "Upgrade Required"},
      {429, "Too Many Requests"},
      {431, "Request Header Fields Too Large"},
      {500, "Internal Server Error"},
      {501, "Not Implemented"},
      {503, "Service Unavailable"},
      {507, "Insufficient Storage"},
  });
  const auto* found = std::ranges::find(rows, status, &Row::first);
  return found == rows.end() ? "Unknown" : found->second;
}

}  // namespace orrery::api
