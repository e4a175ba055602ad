#include "server/terrain/land.hpp"

#include <algorithm>
#include <cmath>

#include "server/astro/units.hpp"
#include "server/terrain/cube.hpp"
#include "server/terrain/probe.hpp"

namespace orrery::terrain {
namespace {

struct Lands {
  explicit Lands(const assets::Library& library) {
    for (const assets::Body& body : library.bodies)
      by_body.push_back(body.terrain ? std::make_shared<const Land>(body) : nullptr);
  }
  std::vector<std::shared_ptr<const Land>> by_body;
};

}  // namespace

Land::Land(const assets::Body& body)
    : terrain_(body.terrain),
      radii_m_(body.radii_m),
      over_radii_(1.0 / radii_m_),
      geodetic_(body.geodetic),
      plain_colour_(body.colour) {
  const assets::Terrain& all = *terrain_;
  for (const auto* source : {&all.roughness, &all.water, &all.heights, &all.own_heights, &all.colour,
                             &all.sea, &all.lights, &all.clouds, &all.own_colour}) {
    maps_.push_back(*source ? std::make_unique<const Pyramid>(**source) : nullptr);
  }
  std::map<std::filesystem::path, std::shared_ptr<const Pyramid>> seasons;
  for (const std::filesystem::path& file : all.seasons) {
    if (!file.empty() && !seasons[file])
      seasons[file] = std::make_shared<const Pyramid>(assets::TileSource{file});
    seasons_.push_back(seasons[file]);
  }
  std::map<std::filesystem::path, std::shared_ptr<const Lazy<Landform>>> landforms;
  for (const assets::DetailLayer& layer : all.detail)
    landforms_.push_back(landforms.emplace(layer.landform, std::make_shared<Lazy<Landform>>()).first->second);
}

std::pair<glm::dvec3, double> Land::place_of(const glm::dvec3& point) const {
  glm::dvec3 up = glm::normalize(point);
  double height_m = glm::dot(point - point_m(up, 0), up);
  // Each round gains a factor of the flattening.
  for (int round = 0; geodetic_ && round < 3; ++round) {
    up = glm::normalize(point / (radii_m_ * radii_m_ / glm::length(radii_m_ * up) + height_m));
    height_m = glm::dot(point - point_m(up, 0), up);
  }
  return {up, height_m};
}

double Land::height_m(double latitude_deg, double longitude_deg) const {
  return Probe(*this).height_m(up_at(latitude_deg * astro::degree, longitude_deg * astro::degree), 0);
}

double Land::fineness_m(const Pyramid& map) const {
  return std::max(2 * astro::pi * radii_m_.x / map.width_px(map.source().max_zoom), map.source().measured_m);
}

const Landform& Land::landform(std::size_t layer) const {
  return landforms_[layer]->from(terrain_->detail[layer].landform);
}

const MapLines& Land::rivers() const { return rivers_.from(terrain_->rivers); }
const MapLines& Land::borders() const { return borders_.from(terrain_->borders); }

Looks Land::looks(double utc_days, bool borders) const {
  Looks looks{.borders = borders && !terrain_->borders.empty()};
  if (!seasons_.empty())
    looks.month =
        static_cast<int>(std::ranges::find(seasons_, seasons_[month_of(utc_days)]) - seasons_.begin());
  return looks;
}

const Land* land_of(const assets::Library& library, int body) {
  return library.bodies[body].terrain ? library.derived<Lands>().by_body[body].get() : nullptr;
}

bool has_remote_heights(const assets::Library& library) {
  return std::ranges::any_of(library.bodies, [](const assets::Body& body) {
    return body.terrain && body.terrain->own_heights && body.terrain->own_heights->is_remote();
  });
}

int month_of(double utc_days) {
  constexpr double tropical_year_days = 365.24219;
  const double years = (utc_days + 0.5) / tropical_year_days;
  return std::min(static_cast<int>((years - std::floor(years)) * 12), 11);
}

}  // namespace orrery::terrain
