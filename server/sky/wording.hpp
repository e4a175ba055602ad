#pragma once

#include <string>
#include <string_view>

#include "server/assets/body.hpp"

/// Names and quantities as a child would read them aloud.
namespace orrery::sky {

/// Rounded to so many significant digits: "12,700", "0.38", "1.43 billion".
std::string number_in_words(double value, int digits = 3);
/// "1 day", "27.3 days"
std::string count_in_words(double value, std::string_view unit, int digits = 3);
/// In metres, kilometres or light years.
std::string length_in_words(double metres, int digits = 3);
/// "1.28 seconds", "23 hours 56 minutes", "29.5 years"
std::string duration_in_words(double seconds);
/// "38% of the Earth's", "2.53 times the Earth's"
std::string ratio_in_words(double ratio, std::string_view whose);
/// "12,700 km", "1.4 billion km": to a unit, or to a tenth under ten.
std::string rough_length(double metres);
/// "the Moon", "Mars"
std::string name_in_sentence(const assets::Body& body);
/// "8 April 2024"
std::string day_in_words(double utc_days);

std::string capitalised(std::string_view text);

}  // namespace orrery::sky
