#include "server/api/preview.hpp"

#include <fmt/format.h>

#include "server/api/site.hpp"
#include "server/api/text.hpp"

namespace orrery::api {
namespace {

// Open Graph's usual size.
constexpr int preview_width = 1200;
constexpr int preview_height = 630;

constexpr auto preview_page = R"(<!doctype html><html lang="en"><head><meta charset="utf-8">
<title>Orrery</title>
<meta name="color-scheme" content="dark">
<meta property="og:type" content="website">
<meta property="og:site_name" content="Orrery">
<meta property="og:title" content="{sentence}">
<meta property="og:description" content="Open this view in Orrery, and look around from there.">
<meta property="og:url" content="{front}share?view={link}">
<meta property="og:image" content="{front}snapshot.jpg?view={link}&amp;width={width}&amp;height={height}">
<meta property="og:image:width" content="{width}">
<meta property="og:image:height" content="{height}">
<meta property="og:image:alt" content="{sentence}">
<link rel="alternate" type="application/json+oembed" href="{front}oembed?url={page}" title="{sentence}">
<meta name="twitter:card" content="summary_large_image">
<meta http-equiv="refresh" content="0; url=./#{link}"></head>
<body><main><a href="./#{link}">{sentence}</a></main></body></html>
)";

}  // namespace

void add_preview_route(Site& site, const scene::Opener& scenes, const session::HostClock& clock) {
  const auto preview = [&guard = site.guard(), &scenes, &clock](const Request& request) {
    std::string link = request.link.text;
    const picture::Viewport viewport{preview_width, preview_height, preview_width, preview_height};
    const std::string sentence = scenes.open(request.link, {viewport, clock.unix_s()}).view->description();
    link.erase(0, link.find('#') + 1);
    return text_response(fmt::format(preview_page, fmt::arg("sentence", html_escaped(sentence)),
                                     fmt::arg("front", html_escaped(guard.front_page(request))),
                                     fmt::arg("link", url_escaped(link)),
                                     fmt::arg("page", url_escaped(guard.front_page(request) + "#" + link)),
                                     fmt::arg("width", preview_width), fmt::arg("height", preview_height)),
                         "text/html; charset=utf-8");
  };
  site.add({.path = "/share", .access = Access::key_holder, .takes_link = true, .handler = at_once(preview)});
}

}  // namespace orrery::api
