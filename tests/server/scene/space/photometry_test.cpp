#include "server/scene/space/drawing/photometry.hpp"

#include <gtest/gtest.h>

#include "server/astro/units.hpp"
#include "server/scene/space/drawing/air/air_model.hpp"
#include "tests/server/assets/support.hpp"

namespace orrery::scene::space {
namespace {

double magnitude_at(const char* slug, double sun_au, double camera_au, double phase_deg) {
  const double phase = phase_deg * astro::degree;
  return body_magnitude(assets::body(slug), glm::dvec3(sun_au, 0, 0) * astro::au_m,
                        glm::dvec3(std::cos(phase), std::sin(phase), 0) * (camera_au * astro::au_m));
}

TEST(Photometry, MatchesTheAlmanacs) {
  EXPECT_NEAR(magnitude_at("moon", 1, 0.00257, 0), -12.74, 0.2);
  EXPECT_NEAR(magnitude_at("moon", 1, 0.00257, 90), -10.0, 0.3);
  EXPECT_NEAR(magnitude_at("jupiter", 5.2, 4.2, 0), -2.7, 0.2);
  EXPECT_NEAR(magnitude_at("mars", 1.524, 0.524, 0), -2.0, 0.2);
  EXPECT_NEAR(magnitude_at("venus", 0.723, 0.691, 90), -4.4, 0.5);
  EXPECT_NEAR(magnitude_at("neptune", 30.07, 29.07, 0), 7.8, 0.2);
}

TEST(Photometry, DiscsOverlapAsGeometrySays) {
  EXPECT_EQ(uncovered_share(1, 1, 2), 1);
  EXPECT_EQ(uncovered_share(1, 2, 0.5), 0);
  EXPECT_DOUBLE_EQ(uncovered_share(1, 0.5, 0.2), 0.75);
  EXPECT_NEAR(uncovered_share(1, 1, 1), 1 - (2 * astro::pi / 3 - std::sqrt(3) / 2) / astro::pi, 1e-12);
  EXPECT_NEAR(uncovered_share(1, 1e4, 1e4), 0.5, 1e-4);
}

TEST(AirModel, HasTheEarthsExtinctionAndAirMass) {
  const assets::Body& earth = assets::body("earth");
  const AirModel air(earth.atmosphere.value_or(assets::Atmosphere{}), earth.radii_m.x);
  const auto magnitudes = [&](double cosine) { return -2.5 * std::log10(air.transmittance(1, cosine).g); };
  // Clean air at sea level takes about 0.15 magnitudes in V. Air masses are from Kasten and Young (1989).
  EXPECT_NEAR(magnitudes(1), 0.15, 0.03);
  EXPECT_NEAR(magnitudes(0.5) / magnitudes(1), 1.994, 0.02);
  EXPECT_NEAR(magnitudes(std::sin(10 * astro::degree)) / magnitudes(1), 5.59, 0.2);
  EXPECT_EQ(air.transmittance(1, -0.1), glm::vec3(0));
}

}  // namespace
}  // namespace orrery::scene::space
