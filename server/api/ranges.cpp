#include "server/api/ranges.hpp"

#include <algorithm>
#include <charconv>
#include <limits>

#include <fmt/format.h>

#include "server/api/text.hpp"

namespace orrery::api {
namespace {

struct ByteRange {
  std::size_t begin = 0;
  std::size_t end = 0;
};

/// One that is too large to hold lies beyond any file.
std::optional<std::size_t> byte_position(std::string_view digits) {
  if (digits.empty() || digits.find_first_not_of("0123456789") != std::string_view::npos) return std::nullopt;
  std::size_t position = std::numeric_limits<std::size_t>::max();
  std::from_chars(digits.data(), digits.data() + digits.size(), position);
  return position;
}

std::optional<ByteRange> byte_range(const std::string& header, std::size_t size) {
  constexpr std::string_view unit = "bytes=";
  if (!lowered(header).starts_with(unit)) return std::nullopt;
  const auto ends = protocol::split(std::string_view(header).substr(unit.size()), '-');
  if (ends.size() != 2) return std::nullopt;
  const std::optional<std::size_t> first = byte_position(ends[0]);
  const std::optional<std::size_t> last = byte_position(ends[1]);
  if (ends[0].empty() && last) return ByteRange{size - std::min(*last, size), size};
  if (first && ends[1].empty()) return ByteRange{*first, size};
  if (first && last && *first <= *last) return ByteRange{*first, std::min(*last, size - 1) + 1};
  return std::nullopt;
}

}  // namespace

Response narrowed(const Request& request, Response whole) {
  const std::string tag = whole.header("ETag");
  if (already_has(request, tag)) {
    return {.status = 304, .headers = {{"Cache-Control", whole.header("Cache-Control")}, {"ETag", tag}}};
  }
  whole.headers.emplace_back("Accept-Ranges", "bytes");
  const std::size_t size = whole.content().size();
  const std::optional<ByteRange> range = byte_range(request.header("range"), size);
  const std::string held = request.header("if-range");
  if (!range || request.method != "GET" || (!held.empty() && held != tag)) return whole;
  if (range->begin >= range->end) {
    return problem(416, "bad_range", fmt::format("The file has {} bytes.", size),
                   {{"Content-Range", fmt::format("bytes */{}", size)}});
  }
  whole.status = 206;
  whole.headers.emplace_back("Content-Range",
                             fmt::format("bytes {}-{}/{}", range->begin, range->end - 1, size));
  whole.part = whole.content().substr(range->begin, range->end - range->begin);
  return whole;
}

}  // namespace orrery::api
