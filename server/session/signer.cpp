#include "server/session/signer.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <span>
#include <stdexcept>
#include <vector>

#include <fmt/format.h>
#include <openssl/crypto.h>
#include <openssl/hmac.h>
#include <openssl/rand.h>

namespace orrery::session {
namespace {

// It leaves out 0 O Q D, 1 I L, 2 Z, 5 S, 8 B, G (for 6) and U (for V), which people misread.
constexpr std::string_view code_alphabet = "34679ACEFHJKMNPRTVWXY";
constexpr std::size_t code_length = 8;

std::vector<unsigned char> random_bytes(int count) {
  std::vector<unsigned char> bytes(count);
  if (RAND_bytes(bytes.data(), count) != 1) throw std::runtime_error("The system gives no random numbers.");
  return bytes;
}

std::string hex(std::span<const unsigned char> bytes) { return fmt::format("{:02x}", fmt::join(bytes, "")); }

// A proof reads "1.HOLDER.EXPIRY.SIGNATURE": the format's version, "teacher" or a pupil's id, and Unix
// seconds.
constexpr std::string_view proof_version = "1.";
constexpr std::string_view teacher_holder = "teacher";

}  // namespace

std::string random_hex(int bytes) { return hex(random_bytes(bytes)); }

std::string new_code() {
  constexpr std::size_t unbiased = 256 - 256 % code_alphabet.size();
  std::string code;
  while (code.size() < code_length) {
    const unsigned char byte = random_bytes(1)[0];
    if (byte < unbiased) code += code_alphabet[byte % code_alphabet.size()];
  }
  return code;
}

std::optional<std::string> read_code(std::string_view typed) {
  std::string code;
  for (const char character : typed) {
    if (character >= 'a' && character <= 'z') {
      code += static_cast<char>(character - 'a' + 'A');
    } else if ((character >= 'A' && character <= 'Z') || (character >= '0' && character <= '9')) {
      code += character;
    } else if (std::string_view(" -\t\r\n").find(character) == std::string_view::npos) {
      return std::nullopt;
    }
  }
  return code.size() == code_length ? std::optional(code) : std::nullopt;
}

std::string Signer::signature(std::string_view code, std::string_view claim) const {
  const std::string signed_text = fmt::format("{}.{}", code, claim);
  std::array<unsigned char, EVP_MAX_MD_SIZE> digest{};
  if (!HMAC(EVP_sha256(), secret_.data(), static_cast<int>(secret_.size()),
            reinterpret_cast<const unsigned char*>(signed_text.data()), signed_text.size(), digest.data(),
            nullptr)) {
    throw std::runtime_error("OpenSSL cannot sign with HMAC-SHA-256.");
  }
  return hex(std::span(digest).first(16));
}

std::string Signer::proof(std::string_view code, std::string_view holder, double unix_s) const {
  const std::string claim = fmt::format("{}{}.{:.0f}", proof_version, holder, unix_s + lifetime_s);
  return claim + "." + signature(code, claim);
}

std::optional<std::string> Signer::holder_of(std::string_view proof, std::string_view code,
                                             double unix_s) const {
  if (!proof.starts_with(proof_version) || std::ranges::count(proof, '.') != 3) return std::nullopt;
  const std::string_view claim = proof.substr(0, proof.rfind('.'));
  const std::string_view given = proof.substr(claim.size() + 1);
  const std::string wanted = signature(code, claim);
  if (given.size() != wanted.size() || CRYPTO_memcmp(given.data(), wanted.data(), wanted.size()) != 0) {
    return std::nullopt;
  }
  const std::size_t holder_end = claim.rfind('.');
  double expiry_s = 0;
  std::from_chars(claim.data() + holder_end + 1, claim.data() + claim.size(), expiry_s);
  if (unix_s > expiry_s) return std::nullopt;
  return std::string(claim.substr(proof_version.size(), holder_end - proof_version.size()));
}

std::string Signer::token(std::string_view code, double unix_s) const {
  return proof(code, teacher_holder, unix_s);
}

bool Signer::accepts_token(std::string_view token, std::string_view code, double unix_s) const {
  return holder_of(token, code, unix_s) == teacher_holder;
}

std::string Signer::pass(std::string_view code, std::string_view pupil_id, double unix_s) const {
  return proof(code, pupil_id, unix_s);
}

std::optional<std::string> Signer::pupil_of(std::string_view pass, std::string_view code,
                                            double unix_s) const {
  std::optional<std::string> holder = holder_of(pass, code, unix_s);
  return holder == teacher_holder ? std::nullopt : holder;
}

}  // namespace orrery::session
