#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "server/assets/body.hpp"
#include "server/assets/small_bodies/small_body.hpp"

/// Files of orbits in a `--data` folder, as JPL and the Minor Planet Center hand them out. The readers throw
/// protocol::Error, naming the file and the line.
namespace orrery::assets {

inline constexpr std::size_t most_dropped_bodies = 20'000;

/// Judged by how it starts, whatever its name.
bool is_orbit_file(const std::filesystem::path& file);

/// From every such file in the folder and in its `bodies` folder. A table may be centred on any of `bodies`.
std::vector<SmallBody> load_dropped(const std::filesystem::path& folder, const std::vector<Body>& bodies);

/// A page of Horizons: a small body's elements, or a table of vectors or elements.
bool is_horizons_page(std::string_view text);
SmallBody read_horizons_page(std::string_view text, const std::filesystem::path& file,
                             const std::vector<Body>& bodies);

/// An answer of JPL's small-body service, or of its query service.
std::vector<SmallBody> read_small_body_answer(std::string_view text, const std::filesystem::path& file);

/// The one-line formats for comets and for minor planets.
bool is_mpc_line(std::string_view line);
std::vector<SmallBody> read_mpc_lines(std::string_view text, const std::filesystem::path& file);

}  // namespace orrery::assets
