#include "server/almanac/eclipse_path.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <map>
#include <mutex>

#include <fmt/core.h>

#include "server/almanac/moon_shadow.hpp"

namespace orrery::almanac {
namespace {

class PathTracer {
 public:
  explicit PathTracer(const MoonShadow& shadow) : shadow_(shadow), path_{shadow.greatest_days()} {}

  EclipsePath trace_all() && {
    using enum EclipsePath::Line;
    std::array<std::vector<protocol::LatLng>, 2> band_ends;
    std::vector<protocol::LatLng> limit_ends;
    std::vector<protocol::LatLng> horizon_ends;
    for (const int side : {-1, 1}) {
      for (const double magnitude : {0.0, 0.2, 0.4, 0.6, 0.8}) {
        const auto radius_m = [&](const Shade& shade) {
          return side * (shade.penumbra_m - magnitude * (shade.penumbra_m + shade.umbra_m));
        };
        const auto ends = trace(magnitude == 0 ? partial_limit : partial_step,
                                [&](double days) { return limit_m(days, radius_m); });
        if (magnitude == 0) limit_ends.insert(limit_ends.end(), ends.begin(), ends.end());
      }
      for (const auto& end : trace(partial_limit, [&](double days) { return on_horizon_m(days, side); }))
        horizon_ends.push_back(end);
      band_ends.at(side > 0 ? 1 : 0) = trace(central_limit, [&](double days) {
        return limit_m(days, [&](const Shade& shade) { return side * std::abs(shade.umbra_m); });
      });
    }
    for (const protocol::LatLng& end : limit_ends) close_gap(end, horizon_ends);
    if (band_ends[0].size() == 2 && band_ends[1].size() == 2) {
      for (const int end : {0, 1})
        path_.strokes.push_back({central_limit, band_ends[0][end], band_ends[1][end]});
    }
    trace(centre, [&](double days) { return limit_m(days, [](const Shade&) { return 0.0; }); });
    return std::move(path_);
  }

 private:
  using Shade = MoonShadow::Shade;
  using Point = std::optional<glm::dvec3>;
  using Locus = std::function<Point(double days)>;

  struct Step {
    double days;
    Point point_m;
  };

  /// How the ground at a point moves through the shadow.
  glm::dvec3 drift_m(const glm::dvec3& point_m, double days) const {
    constexpr double tick_days = 1e-4;
    return shadow_.cone(days + tick_days).at(MoonShadow::carried_m(point_m, tick_days)).off_axis_m -
           shadow_.cone(days).at(point_m).off_axis_m;
  }

  /// The place whose eclipse is greatest now, and which the axis passes at that distance to one side.
  Point limit_m(double days, const std::function<double(const Shade&)>& radius_m) const {
    const MoonShadow::Cone cone = shadow_.cone(days);
    MoonShadow::Landing landing = shadow_.landing(cone.moon_m, cone.axis);
    for (int round = 0; round < 5; ++round) {
      const glm::dvec3 aside = glm::normalize(glm::cross(cone.axis, drift_m(landing.point_m, days)));
      landing = shadow_.landing(cone.moon_m + aside * radius_m(cone.at(landing.point_m)), cone.axis);
    }
    return landing.hit ? Point(landing.point_m) : std::nullopt;
  }

  /// The place whose eclipse ends now at sunrise, or begins now at sunset.
  Point on_horizon_m(double days, int side) const {
    const MoonShadow::Cone cone = shadow_.cone(days);
    const glm::dvec3& radii_m = shadow_.earth_radii_m();
    // With the Earth stretched to a unit sphere, two circles cross.
    const glm::dvec3 axis = glm::normalize(cone.axis / radii_m);
    const glm::dvec3 middle = cone.moon_m / radii_m - axis * glm::dot(cone.moon_m / radii_m, axis);
    const double apart = glm::length(middle);
    const double radius = cone.at(glm::dvec3(0)).penumbra_m / radii_m.x;
    const double cosine = (apart * apart + 1 - radius * radius) / (2 * apart);
    if (std::abs(cosine) > 1) return std::nullopt;
    const glm::dvec3 point_m =
        (middle * cosine + glm::cross(axis, middle) * (side * std::sqrt(1 - cosine * cosine))) / apart *
        radii_m;
    const bool sunrise = glm::dot(glm::cross(glm::dvec3(0, 0, 1), point_m), cone.axis) < 0;
    const bool ending = glm::dot(drift_m(point_m, days), cone.at(point_m).off_axis_m) > 0;
    return sunrise == ending ? Point(point_m) : std::nullopt;
  }

