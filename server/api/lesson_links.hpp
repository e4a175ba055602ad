#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>

#include "server/api/invitation.hpp"

namespace orrery::api {

class Site;

/// Where lessons that are too long for a QR code are kept, under short names. None is ever taken away.
struct LessonShelf {
  std::optional<std::filesystem::path> folder;
  std::size_t most_lessons = 2000;
  std::size_t most_bytes_each = 32'000;  ///< Packed.
};

/// POST /api/lesson-link and /api/linked-lesson: a link that holds a lesson, and the lesson in such a link.
void add_lesson_link_routes(Site& site, const LessonShelf& shelf, const NetworkPages& network_pages);

}  // namespace orrery::api
