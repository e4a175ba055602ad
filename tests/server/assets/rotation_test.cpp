#include <algorithm>
#include <sstream>

#include <glm/matrix.hpp>

#include "tests/server/assets/support.hpp"
#include "tests/server/assets/truth.hpp"

namespace orrery::assets {
namespace {

using truth::degrees_between;
using truth::direction;
using Rotations = truth::Test;
using Poles = truth::BothSources;

const std::map<std::string, int> naif_ids = {
    {"sun", 10},       {"mercury", 199},  {"venus", 299},   {"moon", 301},    {"mars", 499},
    {"phobos", 401},   {"deimos", 402},   {"jupiter", 599}, {"io", 501},      {"europa", 502},
    {"ganymede", 503}, {"callisto", 504}, {"saturn", 699},  {"mimas", 601},   {"enceladus", 602},
    {"tethys", 603},   {"dione", 604},    {"rhea", 605},    {"titan", 606},   {"iapetus", 608},
    {"janus", 610},    {"uranus", 799},   {"ariel", 701},   {"umbriel", 702}, {"titania", 703},
    {"oberon", 704},   {"miranda", 705},  {"neptune", 899}, {"triton", 801},  {"proteus", 808},
    {"pluto", 999},    {"charon", 901}};

/// The prime meridian and the pole, from the IAU's three angles in degrees.
std::pair<glm::dvec3, glm::dvec3> iau_axes(double ra, double dec, double meridian) {
  const glm::dvec3 pole = direction(ra, dec);
  const glm::dvec3 node = direction(ra + 90, 0);
  return {
      node * std::cos(meridian * astro::degree) + glm::cross(pole, node) * std::sin(meridian * astro::degree),
      pole};
}

/// Every limit here is within twice the figure in docs/data.md. A locked moon follows its true orbit, which
/// the IAU's short formulas only approximate: their rate for Proteus parts from the orbit's by 0.08 degrees a
/// year, and they give Mimas's 43-degree libration as a single wave.
void check_frame(truth::Errors& errors, const std::string& name, double tdb_days,
                 const std::pair<glm::dvec3, glm::dvec3>& iau) {
  const std::map<std::string, double> limits_deg{
      {"mimas", 5}, {"proteus", 5}, {"triton", 3}, {"iapetus", 2.5}};
  const bool locked = std::holds_alternative<astro::LockedRotation>(body(name).rotation);
  const glm::dmat3 axes = astro::icrf_from_body(body(name).rotation, astro::Instant::from_tdb(tdb_days));
  errors.check(name, std::max(degrees_between(axes[0], iau.first), degrees_between(axes[2], iau.second)),
               limits_deg.contains(name) ? limits_deg.at(name)
               : locked                  ? 1.5
                                         : 0.002);
}

/// NAIF's text kernel of the IAU's constants.
class Kernel {
 public:
  Kernel() {
    std::string text = read_file(truth::folder / "pck00011.tpc", 1);
    std::ranges::replace_if(text, [](char c) { return c == '(' || c == ')' || c == '=' || c == ','; }, ' ');
    bool in_data = false;
    std::string name;
    for (const auto line : split(text, '\n')) {
      if (trim(line) == "\\begindata" || trim(line) == "\\begintext") {
        in_data = trim(line) == "\\begindata";
        continue;
      }
      std::istringstream words{std::string(line)};
      for (std::string word; in_data && words >> word;) {
        if (word.starts_with("BODY")) {
          name = word;
        } else {
          std::ranges::replace(word, 'D', 'E');
          values_[name].push_back(std::stod(word));
        }
      }
    }
  }

  const std::vector<double>& of(int id, const std::string& key) {
    return values_["BODY" + std::to_string(id) + "_" + key];
  }

  /// The prime meridian and the pole.
  std::pair<glm::dvec3, glm::dvec3> axes(int id, double days) {
    return iau_axes(angle(id, "POLE_RA", days / 36525, "RA", days),
                    angle(id, "POLE_DEC", days / 36525, "DEC", days), angle(id, "PM", days, "PM", days));
  }

