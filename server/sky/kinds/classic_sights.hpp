#pragma once

#include "server/sky/object.hpp"

/// The showpieces of the kinds whose catalogues say nothing of what is worth seeing.
namespace orrery::sky {

void list_body_showpieces(const assets::Library& library, const Night& night,
                          std::vector<Showpiece>& showpieces);
void list_star_showpieces(const assets::Library& library, const Night& night,
                          std::vector<Showpiece>& showpieces);
void list_constellation_showpieces(const assets::Library& library, const Night& night,
                                   std::vector<Showpiece>& showpieces);

}  // namespace orrery::sky
