#pragma once

#include <gmock/gmock.h>

#include "server/assets/library.hpp"

namespace orrery::assets {

inline const Library& library() {
  static const auto loaded = load_library("data");
  return *loaded;
}

inline const Body& body(std::string_view slug) { return library().bodies[library().find_body(slug).value()]; }
inline const Star& star(std::uint32_t hip) { return library().stars[library().find_star(hip).value()]; }

}  // namespace orrery::assets