 private:
  double angle(int id, const std::string& key, double time, const std::string& waves, double days) {
    double sum = of(id, key).at(0) + of(id, key).at(1) * time + of(id, key).at(2) * time * time;
    const std::size_t terms = of(id / 100, "MAX_PHASE_DEGREE").empty() ? 2 : 3;
    const auto& amplitudes = of(id, "NUT_PREC_" + waves);
    for (std::size_t i = 0; i < amplitudes.size(); ++i) {
      double phase = waves == "DEC" ? 90 : 0;
      for (std::size_t power = 0; power < terms; ++power) {
        phase += of(id / 100, "NUT_PREC_ANGLES").at(i * terms + power) * std::pow(days / 36525, power);
      }
      sum += amplitudes[i] * std::sin(phase * astro::degree);
    }
    return sum;
  }

  std::map<std::string, std::vector<double>> values_;
};

TEST_P(Poles, PointWhereTheIauSays) {
  truth::Errors errors;
  for (const auto& row : table("axes.csv")) {
    const auto time = astro::Instant::from_utc(row.number("jd") - astro::j2000_jd);
    const glm::dvec3 pole = astro::icrf_from_body(body(row.text("body")).rotation, time)[2];
    const bool locked = std::holds_alternative<astro::LockedRotation>(body(row.text("body")).rotation);
    errors.check(row.text("body"),
                 degrees_between(pole, direction(row.number("pole_ra"), row.number("pole_dec"))),
                 locked ? 0.02 : 0.006);
  }
  EXPECT_EQ(errors.names(), is_baked() ? 11U : 15U);
}

INSTANTIATE_TEST_SUITE_P(, Poles, truth::both_sources, [](const auto& info) { return info.param; });

TEST(Rotation, FramesAreThoseOfOtherPrograms) {
  truth::Errors errors;
  for (const char* file : {"axes.csv", "moon_axes.csv"}) {
    for (const auto& row : truth::rows_of(file, truth::baked_folder)) {
      if (row.text("body") == "earth")
        continue;  // The IAU gives it no meridian: the eclipses test its turning.
      check_frame(errors, row.text("body"), row.tdb_days(),
                  iau_axes(row.number("pole_ra"), row.number("pole_dec"), row.number("meridian")));
    }
  }
  EXPECT_EQ(errors.names(), 23U);
}

TEST(Rotation, LockedMoonsKeepTheirPlanetsOverTheirEquators) {
  truth::Errors errors;
  for (const auto& row : truth::rows_of("moon_vectors.csv", truth::baked_folder)) {
    const auto& rotation = body(row.text("moon")).rotation;
    if (!std::holds_alternative<astro::LockedRotation>(rotation)) continue;
    const glm::dvec3 pole = astro::icrf_from_body(rotation, astro::Instant::from_tdb(row.tdb_days()))[2];
    errors.check(row.text("moon"), std::abs(degrees_between(pole, row.position_m()) - 90), 0.06);
  }
  EXPECT_EQ(errors.names(), 19U);
}

TEST_F(Rotations, FramesAreTheIAUs) {
  Kernel kernel;
  truth::Errors errors;
  for (const auto& [name, id] : naif_ids) {
    for (int days = -18262; days < 17000; days += 353) check_frame(errors, name, days, kernel.axes(id, days));
  }
}

TEST_F(Rotations, RadiiAreTheIAUs) {
  Kernel kernel;
  for (const auto& [name, id] : naif_ids) {
    for (int axis = 0; axis < 3; ++axis) {
      EXPECT_NEAR(body(name).radii_m[axis] / 1e3 / kernel.of(id, "RADII").at(axis), 1, 1e-3) << name;
    }
  }
}

TEST(Rotation, MoonsFaceTheirPlanetsAtAnyDate) {
  for (const Body& moon : library().bodies) {
    if (moon.type != BodyType::moon || moon.slug == "hyperion") continue;
    for (int days = -2191500; days <= 2191500; days += 219150) {
      const glm::dmat3 axes = astro::icrf_from_body(moon.rotation, astro::Instant::from_tdb(days));
      EXPECT_NEAR(glm::determinant(axes), 1, 1e-9);
      EXPECT_LT(degrees_between(axes[0], -astro::position_m(moon.orbit, days)), 15)
          << moon.name << " " << days;
    }
  }
}

}  // namespace
}  // namespace orrery::assets
