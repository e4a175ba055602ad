#include "server/city/document.hpp"

#include <array>
#include <fstream>

#include <boost/locale/encoding_utf.hpp>
#include <fmt/format.h>
#include <openssl/evp.h>

#include "protocol/error.hpp"
#include "protocol/text.hpp"
#include "server/city/json_reader.hpp"

namespace orrery::city {
namespace {

constexpr std::string_view city_command = "`codegraph city model.jsonl --layout --out city.json`";
constexpr std::string_view navigator_command = "`codegraph navigator model.jsonl --out navigator.json`";

/// What Notepad calls Unicode, and what PowerShell's > writes.
std::optional<std::string> from_utf16(std::string_view bytes) {
  const bool little_endian = bytes.starts_with("\xFF\xFE");
  if (!little_endian && !bytes.starts_with("\xFE\xFF")) return std::nullopt;
  std::u16string units(bytes.size() / 2, 0);
  const auto byte = [&](std::size_t i) {
    return static_cast<unsigned char>(bytes[little_endian ? i : i ^ 1U]);
  };
  for (std::size_t i = 0; i < units.size(); ++i)
    units[i] = static_cast<char16_t>(byte(2 * i) | byte(2 * i + 1) << 8U);
  return boost::locale::conv::utf_to_utf<char>(units);
}

std::string hash_of(std::string_view text) {
  const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> sum(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  EVP_DigestInit_ex(sum.get(), EVP_sha256(), nullptr);
  while (!text.empty()) {
    const std::size_t length = std::min(text.find('\r'), text.size());
    EVP_DigestUpdate(sum.get(), text.data(), length);
    text.remove_prefix(std::min(length + 1, text.size()));
  }
  std::array<unsigned char, EVP_MAX_MD_SIZE> digest{};
  EVP_DigestFinal_ex(sum.get(), digest.data(), nullptr);
  return fmt::format("{:02x}", fmt::join(std::span(digest).first(hash_digits / 2), ""));
}

DocumentKind check_kind(std::string_view kind, std::optional<DocumentKind> wanted) {
  if (kind == city_kind && wanted != DocumentKind::navigator) return DocumentKind::city;
  if (kind == navigator_kind && wanted != DocumentKind::city) return DocumentKind::navigator;
  const std::string right =
      !wanted ? fmt::format(R"("{}" or "{}")", city_kind, navigator_kind)
              : protocol::in_quotes(wanted == DocumentKind::city ? city_kind : navigator_kind);
  refuse_file(fmt::format("kind is {}, but it must be {}",
                          kind.empty() ? "missing" : protocol::in_quotes(kind), right));
}

void check_size(std::uintmax_t bytes) {
  if (bytes <= max_file_bytes) return;
  refuse_file(fmt::format("this file is larger than the limit of {} MB", max_file_bytes / 1'000'000));
}

}  // namespace

std::shared_ptr<const Document> read_document(std::string_view bytes, std::optional<DocumentKind> wanted) {
  check_size(bytes.size());
  const std::optional<std::string> converted = from_utf16(bytes);
  std::string_view text = converted ? *converted : bytes;
  if (constexpr std::string_view mark = "\xEF\xBB\xBF"; text.starts_with(mark))
    text.remove_prefix(mark.size());

  auto document = std::make_shared<Document>();
  std::string kind;
  try {
    kind = read_kind(text);
    wanted = check_kind(kind, wanted);
    if (wanted == DocumentKind::city) {
      document->model = std::make_unique<Model>(read_city(text));
    } else {
      document->navigator = read_navigator(text);
    }
  } catch (const protocol::Error& error) {
    // Nothing is wrong with it, so there is nothing to make again.
    if (kind.starts_with("codegraph.vocabulary/") && !wanted)
      refuse_file("it is codegraph's vocabulary, and Orrery shows only a city and a navigator");
    refuse_file(fmt::format("{}. Make a right file with {}", error.what(),
                            wanted == DocumentKind::navigator ? navigator_command : city_command));
  }
  document->hash = hash_of(text);
  document->escaped_ids =
      EscapedIds(document->model ? document->model->city().by_id : document->navigator->by_id);
  document->bytes = sizeof(Document) + document->escaped_ids.bytes() +
                    (document->model ? document->model->bytes() : document->navigator->bytes());
  return document;
}

File open_file(const std::filesystem::path& path, DocumentKind wanted) {
  try {
    std::error_code failure;
    const std::uintmax_t size = std::filesystem::file_size(path, failure);
    if (failure) refuse_file("it cannot be read: " + failure.message());
    check_size(size);
    auto bytes = std::make_shared<std::string>(size, '\0');
    if (!std::ifstream(path, std::ios::binary).read(bytes->data(), static_cast<std::streamsize>(size))) {
      refuse_file("it cannot be read: " + std::generic_category().message(errno));
    }
    return {read_document(*bytes, wanted), bytes};
  } catch (const protocol::Error& error) {
    refuse_file(path.string() + ": " + error.what());
  }
}

}  // namespace orrery::city
