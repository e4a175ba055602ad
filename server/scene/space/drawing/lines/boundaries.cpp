#include "server/scene/space/drawing/lines/boundaries.hpp"

#include <cmath>
#include <vector>

#include "server/assets/table.hpp"
#include "server/astro/units.hpp"
#include "server/scene/space/drawing/lines/figures.hpp"
#include "server/scene/space/drawing/lines/tracer.hpp"
#include "server/sky/constellation_at.hpp"

namespace orrery::scene::space {
namespace {

/// It runs along an hour circle or a parallel of 1875.
struct Border {
  glm::dvec2 from_rad;
  glm::dvec2 to_rad;
  std::array<std::optional<int>, 2> sides;
  glm::dvec3 middle{0};
  double reach_rad = 0;

  glm::dvec3 at(double share) const {
    const glm::dvec2 place = glm::mix(from_rad, to_rad, share);
    return sky::icrf_from_b1875() * glm::dvec3(std::cos(place.y) * std::cos(place.x),
                                               std::cos(place.y) * std::sin(place.x), std::sin(place.y));
  }
};

struct Borders {
  explicit Borders(const assets::Library& library) {
    const auto add = [&](const assets::Row& row) {
      const auto place = [&](std::size_t column) {
        return glm::dvec2(15 * row.number(column), row.number(column + 1)) * astro::degree;
      };
      Border border{place(0),
                    place(2),
                    {library.find_constellation(row.cells[4]), library.find_constellation(row.cells[5])}};
      border.middle = border.at(0.5);
      border.reach_rad = glm::distance(border.middle, border.at(0));
      all.push_back(border);
    };
    assets::read_table(library.folder / "sky/boundaries.tsv",
                       "from_h\tfrom_deg\tto_h\tto_deg\tone_side\tother_side", add);
  }

  std::vector<Border> all;
};

}  // namespace

void draw_boundaries(Canvas& canvas, const Exposure& exposure) {
  // They divide the sky of the solar system, and of nowhere else.
  const float presence =
      figure_presence(canvas, exposure) * fade(glm::length(canvas.origin_m()) / astro::light_year_m, 4, 0.5);
  if (presence <= 0) return;

  const std::optional<int> chosen = canvas.view.target.index_among(sky::constellation_kind);
  Tracer tracer(canvas, 1, false);
  for (const Border& border : canvas.library.derived<Borders>().all) {
    if (!canvas.may_show(border.middle, border.reach_rad + canvas.lens.most_rad() + 2e-4)) continue;
    const bool is_chosen = chosen && (border.sides[0] == chosen || border.sides[1] == chosen);
    const glm::vec4 ink{0.8F, 0.48F, 0.5F, presence * (is_chosen ? 0.8F : 0.33F)};
    const auto point = [&](double share) {
      return Tracer::Point{canvas.lens.seen(canvas.stars.aberrated(border.at(share))), ink};
    };
    tracer.curve(point, 0, 1, 1 + static_cast<int>(glm::distance(border.from_rad, border.to_rad) / 0.5));
  }
  canvas.add(tracer.take());
}

}  // namespace orrery::scene::space
