#include <algorithm>

#include <erfa.h>

#include "tests/server/assets/support.hpp"
#include "tests/server/assets/truth.hpp"

namespace orrery::assets {
namespace {

using truth::degrees_between;
using truth::direction;

TEST(Stars, StandWhereHipparcosFoundThem) {
  struct Known {
    std::uint32_t hip;
    double ra_deg, dec_deg, light_years, magnitude;
  };
  // SIMBAD's J2000 places: Sirius, Vega, Polaris, Alpha Centauri A, Arcturus, Barnard's Star.
  for (const Known& known : {Known{32349, 101.28716, -16.71612, 8.6, -1.46},
                             {91262, 279.23473, 38.78369, 25.0, 0.03},
                             {11767, 37.95456, 89.26411, 433, 1.98},
                             {71683, 219.90206, -60.83399, 4.37, -0.01},
                             {69673, 213.91530, 19.18241, 36.7, -0.05},
                             {87937, 269.45208, 4.69336, 5.96, 9.51}}) {
    const Star& found = star(known.hip);
    EXPECT_LT(degrees_between(found.position_m, direction(known.ra_deg, known.dec_deg)) * 3600, 3)
        << known.hip;
    EXPECT_NEAR(glm::length(found.position_m) / astro::light_year_m / known.light_years, 1, 0.02)
        << known.hip;
    EXPECT_NEAR(found.magnitude, known.magnitude, 0.05) << known.hip;
  }
  EXPECT_GT(library().stars.size(), 118000U);
  EXPECT_TRUE(std::ranges::is_sorted(library().stars, {}, &Star::magnitude));
}

TEST(Stars, HaveLikelySizesAndTemperatures) {
  EXPECT_NEAR(star(32349).temperature_k, 9900, 500);
  EXPECT_NEAR(radius_m(star(32349)) / astro::sun_radius_m, 1.71, 0.25);
  EXPECT_NEAR(star(69673).temperature_k, 4290, 250);
  EXPECT_NEAR(radius_m(star(69673)) / astro::sun_radius_m, 25.4, 4);
  EXPECT_NEAR(radius_m(star(70890)) / astro::sun_radius_m, 0.154, 0.03);
  EXPECT_NEAR(radius_m(star(54035)) / astro::sun_radius_m, 0.39, 0.05);
  EXPECT_GT(radius_m(star(27989)) / astro::sun_radius_m, 300);
}

TEST(Stars, MoveAsErfaCarriesSimbadsFigures) {
  struct Known {
    std::uint32_t hip;
    double ra_deg, dec_deg, east_mas, north_mas, parallax_mas, radial_km_s, years, limit_arcsec;
  };
  // Arcturus, Barnard's Star both ways, Proxima, Kapteyn's Star, and Mu Cephei, whose distance is a guess.
  for (const Known& known : {Known{69673, 213.915300, 19.182409, -1093.39, -2000.06, 88.83, -5.19, 1000, 2},
                             {87937, 269.452076, 4.693391, -798.58, 10328.12, 548.31, -110.51, 1000, 5},
                             {87937, 269.452076, 4.693391, -798.58, 10328.12, 548.31, -110.51, -4000, 30},
                             {70890, 217.428942, -62.679490, -3781.74, 769.47, 768.07, -22.2, 20, 1},
                             {24186, 77.919124, -45.018434, 6491.22, -5708.61, 254.20, 245.2, 100, 3},
                             {107259, 325.876921, 58.780045, 3.73, -5.51, 0.55, 0, 100, 1}}) {
    constexpr double mas = astro::degree / 3600e3;
    const double dec = known.dec_deg * astro::degree;
    std::array<double, 6> then{};
    eraPmsafe(known.ra_deg * astro::degree, dec, known.east_mas * mas / std::cos(dec), known.north_mas * mas,
              known.parallax_mas / 1e3, known.radial_km_s, astro::j2000_jd, 0, astro::j2000_jd,
              known.years * astro::year_days, then.data(), &then[1], &then[2], &then[3], &then[4], &then[5]);
    EXPECT_LT(3600 * degrees_between(star(known.hip).position_at(known.years * astro::year_days),
                                     direction(then[0] / astro::degree, then[1] / astro::degree)),
              known.limit_arcsec)
        << known.hip;
  }
}

TEST(Stars, MoveEvenWhereTheirDistanceIsAGuess) {
  int guessed = 0;
  int moving = 0;
  for (const Star& each : library().stars) {
    if (each.distance_measured) continue;
    ++guessed;
    if (glm::length(each.velocity_m_s) > 0) ++moving;
  }
  EXPECT_GT(guessed, 500);
  EXPECT_GE(moving, guessed - 263);  // So many have no motion in Hipparcos.
}

TEST(Stars, AreAsHotAsTheirTypesSayThroughDust) {
  // Published temperatures: Theta-1 Orionis C, Zeta Ophiuchi, Rigel, Deneb, Betelgeuse, Proxima, van
  // Maanen's.
  for (const auto& [hip, kelvin] : {std::pair{26221U, 39000.0},
                                    {81377U, 34000.0},
                                    {24436U, 12100.0},
                                    {102098U, 8525.0},
                                    {27989U, 3600.0},
                                    {70890U, 3000.0},
                                    {3829U, 6130.0}}) {
    EXPECT_NEAR(star(hip).temperature_k / kelvin, 1, 0.1) << hip;
  }
  EXPECT_GT(std::ranges::min(library().stars, {}, &Star::temperature_k).temperature_k, 2000);
}

TEST(Stars, GoByTheIausNamesOrElseTheirDesignations) {
  for (const auto& [hip, name] : {std::pair{26221U, "θ¹ Orionis C"},
                                  {8102U, "τ Ceti"},
                                  {72622U, "Zubenelgenubi"},
                                  {109268U, "Alnair"},
                                  {68002U, "ζ Centauri"},
                                  {24186U, "Kapteyn's Star"}}) {
    EXPECT_EQ(library().star_names.at(library().find_star(hip).value()).proper.front(), name);
  }
}

}  // namespace
}  // namespace orrery::assets
