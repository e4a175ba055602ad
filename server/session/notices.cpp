#include "server/session/notices.hpp"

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

Json caption_of(const protocol::ClassSettings& settings) {
  if (!settings.caption) return nullptr;
  const protocol::Caption& caption = *settings.caption;
  Json fields{{"text", caption.text}, {"title", caption.title}};
  if (caption.step) fields["step"] = *caption.step;
  if (caption.steps) fields["steps"] = *caption.steps;
  return fields;
}

}  // namespace

Bytes bare_notice(std::string_view type) { return notice(type, Json::object()); }

Bytes pong_notice(const protocol::Ping& ping) {
  return ping.id ? notice("pong", {{"id", *ping.id}}) : bare_notice("pong");
}

Bytes error_notice(const protocol::Error& error, bool fatal) {
  return notice("error", {{"code", error.code()}, {"message", error.what()}, {"fatal", fatal}});
}

Bytes scene_notice(const scene::Scene& scene) {
  constexpr std::array group_names{"annotation", "nature", "panels"};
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

std::string status_text(const scene::View& view) { return json_text(view.status()); }

Bytes status_notice(std::string_view status_text, double unix_s) {
  return std::make_shared<const std::string>(
      fmt::format(R"({{"type":"status","status":{},"unixS":{:.3f}}})", status_text, unix_s));
}

std::string state_link(const scene::View& view) { return view.link(scene::LinkTime::resumed); }

Bytes state_notice(const scene::View& view, bool leader) {
  return notice("state", {{"link", state_link(view)},
                          {"role", leader ? "leader" : "follower"},
                          {"description", view.description()}});
}

Bytes links_notice(const scene::View& view) {
  return notice("links", {{"fixed", view.link(scene::LinkTime::fixed)},
                          {"now", view.link(scene::LinkTime::now)},
                          {"tonight", view.link(scene::LinkTime::tonight)}});
}

Bytes class_notice(const ClassFacts& facts) {
  return notice("class", {{"code", facts.code},
                          {"teacher", facts.teacher},
                          {"teacherPresent", facts.teacher_present},
                          {"locked", facts.settings.locked},
                          {"mayExplore", facts.settings.may_explore},
                          {"exploring", facts.exploring},
                          {"handRaised", facts.hand_raised},
                          {"controller", facts.controller ? Json(*facts.controller) : Json()},
                          {"caption", caption_of(facts.settings)}});
}

Bytes pass_notice(std::string_view pass, std::string_view id) {
  return notice("pass", {{"pass", pass}, {"id", id}});
}

Bytes roster_notice(std::span<const RosterRow> pupils, int explorer_limit,
                    const protocol::ClassSettings& settings) {
  Json rows = Json::array();
  for (const RosterRow& pupil : pupils) {
    rows.push_back({{"id", pupil.id},
                    {"name", pupil.name},
                    {"handRaised", pupil.hand_raised},
                    {"exploring", pupil.exploring},
                    {"control", pupil.control},
                    {"visible", pupil.visible},
                    {"slow", pupil.slow}});
  }
  Json restore{{"locked", settings.locked},
               {"mayExplore", settings.may_explore},
               {"removed", settings.removed},
               {"caption", caption_of(settings)}};
  return notice(
      "roster",
      {{"pupils", std::move(rows)}, {"explorerLimit", explorer_limit}, {"restore", std::move(restore)}});
}

Bytes pointer_notice(const protocol::Pointer& pointer) {
  return pointer.at ? notice("pointer", {{"x", pointer.at->x}, {"y", pointer.at->y}})
                    : bare_notice("pointer");
}

}  // namespace orrery::session
