#pragma once

#include "server/assets/library.hpp"

/// The parts of load_library.
namespace orrery::assets {

class Regions;
struct Row;

std::vector<Body> load_bodies(const std::filesystem::path& data,
                              const std::optional<std::filesystem::path>& extra);
/// `regions` is null for any body but the Earth.
std::vector<Place> load_places(const std::filesystem::path& file, const Regions* regions);
/// Stars, their names and the figures. It touches nothing else of the library.
void load_stars_and_figures(const std::filesystem::path& folder, Library& library);
/// The star whose HIP number is that part of a column's cell.
int star_in(const Row& row, std::size_t column, std::string_view hip, const Library& library);
std::vector<std::pair<int, int>> star_pairs_in(const Row& row, std::size_t column, const Library& library);
/// The bodies must be loaded already.
void load_asteroids(const std::filesystem::path& folder, Library& library);

/// How much of a picture is read. A rough reading is quick, and still finds damage anywhere in the file.
enum class Decoding : unsigned char { header, rough, whole };
/// Refuses what read_image would, as far as that effort shows, and a map of the wrong shape.
void check_picture(const std::filesystem::path& file, bool is_map, Decoding effort);

}  // namespace orrery::assets
