#include "server/scene/space/drawing/air/air_model.hpp"

#include <cmath>

#include <glm/exponential.hpp>
#include <glm/geometric.hpp>

#include "server/astro/units.hpp"

namespace orrery::scene::space {

AirModel::AirModel(const assets::Atmosphere& atmosphere, double radius_m, double floor_m)
    : atmosphere_(atmosphere),
      floor_m_(floor_m),
      radius_m_(radius_m + floor_m),
      top_(1 + (atmosphere.height_m - floor_m) / radius_m_) {
  fill_direct();
  fill_diffuse();
}

AirModel::Step AirModel::step_at(double radius) const {
  radius = std::max(radius, 1.0);
  return {.radius = static_cast<float>(radius),
          .row = static_cast<float>(std::sqrt((radius - 1) / (top_ - 1))),
          .horizon = static_cast<float>(-std::sqrt((radius - 1) * (radius + 1)) / radius)};
}

double AirModel::radius_of_row(int row, int rows) const {
  return 1 + (top_ - 1) * std::pow(static_cast<double>(row) / (rows - 1), 2);
}

AirModel::Path AirModel::path(double radius, double cosine, int steps, double reach) const {
  // Distances count from the ray's nearest point to the centre.
  const double sine = std::sqrt(std::max(1 - cosine * cosine, 0.0));
  const double miss = radius * sine;
  Path path;
  if (miss >= top_) return path;
  const double exit = std::sqrt(top_ * top_ - miss * miss);
  const double start = std::max(radius * cosine, -exit);
  const double end =
      std::min(cosine < 0 && miss < 1 ? -std::sqrt(1 - miss * miss) : exit, radius * cosine + reach);
  if (end <= start) return path;

  // Steps are shortest at the lowest point, where the air is thickest.
  const double lowest = std::clamp(0.0, start, end);
  const double first = -std::sqrt(lowest - start);
  const double last = std::sqrt(end - lowest);
  const auto along = [&](double step) {
    const double root = glm::mix(first, last, step / steps);
    return lowest + root * std::abs(root);
  };
  path.steps.reserve(steps);
  for (int index = 0; index < steps; ++index) {
    const double middle = (along(index) + along(index + 1)) / 2;
    const double length_m = (along(index + 1) - along(index)) * radius_m_;
    const double from_centre = std::sqrt(miss * miss + middle * middle);
    const double height_m = std::max(from_centre - 1, 0.0) * radius_m_ + floor_m_;
    const double haze_m = length_m * std::exp(-height_m / atmosphere_.haze_scale_height_m);
    const double ozone =
        std::max(1 - std::abs(height_m - atmosphere_.ozone_peak_m) / atmosphere_.ozone_half_width_m, 0.0);
    const glm::vec3 gas = atmosphere_.rayleigh_scattering *
                          (length_m * std::exp(-height_m / atmosphere_.rayleigh_scale_height_m));
    const glm::vec3 haze = atmosphere_.haze_scattering * haze_m;
    const glm::vec3 depth =
        gas + haze +
        glm::vec3(atmosphere_.haze_absorption * haze_m + atmosphere_.ozone_absorption * (ozone * length_m));
    const glm::vec3 thick = glm::max(depth, 1e-3F);
    const glm::vec3 reaching = glm::exp(-path.depth) * (1.0F - glm::exp(-thick)) / thick;

    Step step = step_at(from_centre);
    step.up_x = static_cast<float>((middle * sine - miss * cosine) / from_centre);
    step.up_z = static_cast<float>((middle * cosine + miss * sine) / from_centre);
    step.gas = gas * reaching;
    step.haze = haze * reaching;
    path.steps.push_back(step);
    path.depth += depth;
  }
  return path;
}

glm::vec3 AirModel::direct(const Step& step, float sun_cosine) const {
  constexpr float sun_width_rad = 0.012F;
  const float above = sun_cosine - step.horizon;
  if (above <= -sun_width_rad / 2) return glm::vec3(0);
  return direct_.at(std::sqrt(std::max(above, 0.0F) / (1 - step.horizon)), step.row) *
         std::min(above / sun_width_rad + 0.5F, 1.0F);
}

glm::vec3 AirModel::diffuse(const Step& step, float sun_cosine) const {
  glm::vec3 root =
      diffuse_.at(0.5F + 0.5F * std::copysign(std::sqrt(std::abs(sun_cosine)), sun_cosine), step.row);
  root *= root;
  return root * root;
}

glm::vec3 AirModel::haze_phase(float cosine) const {
  // Henyey and Greenstein (1941).
  const glm::vec3 g = atmosphere_.haze_asymmetry;
  const glm::vec3 spread = 1.0F + g * g - 2.0F * g * cosine;
  return (1.0F - g * g) / (4.0F * spread * glm::sqrt(spread));
}

glm::vec3 AirModel::transmittance(double radius, double cosine) const {
  if (radius < top_) return direct(step_at(radius), static_cast<float>(cosine));
  const double miss = radius * std::sqrt(std::max(1 - cosine * cosine, 0.0));
  if (cosine >= 0 || miss >= top_) return glm::vec3(1);
  // From outside, the way through is twice the way out from the lowest point.
  const glm::vec3 half =
      direct_.at(std::sqrt(-step_at(miss).horizon / (1 - step_at(miss).horizon)), step_at(miss).row);
  return half * half;
}

void AirModel::fill_direct() {
  for (int row = 0; row < direct_.rows; ++row) {
    const double radius = radius_of_row(row, direct_.rows);
    const double horizon = step_at(radius).horizon + 1e-6;
    for (int column = 0; column < direct_.columns; ++column) {
      const double cosine =
          glm::mix(horizon, 1.0, std::pow(static_cast<double>(column) / (direct_.columns - 1), 2));
      direct_.cells.push_back(glm::exp(-path(radius, cosine, 24).depth));
    }
  }
}

void AirModel::fill_diffuse() {
  constexpr int elevations = 12;
  constexpr int azimuths = 4;
  constexpr float ground_albedo = 0.2F;
  for (int row = 0; row < diffuse_.rows; ++row) {
    const double radius = radius_of_row(row, diffuse_.rows) + 1e-6;
    std::vector<glm::vec3> second_order(diffuse_.columns, glm::vec3(0));
    glm::vec3 rescattered{0};
    for (int elevation = 0; elevation < elevations; ++elevation) {
      // Rays crowd at the horizon, where twilight comes from.
      const float spread = (2.0F * static_cast<float>(elevation) + 1) / elevations - 1;
      const float cosine = spread * std::abs(spread);
      const float weight = 2 * std::abs(spread) / elevations;
      const Path ray = path(radius, cosine, 12);
      const bool grounded = cosine < step_at(radius).horizon && !ray.steps.empty();
      for (const Step& step : ray.steps) rescattered += weight * (step.gas + step.haze);
      for (int column = 0; column < diffuse_.columns; ++column) {
        const float root = 2.0F * static_cast<float>(column) / static_cast<float>(diffuse_.columns - 1) - 1;
        const float sun_z = root * std::abs(root);
        glm::vec3 light{0};
        for (int azimuth = 0; azimuth < azimuths; ++azimuth) {
          const auto sun_x = static_cast<float>(std::sqrt(1 - sun_z * sun_z) *
                                                std::cos((azimuth + 0.5) * astro::pi / azimuths));
          for (const Step& step : ray.steps) {
            light += 0.25F / azimuths * (step.gas + step.haze) *
                     direct(step, step.up_x * sun_x + step.up_z * sun_z);
          }
        }
        if (grounded)
          light += ground_albedo * std::max(sun_z, 0.0F) * direct(step_at(1), sun_z) * glm::exp(-ray.depth);
        second_order[column] += weight * light;
      }
    }
    // Each further order is the same share of the one before.
    for (const glm::vec3& light : second_order) {
      diffuse_.cells.push_back(glm::sqrt(glm::sqrt(light / (1.0F - glm::min(rescattered, 0.95F)))));
    }
  }
}

}  // namespace orrery::scene::space
