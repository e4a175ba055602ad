// What an observer sees, light time included, against published events.
#include <set>

#include <glm/matrix.hpp>

#include "tests/server/assets/support.hpp"
#include "tests/server/assets/truth.hpp"
#include "tests/server/sky/systems.hpp"

namespace orrery::sky {
namespace {

TEST(SkyEvents, TheMoonRocksAsItFacesTheEarth) {
  for (const auto& [iso, latitude_deg, longitude_deg] :
       {std::tuple{"2024-04-08T18:00:00Z", -0.44, 1.95}, {"2024-04-23T18:00:00Z", 1.85, -3.57}}) {
    const ApparentState moon = system_at("earth", utc_of(iso)).body(body_index("moon"));
    EXPECT_LT(truth::degrees_between(glm::transpose(moon.icrf_from_body) * -moon.position_m,
                                     truth::direction(longitude_deg, latitude_deg)),
              0.1)
        << iso;
  }
}

TEST(SkyEvents, SaturnsRingsOpenAndClose) {
  const auto height_deg = [](std::string_view viewer, std::string_view iso) {
    const ApparentState saturn = system_at(viewer, utc_of(iso)).body(body_index("saturn"));
    return 90 - truth::degrees_between(saturn.icrf_from_body[2], -saturn.position_m);
  };
  EXPECT_NEAR(height_deg("sun", "2016-08-16"), 26.41, 0.01);
  EXPECT_NEAR(height_deg("earth", "2016-08-16"), 26.00, 0.01);
  EXPECT_NEAR(height_deg("earth", "2025-03-23T18:00:00Z"), 0, 0.01);
}

TEST(SkyEvents, JupitersMoonsAreWhereATelescopeShowsThem) {
  const System system = system_at("earth", 9774.891);
  std::set<double> arcseconds;
  for (const int moon : assets::body("jupiter").children) {
    arcseconds.insert(3600 * truth::degrees_between(system.body(moon).position_m,
                                                    system.body(body_index("jupiter")).position_m));
  }
  EXPECT_NEAR(*arcseconds.begin(), 56, 1);
  EXPECT_NEAR(*arcseconds.rbegin(), 158, 1);
}

}  // namespace
}  // namespace orrery::sky
