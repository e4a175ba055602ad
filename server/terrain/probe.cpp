#include "server/terrain/probe.hpp"

#include <algorithm>
#include <cmath>

#include <glm/mat2x2.hpp>

namespace orrery::terrain {
namespace {

/// A landform's largest features are about this many texels across.
constexpr double feature_texels = 40;

}  // namespace

Probe::Probe(const Land& land, const std::optional<Looks>& looks)
    : land_(land), landforms_(land.terrain().detail.size()) {
  readers_.reserve(looks ? Land::map_count + 1 : 4);
  for (int index = 0; index < (looks ? Land::map_count : static_cast<int>(Land::Map::colour)); ++index) {
    const auto map = static_cast<Land::Map>(index);
    if (land.map(map) == nullptr) continue;
    readers_.emplace_back(*land.map(map), land.radii_m().x,
                          map == Land::Map::heights || map == Land::Map::own_heights);
    maps_.emplace_back(map);
  }
  if (const Pyramid* season = looks ? land.season(looks->month) : nullptr) {
    readers_.emplace_back(*season, land.radii_m().x, false);
    maps_.emplace_back();
  }
  if (const Pyramid* own = land.map(Land::Map::own_heights)) own_fineness_m_ = land.fineness_m(*own);
}

void Probe::focus(double step_m, const glm::dvec3& up) {
  step_m_ = step_m;
  terms_.clear();
  const double latitude_cosine = std::sqrt(up.x * up.x + up.y * up.y);
  for (int index = 0; index < std::ssize(readers_); ++index) {
    readers_[index].focus(step_m, latitude_cosine);
    terms_.push_back({readers_[index].pixel_m(), maps_[index], index});
  }
  const double roughness_m = land_.map(Land::Map::roughness) != nullptr ? terms_[0].pixel_m : 1e9;
  const std::vector<assets::DetailLayer>& layers = land_.terrain().detail;
  for (int index = 0; index < std::ssize(layers); ++index) {
    const double feature_m = layers[index].texel_m * feature_texels;
    if (feature_m < 3 * step_m) continue;
    if (landforms_[index] == nullptr) landforms_[index] = &land_.landform(index);
    terms_.push_back({.pixel_m = std::min(layers[index].texel_m, roughness_m),
                      .index = index,
                      .is_layer = true,
                      .is_large = feature_m > 3 * own_fineness_m_});
  }
}

void Probe::add_map(const Term& term, const LatLng& place, Sample& sample) {
  const Lanes value = readers_[term.index].at(place);
  if (!term.map) {
    sample.colour += (value - 128 * value[3]) * 2;
    return;
  }
  switch (*term.map) {
    case Land::Map::roughness:
      sample.rugged = value[0] * value[0] / (255 * 255);
      sample.sandy = value[1] / 255;
      break;
    case Land::Map::water:
      sample.sea = value[0] / 255;
      sample.water = value[2] / 255;
      break;
    case Land::Map::heights:
      sample.measured_m = value[0];
      break;
    case Land::Map::own_heights:
      sample.own_m = value[0];
      sample.own = value[3];
      break;
    case Land::Map::colour: {
      const glm::vec3 plain = land_.plain_colour() * 255.0F;
      sample.colour += value + Lanes{plain.r, plain.g, plain.b, 0} * (1 - value[3]);
      break;
    }
    case Land::Map::sea:
      sample.sea_colour = value;
      break;
    case Land::Map::lights:
      sample.lights = value[1];
      break;
    case Land::Map::clouds:
      sample.clouds = value[1];
      break;
    case Land::Map::own_colour:
      sample.own_colour = value;
      break;
  }
}

void Probe::add_maps(std::span<const Term> terms, const glm::dvec3& up, Sample& sample) {
  const LatLng place{std::asin(std::clamp(up.z, -1.0, 1.0)), std::atan2(up.y, up.x)};
  for (const Term& term : terms) add_map(term, place, sample);
}

void Probe::add_layers(std::span<const Term> terms, const Sheets& first, const Sheets& last,
                       std::span<Sample> row) const {
  // Each layer is turned another way, by the angles of a 3-4-5 or a 5-12-13 triangle.
  constexpr std::array<std::array<double, 2>, 4> turns{
      {{0.8, 0.6}, {-5 / 13., 12 / 13.}, {0.6, -0.8}, {12 / 13., 5 / 13.}}};
  std::array<glm::vec2, longest_row> points;
  for (const Term& term : terms) {
    const assets::DetailLayer& layer = land_.terrain().detail[term.index];
    const auto rough = [rugged = static_cast<float>(layer.rugged),
                        sandy = static_cast<float>(layer.sandy)](const Sample& sample) {
      return rugged * sample.rugged + sandy * std::max(sample.sandy, 0.0F);
    };
    const auto everywhere = static_cast<float>(layer.everywhere);
    if (everywhere == 0 &&
        std::ranges::all_of(row, [&](const Sample& sample) { return rough(sample) < 1e-6F; }))
      continue;
    const auto [cosine, sine] = turns[term.index % 4];
    const glm::dmat2 texel_from_sheet =
        glm::dmat2(cosine, sine, -sine, cosine) * (land_.radii_m().x / layer.texel_m);
    float Sample::* const detail_m = term.is_large ? &Sample::large_detail_m : &Sample::small_detail_m;
    for (int sheet = 0; sheet < first.count; ++sheet) {
      const glm::dvec2 step =
          (last.at[sheet] - first.at[sheet]) / std::max(static_cast<double>(row.size()) - 1, 1.0);
      landforms_[term.index]->read(texel_from_sheet * first.at[sheet], texel_from_sheet * step,
                                   static_cast<float>(step_m_ / layer.texel_m),
                                   std::span(points).first(row.size()));
      const glm::vec2 scale = glm::vec2(layer.texel_m, layer.shade) * first.weights[sheet];
      for (std::size_t index = 0; index < row.size(); ++index) {
        Sample& sample = row[index];
        const float share = rough(sample);
        sample.*detail_m += points[index].x * scale.x * (everywhere + share);
        sample.shade += points[index].y * scale.y * (everywhere > 0 ? 1 : std::min(share, 1.0F));
      }
    }
  }
}

void Probe::add(std::span<const Term> terms, const FacePoint& first, double spacing, std::span<Sample> row) {
  const auto up_of = [&](std::size_t index) {
    return FacePoint{first.face, {first.at.x + spacing * static_cast<double>(index), first.at.y}}.up();
  };
  const std::span layers(std::ranges::find_if(terms, &Term::is_layer), terms.end());
  const std::span maps = terms.first(terms.size() - layers.size());
  for (std::size_t index = 0; index < row.size() && !maps.empty(); ++index)
    add_maps(maps, up_of(index), row[index]);
  if (layers.empty()) return;
  // A row is as good as straight on a sheet, unless it is very long.
  const Sheets start(up_of(0));
  const Sheets end(up_of(row.size() - 1));
  if (start.runs_to(end) && spacing * static_cast<double>(row.size()) < 0.02)
    return add_layers(layers, start, end, row);
  for (std::size_t index = 0; index < row.size(); ++index) {
    const Sheets sheets(up_of(index));
    add_layers(layers, sheets, sheets, row.subspan(index, 1));
  }
}

double Probe::height_m(const glm::dvec3& up, double step_m) {
  focus(step_m, up);
  Sample sample;
  const std::span<const Term> terms = terms_;
  add_maps(terms.first(readers_.size()), up, sample);
  const Sheets sheets(up);
  add_layers(terms.subspan(readers_.size()), sheets, sheets, {&sample, 1});
  return sample.height_m();
}

Clock::time_point Probe::good_until() const {
  Clock::time_point least = Clock::time_point::max();
  for (const Reader& reader : readers_) least = std::min(least, reader.good_until());
  return least;
}

}  // namespace orrery::terrain
