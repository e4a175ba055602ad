#pragma once

namespace orrery::astro {

/// The share of a disc that another leaves in view. All three are angles, or all are lengths.
double uncovered_share(double radius, double cover_radius, double apart);

}  // namespace orrery::astro
