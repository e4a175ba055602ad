#include "protocol/class_record.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "protocol/lesson.hpp"
#include "protocol/message_fields.hpp"

namespace orrery::protocol {
namespace {

std::vector<std::string> read_pupil_ids(const MessageFields& fields, std::string_view name) {
  if (!fields.has(name)) return {};
  std::vector<std::string> ids = fields.texts(name);
  if (ids.size() > max_removals) fields.refuse(name, fmt::format("a list of at most {} ids", max_removals));
  return ids;
}

Orders read_orders(const MessageFields& fields) {
  return {.recalls = fields.optional_whole("recalls").value_or(0),
          .handovers = fields.optional_whole("handovers").value_or(0)};
}

}  // namespace

Caption read_caption(const MessageFields& fields) {
  return {.text = fields.text("text", Lesson::max_caption_characters),
          .title = fields.optional_text("title", Lesson::max_title_characters).value_or(""),
          .step = fields.optional_whole("step", 0, 10'000),
          .steps = fields.optional_whole("steps", 0, 10'000),
          .lesson = fields.optional_text("lesson", longest_id).value_or("")};
}

ClassRecord read_class_record(const MessageFields& fields) {
  return {
      .locked = fields.optional_flag("locked").value_or(false),
      .may_explore = fields.optional_flag("mayExplore").value_or(false),
      .removed = read_pupil_ids(fields, "removed"),
      .caption = fields.has("caption") ? std::optional(read_caption(fields.object("caption"))) : std::nullopt,
      .view = fields.optional_text("view").value_or(""),
      .controller = fields.optional_text("controller", longest_id).value_or(""),
      .orders = read_orders(fields),
      .hands = read_pupil_ids(fields, "hands"),
      .explorers = read_pupil_ids(fields, "explorers"),
      .question = fields.optional_text("question", longest_id).value_or(""),
      .on_task = fields.optional_flag("onTask").value_or(false),
      .screen = fields.optional_text("screen", longest_id).value_or("")};
}

PupilRecord read_pupil_record(const MessageFields& fields) {
  return {.hand_raised = fields.optional_flag("handRaised").value_or(false),
          .exploring = fields.optional_flag("exploring").value_or(false),
          .control = fields.optional_flag("control").value_or(false),
          .name = fields.optional_text("name").value_or(""),
          .number = static_cast<int>(fields.optional_whole("number", 1, INT32_MAX).value_or(1)),
          .orders = read_orders(fields)};
}

nlohmann::json caption_json(const std::optional<Caption>& caption) {
  if (!caption) return nullptr;
  nlohmann::json fields{{"text", caption->text}, {"title", caption->title}};
  if (caption->step) fields["step"] = *caption->step;
  if (caption->steps) fields["steps"] = *caption->steps;
  if (!caption->lesson.empty()) fields["lesson"] = caption->lesson;
  return fields;
}

nlohmann::json class_record_json(const ClassRecord& record) {
  return {{"locked", record.locked},
          {"mayExplore", record.may_explore},
          {"screen", record.screen},
          {"removed", record.removed},
          {"caption", caption_json(record.caption)},
          {"view", record.view},
          {"controller", record.controller},
          {"recalls", record.orders.recalls},
          {"handovers", record.orders.handovers},
          {"hands", record.hands},
          {"explorers", record.explorers},
          {"question", record.question},
          {"onTask", record.on_task}};
}

std::string pupil_record_text(const PupilRecord& record) {
  return fmt::format(
      R"({{"handRaised":{},"exploring":{},"control":{},"name":{},"number":{},"recalls":{},"handovers":{}}})",
      record.hand_raised, record.exploring, record.control, nlohmann::json(record.name).dump(), record.number,
      record.orders.recalls, record.orders.handovers);
}

}  // namespace orrery::protocol
