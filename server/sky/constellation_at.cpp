#include "server/sky/constellation_at.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include <glm/mat3x3.hpp>

#include "server/assets/table.hpp"
#include "server/astro/rotation.hpp"

namespace orrery::sky {
namespace {

/// Roman's table (1987). From north to south, the first span that a point is in and above tells where it
/// lies.
struct ConstellationSpans {
  struct Span {
    double from_hours;
    double to_hours;
    double lowest_deg;
    int constellation;
  };

  explicit ConstellationSpans(const assets::Library& library) {
    const auto add = [&](const assets::Row& row) {
      const auto constellation = library.find_constellation(row.cells[3]);
      if (!constellation) row.refuse(3, "names no constellation");
      spans.push_back({row.number(0), row.number(1), row.number(2), *constellation});
    };
    assets::read_table(library.folder / "sky/constellation-spans.tsv", "from_h\tto_h\tlowest_deg\tslug", add);
  }

  std::vector<Span> spans;
};

}  // namespace

const glm::dmat3& icrf_from_b1875() {
  constexpr double b1875_jd = 2405889.258550475;
  static const glm::dmat3 axes =
      astro::icrf_from_equator(astro::Instant::from_tdb(b1875_jd - astro::j2000_jd));
  return axes;
}

int constellation_at(const assets::Library& library, const glm::dvec3& direction) {
  const glm::dvec3 old = direction * icrf_from_b1875();
  const double hours = std::fmod(std::atan2(old.y, old.x) * 12 / astro::pi + 24, 24);
  const double declination_deg = std::atan2(old.z, std::hypot(old.x, old.y)) / astro::degree;
  const auto& spans = library.derived<ConstellationSpans>().spans;
  // The last span is the whole cap round the south pole.
  return std::find_if(spans.begin(), spans.end() - 1,
                      [&](const auto& span) {
                        return declination_deg >= span.lowest_deg && hours >= span.from_hours &&
                               hours < span.to_hours;
                      })
      ->constellation;
}

}  // namespace orrery::sky
