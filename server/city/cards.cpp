#include "server/city/cards.hpp"

#include <algorithm>
#include <ranges>

#include <boost/url/parse.hpp>
#include <boost/url/url.hpp>
#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace orrery::city {
namespace {

constexpr std::size_t most_metrics = 40;
constexpr std::size_t most_members = 300;
constexpr std::size_t most_counterparts = 12;

nlohmann::json name_and_id(const Element& element) { return {{"id", element.id}, {"name", element.name}}; }

/// Sums over the file's own arrows, and the heaviest counterparts.
nlohmann::json fan_of(const City& city, std::uint32_t element, bool inward) {
  std::size_t counterparts = 0;
  std::uint64_t count = 0;
  auto heaviest = nlohmann::json::array();
  for (const Arrow& arrow : city.is_building(element) ? city.arrows : city.district_arrows) {
    if ((inward ? arrow.to : arrow.from) != element) continue;
    count += arrow.count;
    if (++counterparts > most_counterparts) continue;
    heaviest.push_back(name_and_id(city.elements[inward ? arrow.from : arrow.to]));
    heaviest.back()["count"] = arrow.count;
  }
  return {{"counterparts", counterparts}, {"count", count}, {"heaviest", heaviest}};
}

nlohmann::json members_of(std::span<const std::string_view> members) {
  std::vector<std::string_view> listed;
  for (const std::string_view member : members) {
    // A lambda has no name, and is only counted.
    if (!member.starts_with('(') && listed.size() < most_members) listed.push_back(member);
  }
  return {{"total", members.size()}, {"listed", listed}};
}

nlohmann::json history_of(const City& city, std::uint32_t building) {
  const auto keyframes = city.elements[building].keyframes.of(city.history.keyframes);
  const auto pairs = city.history.co_changes_of(building);
  auto strongest = nlohmann::json::array();
  for (const History::CoChange& pair : pairs | std::views::take(most_counterparts)) {
    strongest.push_back(name_and_id(city.elements[pair.to]));
    strongest.back().update({{"support", pair.support}, {"confidence", pair.confidence}});
  }
  return {{"firstTick", keyframes.front().tick},
          {"lastTick", keyframes.back().tick},
          {"deleted", keyframes.back().height == 0},
          {"coChanges", pairs.size()},
          {"strongest", strongest}};
}

}  // namespace

std::string source_url(const Repository& repository, std::string_view file, std::uint32_t first_line,
                       std::uint32_t last_line) {
  std::string_view remote = repository.remote;
  if (remote.ends_with('/')) remote.remove_suffix(1);
  if (remote.ends_with(".git")) remote.remove_suffix(4);
  const auto parsed = boost::urls::parse_absolute_uri(remote);
  if (!parsed || parsed->scheme_id() != boost::urls::scheme::https || repository.commit.empty() ||
      file.empty())
    return {};
  const auto is = [&](const std::string& provider) {
    return repository.provider.empty() ? parsed->host() == provider + ".com"
                                       : repository.provider == provider;
  };
  const bool gitlab = is("gitlab");
  if (!gitlab && !is("github")) return {};

  boost::urls::url url = *parsed;
  url.set_path(fmt::format("{}/{}blob/{}/{}{}{}", url.path(), gitlab ? "-/" : "", repository.commit,
                           repository.root, repository.root.empty() ? "" : "/", file));
  if (first_line > 0) {
    url.set_fragment(last_line > first_line
                         ? fmt::format("L{}-{}{}", first_line, gitlab ? "" : "L", last_line)
                         : fmt::format("L{}", first_line));
  }
  return url.buffer();
}

nlohmann::json summary_of(const City& city, std::uint32_t element) {
  const Element& subject = city.elements[element];
  nlohmann::json summary = name_and_id(subject);
  summary.update(
      {{"kind", subject.kind}, {"building", city.is_building(element)}, {"external", subject.stub}});
  if (subject.district != none) summary["district"] = name_and_id(city.elements[subject.district]);
  summary["metrics"] = nlohmann::json::array();
  for (const Metric& metric : subject.metrics.of(city.metrics) | std::views::take(most_metrics)) {
    summary["metrics"].push_back(
        {{"name", metric.name}, {"value", metric.value ? nlohmann::json(*metric.value) : nullptr}});
  }
  return summary;
}

nlohmann::json card_of(const City& city, std::uint32_t element) {
  const Element& subject = city.elements[element];
  nlohmann::json card = summary_of(city, element);
  card["fanIn"] = fan_of(city, element, true);
  card["fanOut"] = fan_of(city, element, false);
  if (!city.is_building(element)) {
    card["buildings"] = std::ranges::count(city.buildings(), element, &Element::district);
    card["districts"] = std::ranges::count(city.districts(), element, &Element::district);
    return card;
  }
  if (!subject.role.empty()) card["role"] = subject.role;
  if (subject.owner != none)
    card["owner"] = {{"name", city.owners[subject.owner].name}, {"share", subject.owner_share}};
  if (subject.keyframes.count > 0) card["history"] = history_of(city, element);
  card["attributes"] = members_of(subject.attributes.of(city.members));
  card["operations"] = members_of(subject.operations.of(city.members));
  if (!subject.file.empty()) {
    card["source"] = {
        {"file", subject.file},
        {"line", subject.first_line},
        {"url", source_url(city.repository, subject.file, subject.first_line, subject.last_line)}};
  }
  return card;
}

}  // namespace orrery::city
