#include "server/assets/elements.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include <fmt/format.h>
#include <glm/geometric.hpp>
#include <nlohmann/json.hpp>

#include "server/assets/dates.hpp"
#include "server/assets/files.hpp"
#include "server/assets/motion.hpp"
#include "server/astro/perturbed.hpp"
#include "server/astro/units.hpp"

namespace orrery::assets {
namespace {

/// What the small-body pages, their two services and Horizons print beside the elements.
constexpr std::string_view jpl_extras =
    "period per per_y per.y PER PR n N ANGMOM DAN DDN L B MOID moid moid_ld moid.ld moid_jup t_jup "
    "tp_cal tp.cal tp_cd epoch_cal epoch.cal epoch_cd cov_epoch RMSW rms source producer soln_date orbit_id "
    "condition_code data_arc first_obs last_obs n_obs_used n_del_obs_used n_dop_obs_used pe_used sb_used "
    "two_body model_pars comment not_valid_before not_valid_after spkid full_name pdes name class neo pha "
    "H G M1 M2 K1 K2 k1 k2 PHCOF A1 A2 A3 DT GM RAD diameter albedo rot_per";

/// A figure, and how far rounding to its last digit may have moved it.
struct Rounded {
  double value = 0;
  double error = 0;

  /// Trailing zeros are lost in JSON, so `most` keeps 1.000 from counting as a rough 1.
  Rounded(double figure, double most) : value(figure) {
    std::array<char, 32> text{};
    char* end = std::to_chars(text.begin(), text.end(), std::abs(figure), std::chars_format::scientific).ptr;
    char* exponent = std::find(text.begin(), end, 'e');
    const auto decimals = static_cast<double>(std::max<std::ptrdiff_t>(exponent - text.begin() - 2, 0));
    error = std::min(most, std::pow(10.0, std::strtod(exponent + 1, nullptr) - decimals) / 2);
  }
};

struct Length {
  double metres = 0;
  double relative_error = 0;
};

/// The size and shape of an orbit.
struct OrbitShape {
  double periapsis_m = 0;
  double eccentricity = 0;
  double eccentricity_error = 0;
};

/// Horizons prints km or au as it was asked, and the two are eight powers of ten apart. A periapsis beyond
/// this figure is in km.
double furthest_periapsis_au(BodyType type) {
  return type == BodyType::moon ? 1 : type == BodyType::star ? 1e6 : 2000;
}

OrbitShape read_shape(const Field& jpl, BodyType type) {
  constexpr Range lengths{-1e101, 1e101};  // Horizons prints 9.99E99 for what an open orbit lacks.
  const Field eccentricity = jpl.one_of({"e", "EC"});
  const Field periapsis = jpl.one_of({"q", "QR"});
  const Field axis = jpl.one_of({"a", "A"});
  const Field apoapsis = jpl.one_of({"Q", "ad", "AD", "ADIST"});
  const double figure = eccentricity.number({0, 1e6});
  const Rounded e(figure, figure < 0.95 ? 0.05 : 0.005);
  if (!periapsis && (!axis || e.value == 1)) {
    jpl.refuse(axis ? "needs q (the perihelion distance), since e is 1"
                    : "needs q (the perihelion distance) or a (the semi-major axis)");
  }
  const auto as_typed = [&](const Field& field) { return field.quantity({"au", "km"}, lengths); };
  const double nearest = periapsis ? as_typed(periapsis).number : as_typed(axis).number * (1 - e.value);
  const auto length = [&](const Field& field) {
    const auto [number, unit] = as_typed(field);
    const bool in_km = unit.empty() ? std::abs(nearest) > furthest_periapsis_au(type) : unit == "km";
    return Length{number * (in_km ? 1e3 : astro::au_m),
                  Rounded(number, 0.05 * std::abs(number)).error / std::abs(number)};
  };
  // An open orbit's axis is negative, though some tables drop the sign.
  const auto signed_axis = [&] {
    Length a = length(axis);
    if (e.value - (periapsis ? e.error : 0) > 1) a.metres = -std::abs(a.metres);
    return a;
  };
  const Length q = periapsis ? length(periapsis)
                             : Length{signed_axis().metres * (1 - e.value),
                                      length(axis).relative_error + e.error / std::abs(1 - e.value)};
  if (std::isnan(q.metres) || q.metres < 1e-9 || q.metres > 1e6 * astro::au_m)
    (periapsis ? periapsis : axis).refuse("must put the perihelion between 0 and a million au");

  OrbitShape shape{q.metres, e.value, e.error};
  const auto compare = [&](const Field& field, double q_over_a, double relative_error) {
    constexpr double between_solutions = 0.03;
    const double error = std::abs(q_over_a) * (q.relative_error + relative_error);
    const double miss = std::abs(1 - q_over_a - e.value);
    if (!(miss <= e.error + error + between_solutions * std::abs(q_over_a)) || !std::isfinite(miss)) {
      field.refuse(fmt::format(
          "disagrees with the other elements, since it makes e {:.6g}, not {}: correct it or remove it",
          1 - q_over_a, e.value));
    }
    // Near 1, a rounded e says little, and the two lengths say more.
    if (periapsis && miss <= e.error && error < shape.eccentricity_error && q_over_a <= 1)
      shape = {q.metres, 1 - q_over_a, error};
  };
  if (axis && periapsis) compare(axis, q.metres / signed_axis().metres, length(axis).relative_error);
  if (apoapsis && e.value < 1)
    compare(apoapsis, 2 * q.metres / (q.metres + length(apoapsis).metres), length(apoapsis).relative_error);
  return shape;
}

double degrees_in(const Field& field, Range range = {}) { return field.quantity({"deg", "°"}, range).number; }

/// The time since the periapsis, in units of sqrt(q^3 / GM).
double time_of_anomaly(const Field& jpl, double e) {
  const double slowness = std::pow(std::abs(1 - e), 1.5);
  if (const Field mean = jpl.one_of({"M", "ma", "MA"}); mean && e != 1) {
    return (e < 1 ? std::remainder(degrees_in(mean), 360) : degrees_in(mean)) * astro::degree / slowness;
  }
  if (!jpl["TA"]) jpl.refuse("needs tp (the time of perihelion), or M (the mean anomaly) and epoch");
  const double tangent = std::tan(degrees_in(jpl["TA"]) * astro::degree / 2);
  if (e == 1) return std::numbers::sqrt2 * (tangent + tangent * tangent * tangent / 3);
  const double half = std::sqrt(std::abs(1 - e) / (1 + e)) * tangent;
  if (e > 1 && std::abs(half) >= 1) jpl["TA"].refuse("is an angle that this open orbit never reaches");
  const double anomaly = 2 * (e < 1 ? std::atan(half) : std::atanh(half));
  return (e < 1 ? anomaly - e * std::sin(anomaly) : e * std::sinh(anomaly) - anomaly) / slowness;
}

void check_mean_anomaly(const Field& mean, const OrbitShape& shape, double days_since_periapsis) {
  const double from_one = std::abs(1 - shape.eccentricity);
  const double expected_deg = mean_motion_rad_day(shape.periapsis_m / from_one, astro::sun_gm_m3_s2) *
                              days_since_periapsis / astro::degree;
  const double allowed_deg = 3 + std::abs(expected_deg) * (0.05 + 1.5 * shape.eccentricity_error / from_one);
  if (std::abs(std::remainder(degrees_in(mean) - expected_deg, 360)) > allowed_deg) {
    mean.refuse(fmt::format("disagrees with tp and epoch, which make it {:.1f}: correct it or remove it",
                            expected_deg - 360 * std::floor(expected_deg / 360)));
  }
}

astro::Conic conic_from(const KeplerianElements& elements, double periapsis_m) {
  const auto towards = [&](double anomaly_deg) {
    KeplerianElements circle = elements;
    circle.semi_major_axis_m = 1;
    circle.eccentricity = 0;
    circle.mean_anomaly_deg = anomaly_deg;
    return astro::position_m(ellipse_from(circle), 0);
  };
  return {.icrf_from_orbit = {towards(0), towards(90), glm::cross(towards(0), towards(90))},
          .periapsis_days = elements.epoch_jd - astro::j2000_jd,
          .periapsis_m = periapsis_m,
          .eccentricity = elements.eccentricity};
}

}  // namespace

astro::Ellipse ellipse_from(const KeplerianElements& elements) {
  const double periapsis_deg = elements.node_deg + elements.argument_deg;
  return {.icrf_from_plane = icrf_from_plane_with_pole(ecliptic_pole_ra_deg, ecliptic_pole_dec_deg),
          .epoch_days = elements.epoch_jd - astro::j2000_jd,
          .semi_major_axis_m = elements.semi_major_axis_m,
          .eccentricity = elements.eccentricity,
          .inclination_rad = elements.inclination_deg * astro::degree,
          .node_rad = elements.node_deg * astro::degree,
          .periapsis_longitude_rad = periapsis_deg * astro::degree,
          .mean_longitude_rad = (periapsis_deg + elements.mean_anomaly_deg) * astro::degree};
}

void flatten_jpl_answer(nlohmann::json& jpl) {
  using nlohmann::json;
  const auto member = [](const json& object, const char* key) {
    return object.is_object() ? object.value(key, json()) : json();
  };
  if (member(jpl, "orbit").is_object()) jpl = member(jpl, "orbit");
  json flat = json::object();
  const json names = member(jpl, "fields");
  const json rows = member(jpl, "data");
  if (const json elements = member(jpl, "elements"); elements.is_array()) {
    flat = {{"epoch", member(jpl, "epoch")}, {"equinox", member(jpl, "equinox")}};
    for (const json& element : elements) {
      if (member(element, "name").is_string())
        flat[element["name"].get<std::string>()] = member(element, "value");
    }
  } else if (names.is_array() && rows.is_array() && rows.size() == 1 && rows[0].is_array()) {
    for (std::size_t i = 0; i < std::min(names.size(), rows[0].size()); ++i) {
      if (names[i].is_string()) flat[names[i].get<std::string>()] = rows[0][i];
    }
  }
  if (!flat.empty()) jpl = std::move(flat);
  if (!jpl.is_object()) return;
  for (const auto extra : split(jpl_extras, ' ')) jpl.erase(std::string(extra));
}

double read_jpl_elements(const Field& jpl, bool round_the_sun, Body& body) {
  jpl.allow({"e",     "q",  "a",  "Q",  "i",       "node",      "peri", "tp", "M",     "epoch",
             "ad",    "om", "w",  "ma", "equinox", "epoch_mjd", "EC",   "QR", "A",     "AD",
             "ADIST", "IN", "OM", "W",  "Tp",      "TP",        "MA",   "TA", "EPOCH", "JDTDB"});
  if (jpl["equinox"]) jpl["equinox"].choice({"j2000", "j2000.0"});
  const OrbitShape shape = read_shape(jpl, body.type);
  const double e = shape.eccentricity;
  KeplerianElements elements{.semi_major_axis_m = shape.periapsis_m / (1 - e),
                             .eccentricity = e,
                             .inclination_deg = degrees_in(jpl.one_of({"i", "IN"}), {0, 180}),
                             .node_deg = degrees_in(jpl.one_of({"node", "om", "OM"})),
                             .argument_deg = degrees_in(jpl.one_of({"peri", "w", "W"}))};
  const Field epoch = jpl.one_of({"epoch", "EPOCH", "JDTDB"});
  double since_periapsis = 0;
  if (const Field passage = jpl.one_of({"tp", "TP", "Tp"})) {
    elements.epoch_jd = read_julian_date(passage);
    const Field mean = jpl.one_of({"M", "ma", "MA"});
    if (mean && epoch && round_the_sun && e != 1)
      check_mean_anomaly(mean, shape, read_julian_date(epoch) - elements.epoch_jd);
  } else {
    since_periapsis = time_of_anomaly(jpl, e);
    elements.epoch_jd = !epoch && jpl["epoch_mjd"] ? jpl["epoch_mjd"].number({-2e6, 1e6}) + 2400000.5
                                                   : read_julian_date(epoch);
  }

  // On a longer ellipse, the mean longitude would move too little for a double to follow.
  constexpr double longest_ellipse_m = 1000 * astro::au_m;
  body.mean_distance_m = e < 1 ? elements.semi_major_axis_m : shape.periapsis_m;
  if (e >= 1 || (e > 0.99 && elements.semi_major_axis_m > longest_ellipse_m)) {
    body.orbit = conic_from(elements, shape.periapsis_m);
    return since_periapsis;
  }
  elements.mean_anomaly_deg = since_periapsis * std::pow(1 - e, 1.5) / astro::degree;
  body.orbit = ellipse_from(elements);
  return 0;
}

}  // namespace orrery::assets
