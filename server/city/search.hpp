#pragma once

#include <string_view>
#include <vector>

#include "server/city/city.hpp"
#include "server/city/navigator.hpp"

/// Finds code by a part of its name, whatever the case and accents. Text that holds any of . / \ : # is also
/// sought in qualified names, ids and files' paths, with all those marks alike. Whole names come first, then
/// whole qualified names and files, then beginnings. Each costs one pass over the file's names.
namespace orrery::city {

std::vector<std::uint32_t> find_nodes(const Navigator& navigator, std::string_view text);
std::vector<std::uint32_t> find_elements(const City& city, std::string_view text);

}  // namespace orrery::city
