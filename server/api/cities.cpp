#include "server/api/cities.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "server/api/background.hpp"
#include "server/api/site.hpp"
#include "server/api/text.hpp"
#include "server/city/cards.hpp"
#include "server/city/comparison.hpp"
#include "server/city/pages.hpp"
#include "server/city/store.hpp"

namespace orrery::api {
namespace {

const char* word_for(city::DocumentKind kind) {
  return kind == city::DocumentKind::city ? "city" : "navigator";
}

/// A request's parameters, read as the documents and parts that they name.
class CityQuery {
 public:
  CityQuery(const city::Store& store, const Request& request) : store_(store), request_(request) {}

  const city::Model& model() { return *document(city::DocumentKind::city, city_).model; }
  const city::City& city() { return model().city(); }
  bool has_only_a_city() const {
    return find(city::DocumentKind::city) && !find(city::DocumentKind::navigator);
  }
  const city::Navigator& navigator() {
    return *document(city::DocumentKind::navigator, navigator_).navigator;
  }
  /// Only the city's file names the repository.
  city::Repository repository() {
    return find(city::DocumentKind::city) ? city().repository : city::Repository{};
  }

  /// The hashes of the files that it may read.
  std::vector<std::string> documents() const {
    std::vector<std::string> hashes;
    for (const city::DocumentKind kind : {city::DocumentKind::city, city::DocumentKind::navigator}) {
      const Held& own = store_.own(kind).document;
      const std::string named = !names_no_file() ? hash(kind) : own ? own->hash : "";
      if (!named.empty() && named != "none") hashes.push_back(named);
    }
    return hashes;
  }

  std::string text(std::string_view name) const { return request_.parameter(name).value_or(""); }
  int whole(std::string_view name, int otherwise, int least = 0,
            int most = std::numeric_limits<int>::max()) const {
    return request_.whole_parameter(name, otherwise, least, most, "bad_query");
  }
  city::Page page() const {
    return {static_cast<std::size_t>(whole("offset", 0)),
            static_cast<std::size_t>(whole("limit", 50, 1, 500))};
  }
  city::Externals externals() const { return static_cast<city::Externals>(whole("externals", 1, 0, 1)); }
  city::Category level() const { return one_of<city::Category>("level", {"module", "type"}); }

  /// Its place in `options`; 0 when it is absent.
  template <typename Result>
  Result one_of(std::string_view name, std::initializer_list<std::string_view> options) const {
    const std::string given = text(name);
    const auto* found = given.empty() ? options.begin() : std::ranges::find(options, given);
    if (found != options.end()) return static_cast<Result>(found - options.begin());
    throw protocol::Error("bad_query", fmt::format("{} is {}, but it must be one of {}.", name,
                                                   in_quotes(given), fmt::join(options, ", ")));
  }

  /// From `node`, an index, or else from `id`.
  std::uint32_t node() {
    const int index = whole("node", -1);
    const std::uint32_t found = index >= 0 ? static_cast<std::uint32_t>(index) : navigator().find(text("id"));
    if (found < navigator().nodes.size()) return found;
    throw protocol::Error("unknown_target", fmt::format("The navigator has no node {}.",
                                                        in_quotes(text(index >= 0 ? "node" : "id"))));
  }

  const city::Cycle& cycle() {
    const auto rank = city::CycleRank::read(text("cycle"));
    if (const city::Cycle* found = rank ? navigator().find(*rank) : nullptr) return *found;
    throw protocol::Error("unknown_target",
                          fmt::format("The navigator has no cycle {}.", in_quotes(text("cycle"))));
  }

 private:
  using Held = std::shared_ptr<const city::Document>;

  std::string hash(city::DocumentKind kind) const {
    return lowered(text(kind == city::DocumentKind::city ? "city" : "nav"));
  }

  bool names_no_file() const {
    return hash(city::DocumentKind::city).empty() && hash(city::DocumentKind::navigator).empty();
  }

  Held find(city::DocumentKind kind) const {
    return names_no_file() ? store_.own(kind).document : store_.find(hash(kind), kind);
  }

  const city::Document& document(city::DocumentKind kind, Held& held) const {
    if (!held) held = find(kind);
    if (held) return *held;
    throw protocol::Error("unknown_file", hash(kind).empty()
                                              ? fmt::format("There is no {} file.", word_for(kind))
                                              : fmt::format("The {} {} is not on this server.",
                                                            word_for(kind), in_quotes(hash(kind))));
  }