  /// A limit doubles back in time just short of the horizon, where it cannot be followed.
  void close_gap(const protocol::LatLng& end, const std::vector<protocol::LatLng>& others) {
    constexpr double widest_gap_m = 1.5e6;
    const auto point_m = [&](const protocol::LatLng& place) {
      return sky::surface_point_m(shadow_.earth_radii_m(), true, place.latitude_deg, place.longitude_deg, 0);
    };
    const auto gap_m = [&](const protocol::LatLng& other) {
      return glm::distance(point_m(end), point_m(other));
    };
    const auto nearest = std::ranges::min_element(others, {}, gap_m);
    if (nearest != others.end() && gap_m(*nearest) < widest_gap_m)
      path_.strokes.push_back({EclipsePath::Line::partial_limit, end, *nearest});
  }

  /// Returns the places at which the line starts and stops.
  std::vector<protocol::LatLng> trace(EclipsePath::Line line, const Locus& locus) {
    constexpr int steps = 96;
    std::vector<protocol::LatLng> ends;
    const auto step_at = [&](int step) {
      const double days = path_.greatest_utc_days + MoonShadow::reach_days * (2.0 * step / steps - 1);
      return Step{days, locus(days)};
    };
    Step last = step_at(0);
    for (int step = 1; step <= steps; ++step) {
      const Step next = step_at(step);
      join(line, locus, last, next, 14, ends);
      last = next;
    }
    return ends;
  }

  /// The shadow races at the ends of its path, so those are cut finer.
  void join(EclipsePath::Line line, const Locus& locus, const Step& from, const Step& to, int halvings,
            std::vector<protocol::LatLng>& ends) {
    constexpr double longest_m = 1e5;
    if (!from.point_m && !to.point_m) return;
    const auto place = [&](const Step& step) { return shadow_.place_of(*step.point_m, step.days); };
    if (from.point_m && to.point_m &&
        (halvings == 0 || glm::distance(*from.point_m, *to.point_m) < longest_m)) {
      path_.strokes.push_back({line, place(from), place(to)});
    } else if (halvings == 0) {
      ends.push_back(place(from.point_m ? from : to));
    } else {
      const double days = (from.days + to.days) / 2;
      const Step middle{days, locus(days)};
      join(line, locus, from, middle, halvings - 1, ends);
      join(line, locus, middle, to, halvings - 1, ends);
    }
  }

  const MoonShadow& shadow_;
  EclipsePath path_;
};

/// By the day that was asked for.
struct KeptPaths {
  explicit KeptPaths(const assets::Library& /*library*/) {}

  mutable std::mutex mutex;
  mutable std::map<long, std::shared_ptr<const EclipsePath>> paths;
};

}  // namespace

std::shared_ptr<const EclipsePath> eclipse_path_near(const assets::Library& library, double utc_days) {
  constexpr std::size_t most_kept = 64;
  const long day = std::lround(utc_days);
  const auto& kept = library.derived<KeptPaths>();
  const std::scoped_lock lock(kept.mutex);
  if (const auto known = kept.paths.find(day); known != kept.paths.end()) return known->second;
  if (kept.paths.size() >= most_kept) kept.paths.clear();
  auto& path = kept.paths[day];
  const auto noon_days = static_cast<double>(day);
  for (const MoonShadow& shadow :
       moon_shadows({library, std::nullopt}, noon_days - eclipse_map_days, noon_days + eclipse_map_days)) {
    if (std::abs(shadow.greatest_days() - noon_days) < eclipse_map_days)
      path = std::make_shared<const EclipsePath>(PathTracer(shadow).trace_all());
  }
  return path;
}

std::string eclipse_spot_message(const EclipsePath& path, const protocol::LatLng& place) {
  return fmt::format(R"({{"type":"eclipseSpot","at":"{:.3f},{:.3f}","t":{:.5f}}})", place.latitude_deg,
                     place.longitude_deg, path.greatest_utc_days);
}

glm::vec4 ink_of(EclipsePath::Line line) {
  constexpr auto inks = std::to_array<glm::vec4>(
      {{1, 0.25, 0.2, 1}, {1, 0.95, 0.9, 0.95}, {1, 0.75, 0.25, 0.95}, {1, 0.75, 0.25, 0.45}});
  return inks.at(static_cast<std::size_t>(line));
}

}  // namespace orrery::almanac
