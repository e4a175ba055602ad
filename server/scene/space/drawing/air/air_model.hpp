#pragma once

#include <algorithm>
#include <vector>

#include <glm/common.hpp>
#include <glm/vec3.hpp>

#include "server/assets/body.hpp"

namespace orrery::scene::space {

/// What stays the same about one atmosphere: how much sunlight reaches each height, directly (Bruneton and
/// Neyret 2008) and after many scatterings (Hillaire 2020). Lengths are in the body's radius.
class AirModel {
 public:
  /// It goes down to `floor_m` above the body's radius, and that is then the unit of length.
  AirModel(const assets::Atmosphere& atmosphere, double radius_m, double floor_m = 0);

  /// A piece of a ray that lies in the x-z plane, with the centre at the origin.
  struct Step {
    float up_x = 0;
    float up_z = 0;
    float radius = 1;
    float row = 0;      ///< Its height, as the tables have it.
    float horizon = 0;  ///< The cosine of the horizon's zenith angle.
    /// What the gas and the haze here send to the ray's start, for each unit of light that they get.
    glm::vec3 gas{0};
    glm::vec3 haze{0};
  };
  struct Path {
    std::vector<Step> steps;
    glm::vec3 depth{0};
  };
  /// The ray from (0, 0, radius) with this cosine to the zenith, until the ground, the top of the air or
  /// `reach`.
  Path path(double radius, double cosine, int steps, double reach = 1e30) const;

  glm::vec3 direct(const Step& step, float sun_cosine) const;
  /// The mean light from all directions that has been scattered before.
  glm::vec3 diffuse(const Step& step, float sun_cosine) const;
  /// The share of each unit of light that goes to a steradian, times pi.
  static float gas_phase(float cosine) { return 3.0F / 16 * (1 + cosine * cosine); }
  glm::vec3 haze_phase(float cosine) const;

  /// From a point to space; nothing gets through below the horizon.
  glm::vec3 transmittance(double radius, double cosine) const;
  double top() const { return top_; }
  /// The radius at which heights are 0.
  double datum() const { return 1 - floor_m_ / radius_m_; }
  double radius_m() const { return radius_m_; }
  const assets::Atmosphere& atmosphere() const { return atmosphere_; }

 private:
  struct Table {
    int columns = 0;
    int rows = 0;
    std::vector<glm::vec3> cells;

    /// Both from 0 to 1.
    glm::vec3 at(float column, float row) const {
      const float x = std::clamp(column, 0.0F, 0.99999F) * static_cast<float>(columns - 1);
      const float y = std::clamp(row, 0.0F, 0.99999F) * static_cast<float>(rows - 1);
      const int left = static_cast<int>(x);
      const int low = static_cast<int>(y);
      const glm::vec3* cell = &cells[low * columns + left];
      const float right = x - static_cast<float>(left);
      return glm::mix(glm::mix(cell[0], cell[1], right), glm::mix(cell[columns], cell[columns + 1], right),
                      y - static_cast<float>(low));
    }
  };

  Step step_at(double radius) const;
  double radius_of_row(int row, int rows) const;
  void fill_direct();
  void fill_diffuse();

  assets::Atmosphere atmosphere_;
  double floor_m_;
  double radius_m_;
  double top_;
  Table direct_{96, 32};
  Table diffuse_{64, 12};  ///< Fourth roots, since twilight spans many powers of ten.
};

}  // namespace orrery::scene::space
