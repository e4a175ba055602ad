#pragma once

#include "server/assets/library.hpp"

/// The parts of load_library.
namespace orrery::assets {

std::vector<Body> load_bodies(const std::filesystem::path& data,
                              const std::optional<std::filesystem::path>& extra);
std::vector<Place> load_places(const std::filesystem::path& file);
/// Stars, their names, the figures and the asteroids. The bodies must be loaded already.
void load_sky(const std::filesystem::path& folder, Library& library);

}  // namespace orrery::assets
