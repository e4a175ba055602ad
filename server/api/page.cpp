#include "server/api/page.hpp"

#include <map>
#include <stdexcept>

#include "protocol/link.hpp"
#include "server/api/site.hpp"
#include "server/api/snapshots.hpp"
#include "server/api/text.hpp"
#include "server/assets/files.hpp"
#include "server/session/signer.hpp"

namespace orrery::api {
namespace {

constexpr std::size_t largest_page_file_mb = 16;

struct PageFile {
  struct Form {
    Bytes bytes;
    std::string tag;
  };
  std::string type;
  Form plain;
  Form gzipped;
};

PageFile::Form read_form(const std::filesystem::path& path) {
  auto bytes = std::make_shared<const std::string>(assets::read_file(path, largest_page_file_mb));
  return {bytes, entity_tag(*bytes)};
}

PageFile read_page_file(const std::filesystem::path& path) {
  static const std::map<std::string, std::string> types{{".html", "text/html; charset=utf-8"},
                                                        {".js", "text/javascript; charset=utf-8"},
                                                        {".css", "text/css; charset=utf-8"},
                                                        {".jpg", "image/jpeg"},
                                                        {".svg", "image/svg+xml"},
                                                        {".png", "image/png"}};
  const auto type = types.find(path.extension());
  return {.type = type == types.end() ? "application/octet-stream" : type->second,
          .plain = read_form(path),
          .gzipped = read_form(path.string() + ".gz")};
}

bool takes_gzip(const Request& request) {
  const std::string codings = lowered(request.header("accept-encoding"));
  for (const std::string_view coding : parts_of(codings, ',')) {
    const auto parts = parts_of(coding, ';');
    if (parts.empty() || parts.front() != "gzip") continue;
    return !parts.back().starts_with("q=") || protocol::as_number(parts.back().substr(2)) != 0;
  }
  return false;
}

Response file_response(const Request& request, const PageFile& file, const char* cache_control,
                       int status = 200) {
  const bool gzip = takes_gzip(request);
  const PageFile::Form& form = gzip ? file.gzipped : file.plain;
  Response response{
      .status = status,
      .headers = {{"Cache-Control", cache_control}, {"ETag", form.tag}, {"Vary", "Accept-Encoding"}}};
  if (status == 200 && already_has(request, form.tag)) {
    response.status = 304;
    return response;
  }
  response.headers.emplace_back("Content-Type", file.type);
  if (gzip) response.headers.emplace_back("Content-Encoding", "gzip");
  response.body = form.bytes;
  return response;
}

}  // namespace

void add_page_routes(Site& site, const std::filesystem::path& web, int shared_s) {
  if (!std::filesystem::exists(web / "index.html")) {
    throw std::runtime_error("The web client is missing from " + web.string() + ". Run scripts/build.");
  }
  const PageFile page = read_page_file(web / "index.html");
  std::map<std::string, PageFile> files;
  for (const auto& entry : std::filesystem::directory_iterator(web / "assets")) {
    if (entry.path().extension() != ".gz") files[entry.path().filename()] = read_page_file(entry.path());
  }

  const Handler show_page =
      at_once([page](const Request& request) { return file_response(request, page, "no-cache"); });
  for (const char* path : {"/", "/settings", "/about", "/guide", "/lesson", "/kiosk"}) {
    site.add({.path = path, .access = Access::key_holder, .handler = show_page});
  }
  // A frame on a busy page must not bring each of its readers here.
  const std::string framed = shared_s > 0 && site.guard().policy().access_key.empty()
                                 ? caching_of_now(site.guard(), shared_s)
                                 : "no-cache";
  const auto show_frame = [page, framed](const Request& request) {
    return file_response(request, page, framed.c_str());
  };
  site.add({.path = "/embed", .access = Access::key_holder, .handler = at_once(show_frame)});
  site.add({.path = "/join", .access = Access::anyone, .handler = show_page});

  const auto show_class = [page](const Request& request) {
    if (session::read_code(request.name)) return file_response(request, page, "no-cache");
    // The page can tell a pupil that the code is mistyped.
    if (request.header("accept").find("text/html") != std::string::npos) {
      return file_response(request, page, "no-cache", 404);
    }
    return problem(404, "unknown_route", "Nothing is at " + in_quotes(request.path) + ".");
  };
  site.add({.path = "/{name}", .access = Access::anyone, .handler = at_once(show_class)});

  const auto send_asset = [files = std::move(files)](const Request& request) {
    const auto file = files.find(request.name);
    if (file == files.end())
      return problem(404, "unknown_route", "Nothing is at " + in_quotes(request.path) + ".");
    // Each name holds a hash of its content.
    return file_response(request, file->second, "max-age=31536000, immutable");
  };
  site.add({.path = "/assets/{name}", .access = Access::anyone, .handler = at_once(send_asset)});
}

}  // namespace orrery::api
