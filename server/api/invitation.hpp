#pragma once

#include <functional>
#include <string>
#include <vector>

#include "server/api/guard.hpp"

/// Links for pupils, to a class or to a lesson.
namespace orrery::api {

/// The front page at each address where other machines can reach the server, best first. It is asked each
/// time, since a laptop moves between networks.
using NetworkPages = std::function<std::vector<std::string>()>;

/// The front page as the teacher sees it: the query's `page`, or else what the request tells.
std::string teachers_page(const Guard& guard, const Request& request);
/// Where pupils may find the front page, best first.
std::vector<std::string> pupils_pages(const Policy& policy, const std::string& teachers_page,
                                      const NetworkPages& network_pages);
/// `{"size", "path"}`, or null for a text that is too long.
nlohmann::json qr_code(const std::string& text);

}  // namespace orrery::api
