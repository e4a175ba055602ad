#include "server/city/store.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "protocol/error.hpp"

namespace orrery::city {
namespace {

/// Small uploads count as this much, which bounds their number.
std::size_t charge_for(const Document& document) { return std::max<std::size_t>(document.bytes, 200'000); }

}  // namespace

Store::Store(StoreOptions options) : options_(std::move(options)) {
  if (!options_.city.empty()) city_ = open_file(options_.city, DocumentKind::city);
  if (!options_.navigator.empty()) navigator_ = open_file(options_.navigator, DocumentKind::navigator);
}

std::size_t Store::sweep(Time now) const {
  std::size_t bytes = 0;
  for (auto entry = uploads_.begin(); entry != uploads_.end();) {
    Upload& upload = entry->second;
    if (upload.document.use_count() > 1) upload.used_at = now;
    if (now - upload.used_at > options_.unused_lifetime) {
      entry = uploads_.erase(entry);
    } else {
      bytes += charge_for(*upload.document);
      ++entry;
    }
  }
  return bytes;
}

std::shared_ptr<const Document> Store::find(std::string_view hash, DocumentKind kind) const {
  if (const auto& document = own(kind).document; document && document->hash == hash) return document;
  const std::scoped_lock lock(mutex_);
  const auto found = uploads_.find(hash);
  if (found == uploads_.end() || (found->second.document->model != nullptr) != (kind == DocumentKind::city))
    return nullptr;
  std::shared_ptr<const Document> document = found->second.document;
  sweep(std::chrono::steady_clock::now());
  return document;
}

std::shared_ptr<const Document> Store::add(std::string_view bytes) {
  std::shared_ptr<const Document> document = read_document(bytes);
  if (auto known = find(document->hash, document->model ? DocumentKind::city : DocumentKind::navigator))
    return known;

  const std::scoped_lock lock(mutex_);
  const Time now = std::chrono::steady_clock::now();
  for (std::size_t held = sweep(now); held + charge_for(*document) > options_.max_upload_bytes;) {
    const auto oldest =
        std::ranges::min_element(uploads_, {}, [](const auto& entry) { return entry.second.used_at; });
    if (oldest == uploads_.end() || now - oldest->second.used_at <= options_.grace) {
      throw protocol::Error("store_full",
                            fmt::format("there is no room for this file: uploads may take {} MB of the "
                                        "server's memory in all",
                                        options_.max_upload_bytes / 1'000'000));
    }
    held -= charge_for(*oldest->second.document);
    uploads_.erase(oldest);
  }
  return uploads_.try_emplace(document->hash, Upload{document, now}).first->second.document;
}

}  // namespace orrery::city
