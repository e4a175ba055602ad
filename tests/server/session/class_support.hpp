#pragma once

#include <string>

#include "tests/server/session/world.hpp"

namespace orrery::session::testing {

inline std::string field(const std::string& name, const std::string& text) {
  return "\"" + name + "\":\"" + text + "\"";
}
inline std::string id_of(const Client& pupil) { return pupil.last("pass", "/id"); }
inline std::string pass_of(const Client& pupil) { return field("pass", pupil.last("pass", "/pass")); }
/// What a page keeps of its last `class` message.
inline std::string restore_of(const Client& member) {
  return R"("restore":)" + member.last("class", "/restore");
}

class Class : public World {
 protected:
  Class() { run(1); }
  Client& teacher = join_teacher(R"("view":"10")");
};

}  // namespace orrery::session::testing