  const city::Store& store_;
  const Request& request_;
  Held city_;
  Held navigator_;
};

nlohmann::json answer_card(CityQuery& query) {
  const std::uint32_t element = query.city().find(query.text("id"));
  if (element != city::none) return city::card_of(query.city(), element);
  throw protocol::Error("unknown_target", fmt::format("This city has no {}.", in_quotes(query.text("id"))));
}

nlohmann::json answer_tree(CityQuery& query) {
  const bool roots = query.text("node").empty() && query.text("id").empty();
  return city::children_page(query.navigator(), roots ? city::none : query.node(), query.externals(),
                             query.page());
}

nlohmann::json answer_search(CityQuery& query) {
  return query.has_only_a_city()
             ? city::search_page(query.city(), query.text("q"), query.externals(), query.page())
             : city::search_page(query.navigator(), query.text("q"), query.externals(), query.page());
}

nlohmann::json answer_rows(CityQuery& query) {
  const std::string role = query.text("role");
  const auto direction = query.one_of<city::Direction>("direction", {"incoming", "outgoing"});
  return city::rows_page(query.navigator(), {query.node(), direction, role, query.externals()},
                         query.repository(), query.page());
}

nlohmann::json answer_coupling(CityQuery& query) {
  const std::string filter = query.text("q");
  const auto sort =
      query.one_of<city::CouplingQuery::Column>("sort", {"fanIn", "fanOut", "instability", "name"});
  const bool descending = query.one_of<int>("order", {"descending", "ascending"}) == 0;
  return city::coupling_page(query.navigator(), {query.level(), sort, descending, filter, query.externals()},
                             query.page());
}

struct CityRoute {
  const char* path;
  nlohmann::json (*answer)(CityQuery&);
};

constexpr auto city_routes = std::to_array<CityRoute>({
    {"/api/city/card", answer_card},
    {"/api/city/comparison", [](CityQuery& q) { return city::comparison_of(q.model(), q.navigator()); }},
    {"/api/navigator/tree", answer_tree},
    {"/api/navigator/search", answer_search},
    {"/api/navigator/node",
     [](CityQuery& q) { return city::node_details(q.navigator(), q.node(), q.externals(), q.repository()); }},
    {"/api/navigator/rows", answer_rows},
    {"/api/navigator/coupling", answer_coupling},
    {"/api/navigator/cycles",
     [](CityQuery& q) { return city::cycles_page(q.navigator(), q.level(), q.page()); }},
    {"/api/navigator/cycle/members",
     [](CityQuery& q) { return city::cycle_members_page(q.navigator(), q.cycle(), q.page()); }},
    {"/api/navigator/cycle/links",
     [](CityQuery& q) { return city::cycle_links_page(q.navigator(), q.cycle(), q.page()); }},
});

Response own_city_file(const city::Store& store, city::DocumentKind kind) {
  const Bytes& bytes = store.own(kind).bytes;
  if (!bytes)
    throw protocol::Error("unknown_file",
                          fmt::format("This server was started without --{}.", word_for(kind)));
  return {.headers = {{"Content-Type", "application/json"}, {"Cache-Control", "no-store"}}, .body = bytes};
}

Response upload(city::Store& store, const Request& request) {
  try {
    const auto document = store.add(request.body);
    Response response = json_response({{"kind", document->model ? "city" : "navigator"},
                                       {"hash", document->hash},
                                       {"name", document->name()}});
    response.status = 201;
    return response;
  } catch (const protocol::Error& error) {
    if (error.code() == "store_full") throw Refusal(507, error.code(), error.what());
    throw;
  }
}

}  // namespace

void add_city_routes(Site& site, const std::shared_ptr<city::Store>& store, bool takes_uploads) {
  for (const city::DocumentKind kind : {city::DocumentKind::city, city::DocumentKind::navigator}) {
    site.add({.path = fmt::format("/{}.json", word_for(kind)),
              .access = Access::staff,
              .handler = at_once([store, kind](const Request&) { return own_city_file(*store, kind); })});
  }
  const auto check_uploads = [takes_uploads](const Request&) {
    if (takes_uploads) return;
    throw Refusal(403, "uploads_off", "This server takes no uploads. It was started with --no-uploads.");
  };
  site.add({.method = "POST",
            .path = "/api/city/files",
            .access = Access::staff,
            .max_body_bytes = city::max_file_bytes,
            .most_at_once = 2,
            .check = check_uploads,
            .handler = Background("uploads").handler(
                [store](const Request& request) { return upload(*store, request); })});

  // Pages do not wait behind the reading of an upload.
  const Background pages("cities");
  const auto check_documents = [store, &guard = site.guard()](const Request& request) {
    guard.check_documents(request, CityQuery(*store, request).documents());
  };
  for (const CityRoute& route : city_routes) {
    // Not open to other origins: this is someone's source code, and often on their own machine.
    site.add({.path = route.path,
              .most_at_once = 128,
              .check = check_documents,
              .handler = pages.handler([store, answer = route.answer](const Request& request) {
                CityQuery query(*store, request);
                return json_response(answer(query));
              })});
  }
}

}  // namespace orrery::api
