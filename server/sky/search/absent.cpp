#include "server/sky/search/absent.hpp"

#include <algorithm>
#include <unordered_map>

#include <fmt/format.h>

#include "protocol/text.hpp"
#include "server/assets/exoplanets.hpp"
#include "server/assets/slug.hpp"
#include "server/assets/table.hpp"
#include "server/sky/deep_sky.hpp"
#include "server/sky/search/names.hpp"

namespace orrery::sky {
namespace {

struct Absentees {
  explicit Absentees(const assets::Library& library) {
    assets::read_table(library.folder / "absent.tsv", "names\tsentence", [&](const assets::Row& row) {
      for (const auto name : protocol::parts_of(row.cells[0], '|'))
        sentences.emplace(Spelling(search_words(name)).letters, row.cells[1]);
    });
    for (const assets::PlanetHost& host : library.derived<assets::PlanetHosts>().hosts) {
      if (host.star) continue;
      for (const std::string& name : host.names) hosts.emplace(Spelling(search_words(name)).letters, &host);
    }
  }

  /// Both by a name's letters.
  std::unordered_map<std::string, std::string> sentences;
  std::unordered_map<std::string, const assets::PlanetHost*> hosts;
};

}  // namespace

std::optional<std::string> why_absent(const assets::Library& library, std::string_view name) {
  const std::string letters = Spelling(search_words(name)).letters;
  if (letters.empty()) return std::nullopt;
  const auto& absent = library.derived<Absentees>();
  if (const auto found = absent.sentences.find(letters); found != absent.sentences.end())
    return found->second;

  auto host = absent.hosts.find(letters);
  const bool names_planet = letters.back() >= 'b' && letters.back() <= 'i';
  if (host == absent.hosts.end() && names_planet)
    host = absent.hosts.find(letters.substr(0, letters.size() - 1));
  if (host != absent.hosts.end()) {
    const std::size_t count = host->second->planets.size();
    return fmt::format(
        fmt::runtime(count == 1 ? "{0} has a known planet, but is not in Orrery's star catalogue."
                                : "{0} has {1} known planets, but is not in Orrery's star catalogue."),
        host->second->names.front(), count);
  }

  const std::string slug = assets::slug_of(name);
  const auto designation = name.find('/') == std::string_view::npos ? designation_in(slug) : std::nullopt;
  if (!designation || deep_sky_kind.with_id(library, std::array{slug})) return std::nullopt;
  return fmt::format(
      "{} is not here. Orrery has M1 to M110, Caldwell 1 to 109, NGC 1 to 7840, IC 1 to 5386, "
      "and the named objects of other catalogues.",
      designation_in_words(*designation));
}

std::optional<std::string> admit_absence(const assets::Library& library, std::string_view query,
                                         std::vector<Target>& results) {
  auto sentence = why_absent(library, query);
  if (!sentence) return std::nullopt;
  const auto words = search_words(query);
  const auto bears_name = [&](const Target& target) {
    const auto own = search_words(name_of(library, target));
    return !std::ranges::search(own, words).empty();
  };
  const auto may_be_it = [&](const Target& target) {
    return target.kind != &place_kind && target.kind != &star_kind && target.kind != &deep_sky_kind &&
           target.kind != &pattern_kind && bears_name(target);
  };
  if (std::ranges::any_of(results, may_be_it)) {
    std::ranges::stable_partition(results, may_be_it);
    return std::nullopt;
  }
  std::erase_if(results, [&](const Target& target) { return !bears_name(target); });
  return sentence;
}

}  // namespace orrery::sky
