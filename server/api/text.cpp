#include "server/api/text.hpp"

#include <array>
#include <charconv>

#include <fmt/format.h>
#include <openssl/crypto.h>
#include <openssl/sha.h>

namespace orrery::api {

std::optional<int> whole_number(std::string_view text) {
  int value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return value;
}

std::string html_escaped(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    const bool special = std::string_view("<>&\"'").find(c) != std::string_view::npos;
    escaped += special ? fmt::format("&#{};", static_cast<int>(c)) : std::string(1, c);
  }
  return escaped;
}

std::string digest(std::string_view content) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> sum{};
  SHA256(reinterpret_cast<const unsigned char*>(content.data()), content.size(), sum.data());
  return fmt::format("{:02x}", fmt::join(sum, ""));
}

bool same_secret(std::string_view guess, std::string_view secret) {
  const std::string left = digest(guess);
  return CRYPTO_memcmp(left.data(), digest(secret).data(), left.size()) == 0;
}

}  // namespace orrery::api
