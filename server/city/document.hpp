#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "server/city/escaped_ids.hpp"
#include "server/city/model.hpp"
#include "server/city/navigator.hpp"

namespace orrery::city {

inline constexpr std::size_t max_file_bytes = 200'000'000;
inline constexpr std::size_t hash_digits = 16;

enum class DocumentKind : unsigned char { city, navigator };

/// A file that has passed the guard. It has either a model or a navigator.
struct Document {
  std::string_view name() const { return model ? model->city().name : navigator->name; }

  /// The start of the SHA-256 of its text, as UTF-8 with plain line ends.
  std::string hash;
  std::unique_ptr<const Model> model;
  std::unique_ptr<const Navigator> navigator;
  EscapedIds escaped_ids;
  std::size_t bytes = 0;  ///< The memory that it takes.
};

/// Takes UTF-8, or UTF-16 after a byte-order mark, of the `wanted` kind or of either. Throws protocol::Error
/// "bad_file", naming the fault and the command that makes a right file.
std::shared_ptr<const Document> read_document(std::string_view bytes,
                                              std::optional<DocumentKind> wanted = {});

/// A document with the bytes that it was read from.
struct File {
  std::shared_ptr<const Document> document;
  std::shared_ptr<const std::string> bytes;
};

/// Its errors start with the path.
File open_file(const std::filesystem::path& path, DocumentKind wanted);

}  // namespace orrery::city
