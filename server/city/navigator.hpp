#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/city/texts.hpp"

/// A `codegraph.navigator/1` document. Every index in it has been checked.
namespace orrery::city {

inline constexpr std::string_view navigator_kind = "codegraph.navigator/1";

/// The first two are also the levels of cycles and of coupling.
enum class Category : unsigned char { module, type, operation, attribute, other };
inline constexpr std::array<std::string_view, 5> category_names{"module", "type", "operation", "attribute",
                                                                "other"};

struct Anchor {
  std::uint32_t file = none;
  std::uint32_t first_line = 0;
  std::uint32_t last_line = 0;
};

struct Coupling {
  std::uint32_t fan_in = 0;
  std::uint32_t fan_out = 0;
  float instability = 0;
};

struct Node {
  std::string_view name;
  std::string_view id;  ///< That of the city's district or building, or empty.
  std::string_view kind;
  std::string_view signature;
  std::uint32_t parent = none;
  std::uint32_t child_count = 0;
  std::uint32_t place = 0;  ///< In `preorder`, where its descendants follow it.
  std::uint32_t size = 1;   ///< Itself and its descendants.
  Anchor anchor;
  std::optional<Coupling> coupling;
  Category category = Category::other;
  bool stub = false;
};

struct Dependency {
  std::uint32_t from = 0;
  std::uint32_t to = 0;
  std::uint32_t member = none;
  std::uint32_t to_member = none;
  Anchor anchor;
  // Of Navigator::words.
  std::uint32_t role = 0;
  std::uint32_t provenance = 0;
  std::uint32_t detail = 0;
};

struct CycleEdge {
  std::uint32_t from = 0;
  std::uint32_t to = 0;
  std::uint32_t count = 1;
  bool inferred = false;
  bool cut = false;
};

struct Cycle {
  std::vector<std::uint32_t> members;
  std::vector<CycleEdge> edges;  ///< The proposed cuts first, then by count.
  std::vector<std::uint32_t>
      heaviest;  ///< The places of the edges by count alone, with cuts first among equals.
  double weight = 0;
  double tangle = 0;
};

/// A cycle as links name it: "module-1" is the heaviest cycle of modules.
struct CycleRank {
  static std::optional<CycleRank> read(std::string_view name);
  std::string name() const;

  Category level = Category::module;
  std::size_t index = 0;
};

struct Navigator {
  /// Null when there is none.
  const Cycle* find(const CycleRank& rank) const;
  /// `none` for an unknown id.
  std::uint32_t find(std::string_view id) const;
  bool holds(const Node& node, std::uint32_t other) const {
    return nodes[other].place - node.place < node.size;
  }
  std::size_t bytes() const;

  std::string_view name;
  std::vector<std::string_view> files;
  std::vector<Node> nodes;
  std::vector<std::uint32_t> preorder;
  std::vector<Dependency> dependencies;
  std::vector<std::string_view> words;
  bool has_cycles = false;                   ///< Early files have no report.
  std::array<std::vector<Cycle>, 2> cycles;  ///< Of modules and of types, heaviest first.
  TextIndex by_id;
  Texts texts;
};

/// `text` is UTF-8 of that kind. Throws protocol::Error "bad_file", naming the place.
std::unique_ptr<Navigator> read_navigator(std::string_view text);

}  // namespace orrery::city
