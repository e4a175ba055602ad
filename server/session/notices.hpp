#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "protocol/error.hpp"
#include "protocol/messages.hpp"
#include "server/scene/common/scene.hpp"
#include "server/session/host.hpp"

/// The text messages that the server sends: docs/protocol.md.
namespace orrery::session {

/// In quotes, and escaped.
std::string json_string(std::string_view text);

/// A message with nothing but its type.
Bytes bare_notice(std::string_view type);
Bytes pong_notice(const protocol::Ping& ping);
Bytes error_notice(const protocol::Error& error, bool fatal);

Bytes scene_notice(const scene::Scene& scene);
std::string status_text(const scene::View& view, std::string_view language = {});
Bytes status_notice(std::string_view status_text, double unix_s);
/// The link by which a view is opened again after a gap.
std::string state_link(const scene::View& view);
Bytes state_notice(const scene::View& view, const picture::Viewport& viewport, bool leader);
Bytes links_notice(const scene::View& view);

/// The `class` message. What all members are told alike is written once.
class ClassNotices {
 public:
  /// `controller` is the name of the pupil who steers, or null.
  ClassNotices(std::string_view code, const protocol::ClassRecord& record, bool teacher_present,
               const std::string* controller);

  Bytes for_teacher(const protocol::ClassRecord& record) const;
  Bytes for_pupil(std::string_view name, const protocol::PupilRecord& record) const;

 private:
  std::string shared_;  ///< Fields, without braces.
};

struct RosterRow {
  std::string_view id;
  std::string_view name;
  bool hand_raised = false;
  bool exploring = false;
  bool control = false;
  bool visible = true;
  bool slow = false;
};

Bytes pass_notice(std::string_view pass, std::string_view id);
Bytes roster_notice(std::span<const RosterRow> here, std::span<const RosterRow> away, int explorer_limit,
                    const protocol::ClassRecord& record);
Bytes pointer_notice(const protocol::Pointer& pointer);

}  // namespace orrery::session
