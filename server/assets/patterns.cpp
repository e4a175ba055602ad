#include "server/assets/patterns.hpp"

#include <algorithm>

#include "server/assets/files.hpp"
#include "server/assets/loaders.hpp"
#include "server/assets/table.hpp"

namespace orrery::assets {

Patterns::Patterns(const Library& library) {
  read_table(library.folder / "sky/cultures.tsv", "slug\tname\tby\tlicence", [&](const Row& row) {
    cultures.push_back({row.text(0), row.text(1), row.text(2), row.text(3)});
  });
  read_table(library.folder / "sky/patterns.tsv", "slug\tculture\tnames\thip_pairs", [&](const Row& row) {
    Pattern pattern{.slug = row.text(0), .culture = find_culture(row.cells[1])};
    if (!pattern.culture && !row.cells[1].empty()) row.refuse(1, "names no culture");
    for (const auto name : split(row.cells[2], '|')) pattern.names.emplace_back(name);
    if (pattern.names.empty()) row.refuse(2, "needs a name");
    pattern.lines = star_pairs_in(row, 3, library);
    patterns.push_back(std::move(pattern));
  });
}

std::optional<int> Patterns::find_culture(std::string_view slug) const {
  const auto found = std::ranges::find(cultures, slug, &Culture::slug);
  return found == cultures.end() ? std::nullopt : std::optional(static_cast<int>(found - cultures.begin()));
}

FigureDrawings::FigureDrawings(const Library& library) {
  read_table(library.folder / "sky/art.tsv", "slug\tu_v_hip\tlit_cells", [&](const Row& row) {
    const auto constellation = library.find_constellation(row.cells[0]);
    const auto pins = split(row.cells[1], '|');
    if (!constellation) row.refuse(0, "names no constellation");
    if (pins.size() != 9) row.refuse(1, "needs three places, each with its star");
    if (row.cells[2].size() != 64) row.refuse(2, "needs 64 cells");
    FigureDrawing drawing{*constellation, library.folder / "sky/art" / (row.text(0) + ".jpg")};
    for (std::size_t i = 0; i < 3; ++i) {
      drawing.pins.at(i) = {row.number(1, pins[3 * i]), row.number(1, pins[3 * i + 1])};
      drawing.stars.at(i) = star_in(row, 1, pins[3 * i + 2], library);
    }
    for (unsigned cell = 0; cell < 64; ++cell)
      drawing.lit_cells |= std::uint64_t{row.cells[2][cell] == '#'} << cell;
    drawings.push_back(std::move(drawing));
  });
}

}  // namespace orrery::assets
