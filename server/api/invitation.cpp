#include "server/api/invitation.hpp"

#include <memory>

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <qrencode.h>

#include "server/api/text.hpp"

namespace orrery::api {
namespace {

constexpr std::size_t longest_page_bytes = 500;

}  // namespace

nlohmann::json qr_code(const std::string& text) {
  constexpr int margin = 4;  // The quiet zone that ISO 18004 asks for.
  // A long link is better off with larger modules than with more correction.
  const QRecLevel level = text.size() > longest_page_bytes ? QR_ECLEVEL_L : QR_ECLEVEL_M;
  const std::unique_ptr<QRcode, void (*)(QRcode*)> code(
      QRcode_encodeString(text.c_str(), 0, level, QR_MODE_8, 1), QRcode_free);
  if (!code) return nullptr;
  const int width = code->width;
  std::string path;
  for (int y = 0; y < width; ++y) {
    for (int x = 0; x < width; ++x) {
      const int start = x;
      while (x < width && (code->data[y * width + x] & 1U) != 0) ++x;
      if (x > start) path += fmt::format("M{0} {1}h{2}v1h-{2}z", start + margin, y + margin, x - start);
    }
  }
  return {{"size", width + 2 * margin}, {"path", path}};
}

std::vector<std::string> pupils_pages(const Policy& policy, const std::string& teachers_page,
                                      const NetworkPages& network_pages) {
  if (policy.public_url) return {policy.public_url->folder()};
  if (is_this_machine(read_web_address(teachers_page)->host)) {
    if (std::vector<std::string> pages = network_pages(); !pages.empty()) return pages;
  }
  return {teachers_page};
}

std::string teachers_page(const Guard& guard, const Request& request) {
  const std::optional<std::string> given = request.parameter("page");
  if (!given) return guard.front_page(request);
  const std::optional<WebAddress> page = read_web_address(*given);
  if (page && given->size() <= longest_page_bytes) return page->folder();
  throw protocol::Error("bad_query",
                        fmt::format("page is {}, but it must be an http or https address of up to "
                                    "{} characters.",
                                    in_quotes(*given), longest_page_bytes));
}

}  // namespace orrery::api
