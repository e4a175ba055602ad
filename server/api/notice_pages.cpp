#include "server/api/notice_pages.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "server/api/text.hpp"

namespace orrery::api {
namespace {

/// The colours are those of the web client.
constexpr auto notice_css = R"(:root { color-scheme: dark; font: 100%/1.45 Inter, system-ui, sans-serif; }
* { box-sizing: border-box; margin: 0; }
body { display: grid; min-height: 100vh; padding: 1rem; place-items: center; background: #000; color: #e9edf5; }
main { display: grid; width: min(24rem, 100%); gap: 1rem; padding: 1.5rem; border: 1px solid #232a3b;
  border-radius: 1rem; background: #0f131d; overflow-wrap: anywhere; }
h1 { font-size: 1.375rem; font-weight: 600; }
form, label { display: grid; gap: 0.5rem; }
label, footer { color: #a3adc2; font-size: 0.875rem; }
input, button { width: 100%; min-height: 2.75rem; padding: 0 0.75rem; border: 0; border-radius: 0.625rem;
  font: inherit; font-size: 1rem; }
input { background: #1f2430; color: #e9edf5; }
button { background: #ffcf70; color: #1d1505; font-weight: 600; cursor: pointer; }
a { color: #ffcf70; }
[role="alert"] { color: #ffa69a; }
:focus-visible { outline: 2px solid #ffcf70; outline-offset: 2px; }
)";

constexpr auto notice_html =
    R"(<!doctype html><html lang="en"><head><meta charset="utf-8"><title>Orrery</title>
<meta name="viewport" content="width=device-width, initial-scale=1"><meta name="color-scheme" content="dark">
<link rel="stylesheet" href="{}{}"></head>
<body><main><h1>Orrery</h1>{}</main></body></html>
)";

/// The way from a path to the front page, which holds under any sub-path.
std::string way_to_front(std::string_view path) {
  std::string way = "./";
  for (auto depth = std::ranges::count(path, '/'); depth > 1; --depth) way += "../";
  return way;
}

std::string key_form(const Request& request, const std::string& front) {
  std::string kept;
  for (const auto& [name, value] : request.query) {
    if (name == "key" || name == "ticket") continue;
    kept +=
        fmt::format(R"(<input type="hidden" name="{}" value="{}">)", html_escaped(name), html_escaped(value));
  }
  return fmt::format(R"({}<form>{}
<label>Access key <input name="key" type="password" required autofocus></label> <button>Open</button></form>
<footer>Pupils need no key: <a href="{}join">join a class</a>.</footer>)",
                     request.parameter("key") ? R"(<p role="alert">That is not this server's access key.</p>)"
                                              : "<p>This server is private.</p>",
                     kept, front);
}

std::string explanation(const Response& problem, const std::string& front) {
  return fmt::format(
      R"(<p>{0}</p><footer><a href="{1}">Go to the front page</a>, or <a href="{1}join">join a class</a>.</footer>)",
      html_escaped(nlohmann::json::parse(*problem.body).at("detail").get<std::string>()), front);
}

}  // namespace

Response notice_style() { return text_response(notice_css, "text/css; charset=utf-8", "max-age=3600"); }

void show_as_page(const Request& request, Response& problem) {
  const std::string front = way_to_front(request.path);
  const std::string main = problem.status == 401 ? key_form(request, front) : explanation(problem, front);
  problem.body =
      std::make_shared<const std::string>(fmt::format(notice_html, front, notice_style_path.substr(1), main));
  std::ranges::find(problem.headers, "Content-Type", &Pairs::value_type::first)->second =
      "text/html; charset=utf-8";
}

}  // namespace orrery::api
