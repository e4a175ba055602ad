#pragma once

#include <array>

#include "server/scene/common/controls.hpp"

namespace orrery::scene::code_city {

inline constexpr auto command_rows = std::to_array<CommandRow>({
    {"home", "r|R", "Reset the view", "Camera"},
    {"frame", "g", "Frame the selection", "Camera"},
    {"left", "ArrowLeft", "Orbit left", "Camera", true},
    {"right", "ArrowRight", "Orbit right", "Camera", true},
    {"up", "ArrowUp", "Orbit up", "Camera", true},
    {"down", "ArrowDown", "Orbit down", "Camera", true},
    {"zoomIn", "+|=", "Zoom in", "Camera", true},
    {"zoomOut", "-", "Zoom out", "Camera", true},
    {"clear", "x", "Clear the selection", "City"},
    {"parent", "u", "Select the enclosing district", "City"},
    {"landscape", "l", "Landscape: districts alone", "City"},
    {"navigator", "n", "Navigator", "City", false, true},
    {"pause", " ", "Play or pause", "A city's history"},
    {"earlier", ",", "The tick before", "A city's history"},
    {"later", ".", "The next tick", "A city's history"},
    {"owners", "w", "Colour by owner", "A city's history"},
    {"tick", "", "Go to a tick"},
    {"rate", "", "Play so many ticks a second"},
    {"playThrough", "", "Play the rest in so many seconds, unless the link says how to play"},
    {"select", "", "Select by id"},
    {"go", "", "Select by id, and fly there"},
    {"cycle", "", "Mark a cycle"},
    {"files", "", "Show other files"},
    {"filesHere", "", "Show other files in the same view"},
    {"covered", "", "Say where panels cover the picture"},
});

/// In the order of `layer_rows`.
enum class Layer : unsigned char {
  buildings,
  arrows,
  externals,
  tangles,
  fan_in,
  fan_out,
  labels,
  legend,
  panels
};

inline constexpr auto layer_rows = std::to_array<LayerRow>({
    {"buildings", LayerGroup::nature, "b", "Buildings"},
    {"arrows", LayerGroup::nature, "d", "Type dependencies"},
    {"externals", LayerGroup::nature, "e", "Externals"},
    {"tangles", LayerGroup::nature, "t", "Tangles", 0, false},
    {"fanIn", LayerGroup::annotation, "i", "A district's fan-in"},
    {"fanOut", LayerGroup::annotation, "o", "A district's fan-out"},
    {"labels", LayerGroup::annotation, "p", "Names"},
    {"legend", LayerGroup::annotation, "k", "Legend"},
    {"panels", LayerGroup::panels, "v", "Panels", 'v'},
});

constexpr LayerBits bit(Layer layer) { return LayerBits{1} << static_cast<unsigned>(layer); }
inline constexpr LayerBits off_in_landscape = bit(Layer::buildings) | bit(Layer::arrows);

}  // namespace orrery::scene::code_city
