#pragma once

#include <optional>
#include <string>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "protocol/link.hpp"
#include "server/city/store.hpp"

namespace orrery::scene::code_city {

/// The documents that a link shows: those that `city=` and `nav=` name, or with neither the server's own.
/// `city=none` shows nothing, and `ownFiles=0` nothing in place of the server's own, as while the page
/// fetches a file.
class Sources {
 public:
  /// Throws protocol::Error "bad_link". A hash that the store lacks is no error here.
  Sources(const protocol::Link& link, const city::Store& store);

  /// Each is null when there is none. While one that was named is missing, the other still shows.
  std::shared_ptr<const city::Model> model() const;
  const city::Navigator* navigator() const;

  bool are_own() const { return city_.named.empty() && navigator_.named.empty(); }
  /// A sentence about what is missing, if anything is.
  std::optional<std::string> lack() const;
  bool knows(std::string_view id) const;
  /// The id that the value of `sel` stands for, whether it was written raw in the link's text, escaped once,
  /// or twice as links are written.
  std::string id_named(std::string_view value, std::string_view link_text) const;
  /// Of the documents that are there.
  std::vector<std::string> hashes() const;

  void write(protocol::Link& link) const;
  /// Adds `city`, `navigator` and `missing`.
  void describe(nlohmann::json& status) const;

 private:
  struct Source {
    bool missing() const;
    std::string named;
    std::shared_ptr<const city::Document> document;
    bool own = false;  ///< It is one of the server's own files.
  };
  Source city_;
  Source navigator_;
};

/// From `CITY,NAVIGATOR`, two hashes of which either or both may be empty. Throws protocol::Error
/// "bad_command".
protocol::Link link_to_files(std::string_view hashes);

}  // namespace orrery::scene::code_city
