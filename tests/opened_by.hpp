#pragma once

#include "protocol/link.hpp"
#include "server/scene/common/scene.hpp"

namespace orrery {

inline std::unique_ptr<scene::View> opened_by(const scene::Scene& scene, std::string_view link,
                                              const scene::Context& context) {
  return scene.open(protocol::read_link(link), context);
}

}  // namespace orrery
