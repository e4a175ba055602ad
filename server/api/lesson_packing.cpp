#include "server/api/lesson_packing.hpp"

#include <algorithm>
#include <stdexcept>

#include <nlohmann/json.hpp>
#include <openssl/evp.h>
#include <zlib.h>

#include "protocol/error.hpp"

namespace orrery::api {
namespace {

constexpr std::string_view packed_version = "1.";

const unsigned char* unsigned_bytes(const std::string& text) {
  return reinterpret_cast<const unsigned char*>(text.data());
}
unsigned char* unsigned_bytes(std::string& text) { return reinterpret_cast<unsigned char*>(text.data()); }

std::string to_url_base64(const std::string& bytes) {
  std::string text(bytes.size() / 3 * 4 + 5, '\0');
  text.resize(EVP_EncodeBlock(unsigned_bytes(text), unsigned_bytes(bytes), static_cast<int>(bytes.size())));
  std::erase(text, '=');
  std::ranges::replace(text, '+', '-');
  std::ranges::replace(text, '/', '_');
  return text;
}

/// It may end in a few zeros too many. Empty if the text is not Base64.
std::string from_url_base64(std::string text) {
  std::ranges::replace(text, '-', '+');
  std::ranges::replace(text, '_', '/');
  text.append((4 - text.size() % 4) % 4, 'A');
  std::string bytes(text.size(), '\0');
  bytes.resize(std::max(
      0, EVP_DecodeBlock(unsigned_bytes(bytes), unsigned_bytes(text), static_cast<int>(text.size()))));
  return bytes;
}

}  // namespace

std::string pack_lesson(const protocol::Lesson& lesson) {
  const std::string text = protocol::lesson_json(lesson).dump();
  static_cast<void>(protocol::read_lesson(text));  // With its defaults written out it may be over the limit.
  uLongf size = compressBound(text.size());
  std::string bytes(size, '\0');
  if (compress2(unsigned_bytes(bytes), &size, unsigned_bytes(text), text.size(), Z_BEST_COMPRESSION) != Z_OK)
    throw std::runtime_error("zlib cannot compress a lesson.");
  bytes.resize(size);
  // Chat programs leave a last '-' or '_' out of a link.
  const std::string letters = to_url_base64(bytes);
  return std::string(packed_version) + letters +
         (letters.ends_with('-') || letters.ends_with('_') ? "A" : "");
}

protocol::Lesson unpack_lesson(std::string_view packed) {
  if (packed.starts_with(packed_version)) {
    const std::string bytes = from_url_base64(std::string(packed.substr(packed_version.size())));
    uLongf size = protocol::Lesson::max_bytes;
    std::string text(size, '\0');
    if (uncompress(unsigned_bytes(text), &size, unsigned_bytes(bytes), bytes.size()) == Z_OK)
      return protocol::read_lesson(std::string_view(text).substr(0, size));
  }
  throw protocol::Error("bad_lesson",
                        "This lesson's link is cut short or damaged. Copy all of it, or ask for it again.");
}

}  // namespace orrery::api
