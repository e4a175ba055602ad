#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "protocol/lesson.hpp"
#include "server/scene/common/scene.hpp"
#include "server/session/host.hpp"

namespace orrery::api {

class Site;

/// By name: the file's own, as a link would spell it.
using Lessons = std::map<std::string, protocol::Lesson>;

/// Every .json file in a folder, which need not exist. Each link must open in `scenes`, if they are given.
/// Throws protocol::Error, naming the file, the step and the fault.
Lessons load_lessons(const std::filesystem::path& folder, const scene::Opener* scenes, double unix_s);

/// Throws protocol::Error "unknown_lesson".
const Lessons::value_type& lesson_named(const Lessons& lessons, const std::string& name);

/// The scenes and the clock must outlive the site.
void add_lesson_routes(Site& site, Lessons lessons, const scene::Opener& scenes,
                       const session::HostClock& clock);

}  // namespace orrery::api
