#pragma once

#include <array>
#include <optional>

#include "server/scene/common/clock.hpp"
#include "server/scene/common/controls.hpp"
#include "server/scene/globe/atlas.hpp"

namespace orrery::scene::globe {

enum class Layer : unsigned char { flat, night, stars, grid, names, eclipse_path, panels };

inline constexpr auto layer_rows = std::to_array<LayerRow>({
    {"flat", LayerGroup::nature, "m", "Flat map", 0, false},
    {"night", LayerGroup::nature, "x", "Night"},
    {"stars", LayerGroup::nature, "z", "Stars"},
    {"grid", LayerGroup::annotation, "g", "Latitude and longitude", 0, false},
    {"names", LayerGroup::annotation, "l", "Place names", 0, false},
    {"eclipsePath", LayerGroup::annotation, "P", "Path of a solar eclipse", 0, false},
    {"panels", LayerGroup::panels, "v", "Panels", 'v'},
});

inline constexpr double default_spin_deg_s = 10;
inline constexpr double fastest_spin_deg_s = 90;
inline constexpr double least_zoom = 0.25;
inline constexpr double most_zoom = 6;

/// How the planet is seen and lit. Longitudes may run past a whole turn.
struct Pose {
  picture::GlobePoint middle;
  double roll_rad = 0;
  double zoom = 1;
  picture::GlobePoint sun;
};

/// All that a link holds.
struct State {
  const Atlas* atlas = nullptr;
  const Planet* planet = nullptr;
  picture::GlobePoint middle;
  double roll_rad = 0;
  double zoom = 1;
  /// Once the spin or a key has moved the Sun, any clock but a live one stands still. Until then the Sun is
  /// the true one.
  std::optional<picture::GlobePoint> moved_sun;
  double spin_deg_s = default_spin_deg_s;
  Clock clock;
  LayerBits layers = default_layers(layer_rows);

  picture::GlobePoint sun() const {
    return moved_sun ? *moved_sun : atlas->sun_over(*planet, clock.utc_days());
  }
  Pose pose() const { return {middle, roll_rad, zoom, sun()}; }
  bool spinning() const { return spin_deg_s != 0 && !clock.paused(); }

  bool shows(Layer layer) const { return (layers >> static_cast<unsigned>(layer) & 1U) != 0; }
  void show(Layer layer, bool on) {
    if (shows(layer) != on) layers ^= LayerBits{1} << static_cast<unsigned>(layer);
  }
};

}  // namespace orrery::scene::globe
