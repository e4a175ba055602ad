#pragma once

#include <optional>
#include <string_view>

#include "server/assets/fields.hpp"

namespace orrery::assets {

/// From a date as JPL and the Minor Planet Center print them, year first: "1986-Feb-08.4736",
/// "1986 02 08.4736" or "A.D. 1986-Feb-08 11:22:00". A Julian date at its start stands for the whole.
std::optional<double> as_julian_date(std::string_view text);
/// A number, or such a text.
double read_julian_date(const Field& field);

}  // namespace orrery::assets
