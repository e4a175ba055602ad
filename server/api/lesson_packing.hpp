#pragma once

#include <string>
#include <string_view>

#include "protocol/lesson.hpp"

namespace orrery::api {

/// A whole lesson as part of an address: "1.", then its JSON through zlib, in URL-safe Base64.
std::string pack_lesson(const protocol::Lesson& lesson);
/// Throws protocol::Error "bad_lesson".
protocol::Lesson unpack_lesson(std::string_view packed);

}  // namespace orrery::api
