#pragma once

#include <nlohmann/json_fwd.hpp>

#include "server/city/city.hpp"

/// What the page says about a district or a building.
namespace orrery::city {

/// Its name, kind and raw metrics, of which an unmeasured one is null.
nlohmann::json summary_of(const City& city, std::uint32_t element);
/// The summary, with its members or contents, its fan-in and fan-out, and its source.
nlohmann::json card_of(const City& city, std::uint32_t element);

/// A file's page on GitHub or GitLab; empty for any other host. A `first_line` of 0 means the whole file.
std::string source_url(const Repository& repository, std::string_view file, std::uint32_t first_line,
                       std::uint32_t last_line);

}  // namespace orrery::city
