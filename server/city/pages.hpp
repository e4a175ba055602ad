#pragma once

#include <cstddef>

#include <nlohmann/json_fwd.hpp>

#include "server/city/city.hpp"
#include "server/city/navigator.hpp"

/// A navigator, a page at a time. A page is `{"total", "items"}`. Each costs at most one pass over the file's
/// nodes or rows, and a sort.
namespace orrery::city {

struct Page {
  std::size_t offset = 0;
  std::size_t limit = 50;
};

/// Whether external nodes, and rows that end at them, are listed.
enum class Externals : bool { hidden, shown };
enum class Direction : unsigned char { incoming, outgoing };

/// The children of a node, or with `none` the roots.
nlohmann::json children_page(const Navigator& navigator, std::uint32_t parent, Externals externals,
                             Page page);
/// What find_nodes() finds.
nlohmann::json search_page(const Navigator& navigator, std::string_view text, Externals externals, Page page);
/// The same among a city's districts and buildings, for when there is no navigator. They have no `node`.
nlohmann::json search_page(const City& city, std::string_view text, Externals externals, Page page);

/// A node with its ancestors, and how many rows of each role come in and go out. The rows of a module or a
/// type are those that cross its boundary.
nlohmann::json node_details(const Navigator& navigator, std::uint32_t node, Externals externals,
                            const Repository& repository);

struct RowQuery {
  std::uint32_t node = 0;
  Direction direction = Direction::incoming;
  std::string_view role;
  Externals externals = Externals::shown;
};
nlohmann::json rows_page(const Navigator& navigator, const RowQuery& query, const Repository& repository,
                         Page page);

struct CouplingQuery {
  enum class Column : unsigned char { fan_in, fan_out, instability, name };
  Category level = Category::module;
  Column sort = Column::fan_in;
  bool descending = true;
  std::string_view filter;
  Externals externals = Externals::shown;
};
nlohmann::json coupling_page(const Navigator& navigator, const CouplingQuery& query, Page page);

/// Also has `reported`, which is false for a file without the report.
nlohmann::json cycles_page(const Navigator& navigator, Category level, Page page);
nlohmann::json cycle_members_page(const Navigator& navigator, const Cycle& cycle, Page page);
nlohmann::json cycle_links_page(const Navigator& navigator, const Cycle& cycle, Page page);

}  // namespace orrery::city
