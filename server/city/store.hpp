#pragma once

#include <chrono>
#include <filesystem>
#include <map>
#include <mutex>

#include "server/city/document.hpp"

namespace orrery::city {

struct StoreOptions {
  /// The server's own files. Either may be empty.
  std::filesystem::path city;
  std::filesystem::path navigator;
  std::size_t max_upload_bytes = 400'000'000;  ///< Of memory, for all uploads together.
  /// An upload that no view shows is kept so long, for a reload or a colleague's visit, unless its room is
  /// needed.
  std::chrono::seconds unused_lifetime = std::chrono::minutes(30);
  /// A new one is not dropped even then, since its page has yet to open it.
  std::chrono::seconds grace = std::chrono::seconds(20);
};

/// The documents that links can name, by hash. Safe on any thread.
class Store {
 public:
  /// Throws protocol::Error "bad_file".
  explicit Store(StoreOptions options);

  /// Its parts are null when the server has none.
  const File& own(DocumentKind kind) const { return kind == DocumentKind::city ? city_ : navigator_; }
  /// Null when there is none of that kind.
  std::shared_ptr<const Document> find(std::string_view hash, DocumentKind kind) const;
  /// Throws protocol::Error "bad_file", or "store_full" when the uploads in use leave no room.
  std::shared_ptr<const Document> add(std::string_view bytes);

 private:
  using Time = std::chrono::steady_clock::time_point;
  struct Upload {
    std::shared_ptr<const Document> document;
    Time used_at;
  };

  /// Drops what has been unused for too long, and returns the bytes that remain.
  std::size_t sweep(Time now) const;

  StoreOptions options_;
  File city_;
  File navigator_;
  mutable std::mutex mutex_;
  mutable std::map<std::string, Upload, std::less<>> uploads_;
};

}  // namespace orrery::city
