#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <glm/vec2.hpp>

#include "server/assets/library.hpp"

/// What people have drawn on the stars, besides the 88 constellations. Get each with Library::derived().
namespace orrery::assets {

struct Culture {
  std::string slug;
  std::string name;
  std::string by;
  std::string licence;
};

/// An asterism, or another culture's constellation.
struct Pattern {
  std::string slug;
  std::optional<int> culture;              ///< None for an asterism.
  std::vector<std::string> names;          ///< The usual one first.
  std::vector<std::pair<int, int>> lines;  ///< Index Library::stars. A lone star is joined to itself.
};

struct Patterns {
  explicit Patterns(const Library& library);

  std::optional<int> find_culture(std::string_view slug) const;

  std::vector<Culture> cultures;
  std::vector<Pattern> patterns;
};

/// A constellation's drawing: grey on black, pinned to three stars.
struct FigureDrawing {
  int constellation = 0;
  std::filesystem::path file;
  std::array<glm::dvec2, 3> pins{};  ///< From 0 to 1, from the top left.
  std::array<int, 3> stars{};
  std::uint64_t lit_cells = 0;  ///< As picture::ImagePatch has them.
};

struct FigureDrawings {
  explicit FigureDrawings(const Library& library);

  std::vector<FigureDrawing> drawings;
};

}  // namespace orrery::assets
