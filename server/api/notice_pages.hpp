#pragma once

#include <string_view>

#include "server/api/exchange.hpp"

/// The small pages that a browser gets in place of a problem.
namespace orrery::api {

inline constexpr std::string_view notice_style_path = "/assets/notice.css";
Response notice_style();

/// Turns a problem into a page with the same status. For 401 that is a form, which asks again for the same
/// address with the access key added; the browser keeps the link after '#'.
void show_as_page(const Request& request, Response& problem);

}  // namespace orrery::api
