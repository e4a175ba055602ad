#include "render/gl/program_cache.hpp"

#include <algorithm>

namespace orrery::gl {

const Program& ProgramCache::get(std::string_view shader, std::string_view defines) {
  Entry& entry = entries_.try_emplace(picture::Text(defines).append(shader), shader, defines, flat_uniforms_)
                     .first->second;
  entry.used_at = std::chrono::steady_clock::now();
  return entry.program;
}

void ProgramCache::drop_unused(std::chrono::seconds unused_for) {
  const auto unused_since = std::chrono::steady_clock::now() - unused_for;
  while (entries_.size() > always_kept) {
    const auto oldest =
        std::ranges::min_element(entries_, {}, [](const auto& one) { return one.second.used_at; });
    if (oldest->second.used_at > unused_since) return;
    entries_.erase(oldest);
  }
}

}  // namespace orrery::gl
