#include "server/session/notices.hpp"

#include <cmath>
#include <iterator>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace orrery::session {
namespace {

using Json = nlohmann::json;

/// An error may quote a link that is not UTF-8.
std::string json_text(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Bytes notice(std::string_view type, Json fields) {
  fields["type"] = type;
  return std::make_shared<const std::string>(json_text(fields));
}

Json keys_of(std::string_view keys) {
  Json list = Json::array();
  while (!keys.empty()) {
    // From 1, so that '|' can itself be a key.
    const std::size_t end = std::min(keys.find('|', 1), keys.size());
    list.push_back(keys.substr(0, end));
    keys.remove_prefix(std::min(end + 1, keys.size()));
  }
  return list;
}

/// Written as text, since a roster may have a thousand rows and goes out five times a second.
std::string roster_rows_text(std::span<const RosterRow> rows) {
  std::string text;
  for (const RosterRow& row : rows) {
    fmt::format_to(
        std::back_inserter(text),
        R"({}{{"id":{},"name":{},"handRaised":{},"exploring":{},"control":{},"visible":{},"slow":{}}})",
        text.empty() ? "" : ",", json_text(row.id), json_text(row.name), row.hand_raised, row.exploring,
        row.control, row.visible, row.slow);
  }
  return text;
}

}  // namespace

std::string json_string(std::string_view text) { return json_text(text); }

Bytes bare_notice(std::string_view type) { return notice(type, Json::object()); }

Bytes pong_notice(const protocol::Ping& ping) {
  return ping.id ? notice("pong", {{"id", *ping.id}}) : bare_notice("pong");
}

Bytes error_notice(const protocol::Error& error, bool fatal) {
  return notice("error", {{"code", error.code()}, {"message", error.what()}, {"fatal", fatal}});
}

Bytes scene_notice(const scene::Scene& scene) {
  constexpr std::array group_names{"annotation", "nature", "panels", "diagram"};
  Json commands = Json::array();
  for (const scene::CommandRow& row : scene.commands()) {
    commands.push_back({{"id", row.id},
                        {"keys", keys_of(row.keys)},
                        {"label", row.label},
                        {"group", row.group},
                        {"held", row.held},
                        {"client", row.client}});
  }
  Json layers = Json::array();
  for (const scene::LayerRow& row : scene.layers()) {
    layers.push_back({{"id", row.id},
                      {"key", row.key},
                      {"label", row.label},
                      {"group", group_names.at(static_cast<std::size_t>(row.group))}});
  }
  return notice("scene",
                {{"name", scene.name()}, {"commands", std::move(commands)}, {"layers", std::move(layers)}});
}

std::string status_text(const scene::View& view, std::string_view language) {
  return json_text(view.status_in(language));
}

Bytes status_notice(std::string_view status_text, double unix_s) {
  return std::make_shared<const std::string>(
      fmt::format(R"({{"type":"status","status":{},"unixS":{:.3f}}})", status_text, unix_s));
}

std::string state_link(const scene::View& view) { return view.link(scene::LinkTime::resumed); }

Bytes state_notice(const scene::View& view, const picture::Viewport& viewport, bool leader) {
  return notice("state", {{"link", state_link(view)},
                          {"role", leader ? "leader" : "follower"},
                          {"description", view.description()},
                          {"subject", std::lround(view.subject_px(viewport))}});
}

Bytes links_notice(const scene::View& view) {
  return notice("links", {{"fixed", view.link(scene::LinkTime::fixed)},
                          {"now", view.link(scene::LinkTime::now)},
                          {"tonight", view.link(scene::LinkTime::tonight)}});
}

ClassNotices::ClassNotices(std::string_view code, const protocol::ClassRecord& record, bool teacher_present,
                           const std::string* controller) {
  const std::string object =
      json_text({{"code", code},
                 {"teacherPresent", teacher_present},
                 {"locked", record.locked},
                 {"mayExplore", record.may_explore},
                 {"screen", record.screen.empty() ? Json() : Json(record.screen)},
                 {"recalls", record.orders.recalls},
                 {"controller", controller != nullptr ? Json(*controller) : Json()},
                 {"question", record.question.empty() ? Json() : Json(record.question)},
                 {"caption", protocol::caption_json(record.caption)}});
  shared_ = object.substr(1, object.size() - 2);
}

Bytes ClassNotices::for_teacher(const protocol::ClassRecord& record) const {
  return std::make_shared<const std::string>(
      fmt::format(R"({{"type":"class",{},"teacher":true,"exploring":false,"handRaised":false,"restore":{}}})",
                  shared_, json_text(protocol::class_record_json(record))));
}

Bytes ClassNotices::for_pupil(std::string_view name, const protocol::PupilRecord& record) const {
  return std::make_shared<const std::string>(fmt::format(
      R"({{"type":"class",{},"teacher":false,"name":{},"exploring":{},"handRaised":{},"restore":{}}})",
      shared_, json_text(name), record.exploring, record.hand_raised, protocol::pupil_record_text(record)));
}

Bytes pass_notice(std::string_view pass, std::string_view id) {
  return notice("pass", {{"pass", pass}, {"id", id}});
}

Bytes roster_notice(std::span<const RosterRow> here, std::span<const RosterRow> away, int explorer_limit,
                    const protocol::ClassRecord& record) {
  // No roster is sent for a change of view, so the one in it would go stale.
  Json restore = protocol::class_record_json(record);
  restore.erase("view");
  return std::make_shared<const std::string>(
      fmt::format(R"({{"type":"roster","pupils":[{}],"away":[{}],"explorerLimit":{},"restore":{}}})",
                  roster_rows_text(here), roster_rows_text(away), explorer_limit, json_text(restore)));
}

Bytes pointer_notice(const protocol::Pointer& pointer) {
  return pointer.at ? notice("pointer", {{"x", pointer.at->x}, {"y", pointer.at->y}})
                    : bare_notice("pointer");
}

}  // namespace orrery::session
