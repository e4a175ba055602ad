#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <nlohmann/json_fwd.hpp>

/// The state of a class. The server stores nothing, so each page keeps its part as `restore`, and brings it
/// back after a restart. Every field is optional to the readers: a record may gain more.
namespace orrery::protocol {

class MessageFields;

inline constexpr std::size_t longest_id = 64;
inline constexpr std::size_t max_removals = 500;

/// What the class is shown of a lesson's step, besides its picture.
struct Caption {
  std::string text;
  std::string title;
  std::optional<int> step;
  std::optional<int> steps;
  std::string lesson;  ///< What the teacher's page calls the lesson.
};

/// How often the teacher has overruled the pupils. A pupil's record that has missed one is out of date.
struct Orders {
  std::uint32_t recalls = 0;
  std::uint32_t handovers = 0;
};

/// The teacher's part.
struct ClassRecord {
  bool locked = false;
  bool may_explore = false;
  std::vector<std::string> removed;  ///< Pupils' ids, the latest last.
  std::optional<Caption> caption;
  std::string view;
  std::string controller;  ///< The id of the pupil who was given control, or empty.
  Orders orders;
  /// Ids, for pupils who bring no record of their own.
  std::vector<std::string> hands;
  std::vector<std::string> explorers;
  /// The id of the present question, or empty. The question itself would not fit in a hello, and is asked
  /// again.
  std::string question;
  bool on_task = false;  ///< That question is a task, and open: all may explore.
  std::string screen;    ///< The id of the member who is the projector or the dome, or empty.
};

/// A pupil's part. It claims nothing that the pupil could not ask for.
struct PupilRecord {
  bool hand_raised = false;
  bool exploring = false;
  bool control = false;  ///< It can give control up, but never take it.
  std::string name;      ///< As typed.
  int number = 1;        ///< Among those of that name.
  Orders orders;
};

/// These throw Error "bad_message".
Caption read_caption(const MessageFields& fields);
ClassRecord read_class_record(const MessageFields& fields);
PupilRecord read_pupil_record(const MessageFields& fields);

/// Null for none.
nlohmann::json caption_json(const std::optional<Caption>& caption);
nlohmann::json class_record_json(const ClassRecord& record);
/// As JSON text, since a thousand may be written at once.
std::string pupil_record_text(const PupilRecord& record);

}  // namespace orrery::protocol
