#pragma once

#include <optional>
#include <span>
#include <vector>

#include "server/terrain/cube.hpp"
#include "server/terrain/land.hpp"
#include "server/terrain/reader.hpp"

namespace orrery::terrain {

/// All that is known of one place. Each member is smooth, so that samples may be blended, and is the sum of
/// what the probe's terms have added to it.
struct alignas(Lanes) Sample {
  Lanes colour{};      ///< From 0 to 255.
  Lanes sea_colour{};  ///< This and the next are as Reader::at gives them.
  Lanes own_colour{};
  float measured_m = 0;
  float own_m = 0;  ///< Times `own`, which is how much of the place the administrator's heights cover.
  float own = 0;
  float large_detail_m = 0;  ///< Made up, and of sizes that those heights hold.
  float small_detail_m = 0;
  float rugged = 0;
  float sandy = 0;
  float shade = 0;
  float water = 0;  ///< The shore is at a half.
  float sea = 0;
  float lights = 0;  ///< This and the next are from 0 to 255.
  float clouds = 0;

  float height_m() const {
    const float dry = smooth_ramp(water, 0.45F, 0.02F);
    const float inland = smooth_ramp(sea, 0.45F, 0.02F);
    // A sea floor is not shown: its sea is.
    const float owned_m = own_m > 0 ? own_m : own_m * inland;
    return (measured_m * inland + large_detail_m * dry) * (1 - own) + owned_m + small_detail_m * dry;
  }
};

/// Reads a land at one fineness at a time. The camera's ground and the drawn ground both come from it. It is
/// for one thread.
class Probe {
 public:
  static constexpr std::size_t longest_row = 80;

  /// One map, or one layer of made-up detail. Those that are later may depend on those before.
  struct Term {
    double pixel_m = 0;  ///< It is smooth over this distance.
    std::optional<Land::Map> map;
    int index = -1;  ///< Of the layer or the reader.
    bool is_layer = false;
    bool is_large = false;
  };

  /// Without `looks` it reads only what the height needs.
  explicit Probe(const Land& land, const std::optional<Looks>& looks = {});

  /// Leaves out what is too fine for steps of `step_m` along the ground.
  void focus(double step_m, const glm::dvec3& up);
  const std::vector<Term>& terms() const { return terms_; }
  /// To at most `longest_row` samples, which are evenly spaced from `first` along its face's x.
  void add(std::span<const Term> terms, const FacePoint& first, double spacing, std::span<Sample> row);

  double height_m(const glm::dvec3& up, double step_m);
  Clock::time_point good_until() const;

 private:
  void add_map(const Term& term, const LatLng& place, Sample& sample);
  void add_maps(std::span<const Term> terms, const glm::dvec3& up, Sample& sample);
  /// Along a straight line on the sheets, with the weights of its start.
  void add_layers(std::span<const Term> terms, const Sheets& first, const Sheets& last,
                  std::span<Sample> row) const;

  const Land& land_;
  double step_m_ = 0;
  double own_fineness_m_ = 0;
  std::vector<Reader> readers_;
  std::vector<std::optional<Land::Map>> maps_;  ///< Of each reader; none for the season.
  std::vector<const Landform*> landforms_;
  std::vector<Term> terms_;
};

}  // namespace orrery::terrain
